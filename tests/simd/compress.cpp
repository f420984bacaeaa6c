#include "support/catch.hpp"
#include "support/contexts.hpp"

#include <seedbed/simd/compress.hpp>

#include <algorithm>
#include <array>

TEST_CASE("compress keeps the chosen lanes in order, for every mask") {
    support::for_each_context([](sb::Context& ctx) {
        const int n = sb::simd::width(ctx);
        for (int mask = 0; mask < 1 << n; ++mask) {
            // As floats these are signalling NaNs, which must come through unchanged.
            constexpr std::int32_t first = 0x7F80'0001;
            std::array<std::int32_t, 16> keep{};
            std::array<std::int32_t, 16> expected{};
            std::size_t kept = 0;
            for (int i = 0; i < n; ++i) {
                if ((mask >> i & 1) != 0) {
                    keep[sb::to_size(i)] = -1;
                    expected[kept++] = first + i;
                }
            }
            std::array<std::int32_t, 32> out{};
            const std::size_t count = sb::simd::dispatch(ctx, [&]<int N>() SEEDBED_INLINE_LAMBDA {
                using Ints = sb::simd::Ints<N>;
                return sb::simd::compress(out.data(), Ints::iota() + first,
                                          Ints::load(keep.data()));
            });
            REQUIRE(count == kept);
            REQUIRE(std::equal(out.data(), out.data() + count, expected.data()));
            REQUIRE(std::count(out.begin() + n, out.end(), 0) == 32 - n);
        }
    });
}
