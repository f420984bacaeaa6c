// Seeds, a fast generator, and distributions that agree on every platform. See docs/random.md.
#pragma once

#include <seedbed/random/hash.hpp>
#include <seedbed/random/rng.hpp>
#include <seedbed/random/seed.hpp>
