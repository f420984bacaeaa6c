// Cellular automata on bit-packed grids, and caves grown with them. See docs/automata.md.
#pragma once

#include <seedbed/core/hide_macros.hpp>
//
#include <seedbed/automata/bits.hpp>
#include <seedbed/automata/cave.hpp>
#include <seedbed/automata/rule.hpp>
#include <seedbed/automata/step.hpp>
//
#include <seedbed/core/restore_macros.hpp>
