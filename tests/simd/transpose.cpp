#include "support/catch.hpp"
#include "support/contexts.hpp"

#include <seedbed/simd/transpose.hpp>

#include <array>
#include <numeric>

TEST_CASE("transpose swaps rows and lanes") {
    support::for_each_context([](sb::Context& ctx) {
        std::array<std::int32_t, 256> cells{};
        std::iota(cells.begin(), cells.end(), 0);
        sb::simd::dispatch(ctx, [&]<int N>() SEEDBED_INLINE_LAMBDA {
            sb::simd::Square<std::int32_t, N> square;
            for (std::size_t i = 0; i < N; ++i) {
                square[i] = sb::simd::Ints<N>::load(cells.data() + i * N);
            }
            sb::simd::transpose<std::int32_t, N>(square);
            for (std::size_t i = 0; i < N; ++i) {
                square[i].store(cells.data() + i * N);
            }
        });
        const int n = sb::simd::width(ctx);
        for (int i = 0; i < n * n; ++i) {
            REQUIRE(cells[sb::to_size(i)] == i % n * n + i / n);
        }
    });
}

TEST_CASE("the extremes of a register are found in any lane") {
    support::for_each_context([](sb::Context& ctx) {
        const int n = sb::simd::width(ctx);
        for (int turn = 0; turn < n; ++turn) {
            const auto extremes = sb::simd::dispatch(ctx, [&]<int N>() SEEDBED_INLINE_LAMBDA {
                const auto lanes = ((sb::simd::Ints<N>::iota() + turn) & (N - 1)) - 2;
                return std::array{sb::simd::smallest_lane(lanes), sb::simd::largest_lane(lanes)};
            });
            CHECK(extremes == std::array{-2, n - 3});
        }
    });
}
