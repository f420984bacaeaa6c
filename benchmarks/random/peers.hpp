// Other libraries' generators. Each function fills `out` with floats in [0, 1).
#pragma once

#include <cstdint>
#include <span>

#if __has_include(<Random123/philox.h>)
#define SEEDBED_HAVE_RANDOM123
#endif

namespace peers {

void philox_floats(std::span<float> out, std::uint32_t key);
void xoshiro_floats(std::span<float> out, std::uint32_t key);

} // namespace peers
