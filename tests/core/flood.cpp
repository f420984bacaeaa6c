#include "core/maps.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"

#include <seedbed/core/flood.hpp>
#include <seedbed/random/seed.hpp>

#include <algorithm>

namespace {

/// Noise of any density, from 1x1 to 40x20, with floor in the first cell.
sb::Grid2<sb::Cell> noisy_map(int number) {
    const sb::Seed seed{number};
    sb::Grid2<sb::Cell> cells({1 + number % 40, 1 + number / 20});
    int index = 0;
    for (sb::Cell& cell : cells) {
        const bool rock = index++ > 0 && seed.at(index).value() % 10 < seed.value() % 7;
        cell = rock ? sb::Cell::solid : sb::Cell::floor;
    }
    return cells;
}

} // namespace

TEST_CASE("walking distances and regions agree with a plain flood fill") {
    for (int number = 0; number < 400; ++number) {
        CAPTURE(number);
        const sb::Grid2<sb::Cell> cells = noisy_map(number);
        const std::array<sb::Extent2, 2> twice{};
        sb::Grid2<int> found(cells.extent());
        sb::walking_distances(found.view(), cells.view(), twice, sb::walkable).value();
        REQUIRE((found == maps::steps_from(cells, {0, 0})));

        sb::Grid2<int> seen(cells.extent(), -1);
        sb::Grid2<int> expected(cells.extent(), sb::unreached);
        const auto open = [&](const sb::Extent2& cell) { return sb::walkable(cells.view()[cell]); };
        int regions = 0;
        for (int i = 0; i < cells.width() * cells.height(); ++i) {
            const sb::Extent2 start = {i % cells.width(), i / cells.width()};
            if (open(start) && seen.view()[start] < 0) {
                for (const sb::Extent2& cell : maps::flood(seen, start, open)) {
                    expected.view()[cell] = regions;
                }
                ++regions;
            }
        }
        REQUIRE(*sb::label_regions(found.view(), cells.view(), sb::walkable) == regions);
        REQUIRE((found == expected));

        const sb::Journey journey =
            *sb::far_apart(cells.view(), {0, 0}, sb::walkable, [](sb::Extent2) { return true; });
        const sb::Grid2<int> steps = maps::steps_from(cells, journey.from);
        REQUIRE(journey.steps == steps.view()[journey.to]);
        REQUIRE(journey.steps == *std::max_element(steps.begin(), steps.end()));
    }
}

TEST_CASE("a walk takes several starts, views with gaps, and bad input") {
    sb::Grid2<sb::Cell> cells({9, 3}, sb::Cell::floor);
    cells(7, 1) = sb::Cell::prop;
    sb::Grid2<int> steps({9, 3}, 99);
    sb::Context ctx;
    const auto walk = [&](const sb::Extent2& second, int width) {
        const std::array<sb::Extent2, 2> starts = {{{0, 0}, second}};
        return sb::walking_distances(steps.view().part({1, 1}, {width, 1}),
                                     cells.view().part({1, 1}, {8, 1}), starts, sb::walkable, ctx);
    };
    CHECK(support::warm_allocations([&] { walk({5, 0}, 8).value(); }) == 0);
    CHECK(std::vector(&steps(0, 1), &steps(1, 2)) == std::vector{99, 0, 1, 2, 2, 1, 0, -1, -1, 99});
    CHECK_ERROR("the start at 6, 0 is not an open cell", walk({6, 0}, 8));
    CHECK_ERROR("the start at 8, 0 is off the map", walk({8, 0}, 8));
    CHECK_ERROR("the output is 7x1, but must be 8x1", walk({5, 0}, 7));
    CHECK_ERROR("no cells", sb::label_regions(steps.view(), sb::View2<sb::Cell>(), sb::walkable));
    CHECK_ERROR("at most",
                sb::label_regions(steps.view(), sb::View2<sb::Cell>(cells.data(), {20000, 20000}),
                                  sb::walkable));
}
