// Seeds, a fast generator, and distributions that agree on every platform. See docs/random.md.
#pragma once

#include <seedbed/core/hide_macros.hpp>
//
#include <seedbed/random/bits.hpp>
#include <seedbed/random/fill.hpp>
#include <seedbed/random/hash.hpp>
#include <seedbed/random/normal.hpp>
#include <seedbed/random/points.hpp>
#include <seedbed/random/rng.hpp>
#include <seedbed/random/seed.hpp>
#include <seedbed/random/sequence.hpp>
#include <seedbed/random/uniform.hpp>
#include <seedbed/random/weighted.hpp>
//
#include <seedbed/core/restore_macros.hpp>

namespace seedbed::random {

/// Rises whenever the same seed would give other bits.
inline constexpr int output_version = 1;

} // namespace seedbed::random
