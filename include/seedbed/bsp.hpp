// Binary space partitions, and dungeons of rooms, corridors and doors on them. See docs/bsp.md.
#pragma once

#include <seedbed/core/hide_macros.hpp>
//
#include <seedbed/bsp/layout.hpp>
#include <seedbed/bsp/options.hpp>
#include <seedbed/bsp/partition.hpp>
//
#include <seedbed/core/restore_macros.hpp>
