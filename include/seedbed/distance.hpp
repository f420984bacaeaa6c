// Exact Euclidean distance transforms, plain and signed, in linear time. See docs/distance.md.
#pragma once

#include <seedbed/core/hide_macros.hpp>
//
#include <seedbed/core/grid.hpp>
#include <seedbed/distance/envelope.hpp>
#include <seedbed/distance/transform.hpp>
//
#include <seedbed/core/restore_macros.hpp>
