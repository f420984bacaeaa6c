// Kernels written once over a lane count, and run at the CPU's width. See docs/simd.md.
#pragma once

#include <seedbed/core/hide_macros.hpp>
//
#include <seedbed/simd/dispatch.hpp>
#include <seedbed/simd/lanes.hpp>
#include <seedbed/simd/operations.hpp>
//
#include <seedbed/core/restore_macros.hpp>
