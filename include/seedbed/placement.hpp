// Places props in rooms of any shape, and never cuts a path. See docs/placement.md.
#pragma once

#include <seedbed/core/hide_macros.hpp>
//
#include <seedbed/placement/furnish.hpp>
//
#include <seedbed/core/restore_macros.hpp>
