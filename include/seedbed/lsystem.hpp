// L-systems: a parser for the notation of "The Algorithmic Beauty of Plants", a rewriter and a
// turtle. See docs/lsystem.md.
#pragma once

#include <seedbed/core/hide_macros.hpp>
//
#include <seedbed/lsystem/derive.hpp>
#include <seedbed/lsystem/drawing.hpp>
#include <seedbed/lsystem/grow.hpp>
#include <seedbed/lsystem/options.hpp>
#include <seedbed/lsystem/parse.hpp>
#include <seedbed/lsystem/rules.hpp>
#include <seedbed/lsystem/turtle.hpp>
#include <seedbed/lsystem/word.hpp>
//
#include <seedbed/core/restore_macros.hpp>
