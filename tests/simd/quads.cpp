#include "support/catch.hpp"
#include "support/contexts.hpp"

#include <seedbed/simd/quads.hpp>

#include <array>
#include <numeric>

TEST_CASE("quads are gathered into lanes, and scattered back") {
    support::for_each_context([](sb::Context& ctx) {
        std::array<std::int32_t, 80> source{};
        std::iota(source.begin(), source.end(), 0);
        std::array<std::int32_t, 64> rows{};
        std::array<std::int32_t, 64> scattered{};
        sb::simd::dispatch(ctx, [&]<int N>() SEEDBED_INLINE_LAMBDA {
            const auto quad = sb::simd::load_quads<std::int32_t, N>(
                [&](int lane) SEEDBED_INLINE_LAMBDA { return source.data() + 5 * lane; });
            for (std::size_t k = 0; k < 4; ++k) {
                quad[k].store(rows.data() + 16 * k);
            }
            sb::simd::store_quads<std::int32_t, N>(
                quad, [&](int lane) SEEDBED_INLINE_LAMBDA { return scattered.data() + 4 * lane; });
        });
        for (int i = 0; i < 4 * sb::simd::width(ctx); ++i) {
            REQUIRE(rows[sb::to_size(i % 4 * 16 + i / 4)] == i / 4 * 5 + i % 4);
            REQUIRE(scattered[sb::to_size(i)] == i / 4 * 5 + i % 4);
        }
    });
}
