#include "support/catch.hpp"
#include "support/contexts.hpp"

#include <seedbed/random.hpp>
#include <seedbed/simd.hpp>
#include <seedbed/simd/pairs.hpp>

#include <array>
#include <cstdint>

TEST_CASE("squared_distance takes each half apart, and wraps") {
    std::array<std::uint32_t, 256> a{0x0000'8000, 0x0001'0000, 0xFFFF'FFFF};
    std::array<std::uint32_t, 256> b{0x0000'0000, 0x0000'0001, 0x0001'0001};
    std::array<std::int32_t, 256> expected{};
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (i >= 3) {
            a[i] = static_cast<std::uint32_t>(sb::random::hash(1, i));
            b[i] = static_cast<std::uint32_t>(sb::random::hash(2, i));
        }
        const int dx = static_cast<std::int16_t>(a[i] - b[i]);
        const int dy = static_cast<std::int16_t>((a[i] >> 16U) - (b[i] >> 16U));
        expected[i] = dx * dx + dy * dy;
    }
    support::for_each_context([&](sb::Context& ctx) {
        std::array<std::int32_t, 256> found{};
        sb::simd::dispatch(ctx, [&]<int N>() SEEDBED_INLINE_LAMBDA {
            using Words = sb::simd::Uints<N>;
            for (std::size_t i = 0; i < a.size(); i += N) {
                sb::simd::squared_distance(Words::load(&a[i]), Words::load(&b[i])).store(&found[i]);
            }
        });
        CHECK(found == expected);
    });
}
