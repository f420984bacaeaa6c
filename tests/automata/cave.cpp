#include "core/maps.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"

#include <seedbed/automata.hpp>

#include <algorithm>

namespace {

using sb::automata::Cave;
using sb::automata::CaveOptions;

/// Walks a square body from the entrance. It must reach each named cell, and touch all the floor.
std::string body_fault(const Cave& cave, const CaveOptions& options) {
    const int width = options.passage_width;
    const auto cells = cave.cells.view();
    const auto under_body = [&](const sb::Extent2& at, const auto& holds) {
        for (int y = at[1] - (width - 1) / 2; y <= at[1] + width / 2; ++y) {
            for (int x = at[0] - (width - 1) / 2; x <= at[0] + width / 2; ++x) {
                if (!holds(x, y)) {
                    return false;
                }
            }
        }
        return true;
    };
    const auto fits = [&](const sb::Extent2& at) {
        return under_body(at, [&](int x, int y) { return cells(x, y) == sb::Cell::floor; });
    };
    MAPS_NEED(fits(cave.entrance));
    sb::Grid2<int> steps(options.size, -1);
    sb::Grid2<sb::Cell> swept(options.size, sb::Cell::solid);
    for (const sb::Extent2& at : maps::flood(steps, cave.entrance, fits)) {
        under_body(at, [&](int x, int y) { return swept(x, y) = sb::Cell::floor, true; });
    }
    MAPS_NEED(swept == cave.cells);
    const auto reaches = [&](const sb::Extent2& cell, int chamber) {
        return steps.view()[cell] >= 0 && cave.chamber_map.view()[cell] == chamber;
    };
    MAPS_NEED(reaches(cave.entrance, cave.entrance_chamber));
    MAPS_NEED(reaches(cave.exit, cave.exit_chamber));
    for (std::size_t i = 0; i < cave.chambers.size(); ++i) {
        MAPS_NEED(reaches(cave.chambers[i].middle, static_cast<int>(i)));
    }
    for (const auto& [chambers, mouths, loop] : cave.passages) {
        MAPS_NEED(reaches(mouths[0], chambers[0]) && reaches(mouths[1], chambers[1]));
    }
    return "";
}

std::string rock_fault(const Cave& cave, const CaveOptions& options) {
    const auto rock = [cells = cave.cells.view()](const sb::Extent2& cell) {
        return cells[cell] == sb::Cell::solid;
    };
    sb::Grid2<int> seen(options.size, -1);
    maps::flood(seen, {0, 0}, rock);
    std::vector<int> areas(cave.chambers.size());
    for (int y = 0; y < options.size[1]; ++y) {
        for (int x = 0; x < options.size[0]; ++x) {
            MAPS_NEED(rock({x, y}) == (cave.chamber_map(x, y) == sb::unreached));
            if (!rock({x, y})) {
                ++areas.at(sb::to_size(cave.chamber_map(x, y)));
            } else if (seen(x, y) < 0) {
                MAPS_NEED(maps::flood(seen, {x, y}, rock).size() >=
                          sb::to_size(options.min_pillar));
            }
        }
    }
    for (std::size_t i = 0; i < areas.size(); ++i) {
        MAPS_NEED(areas[i] == cave.chambers[i].area);
        MAPS_NEED(areas[i] >= options.min_chamber || areas.size() == 1);
    }
    return "";
}

std::string cave_fault(const Cave& cave, const CaveOptions& options, const sb::Grid2<int>& steps) {
    MAPS_NEED(cave.cells.extent() == options.size);
    return maps::map_fault(cave.cells, steps) + body_fault(cave, options) +
           rock_fault(cave, options) +
           maps::graph_fault(cave.chambers, cave.passages, &sb::automata::Passage::chambers,
                             cave.entrance_chamber);
}

} // namespace

TEST_CASE("the default cave is sound, roomy and long on 10,000 seeds") {
    sb::Context ctx;
    Cave cave;
    for (int number = 0; number < 10'000; ++number) {
        CAPTURE(number);
        const CaveOptions options{.seed = sb::Seed{number}};
        sb::automata::dig_cave(cave, options, ctx).value();
        const sb::Grid2<int> steps = maps::steps_from(cave.cells, cave.entrance);
        REQUIRE_THAT(cave_fault(cave, options, steps), Catch::Matchers::Equals(""));
        REQUIRE(std::count(cave.cells.begin(), cave.cells.end(), sb::Cell::floor) > 500);
        const int journey = steps.view()[cave.exit];
        REQUIRE(journey > 60);
        REQUIRE(4 * journey > 3 * *std::max_element(steps.begin(), steps.end()));
    }
}

TEST_CASE("any valid options give a sound cave") {
    const std::array rules = {"B5678/S45678", "B678/S345678", "B3/S23", "B3/S12345", "B/S"};
    sb::Context ctx;
    Cave cave;
    for (int number = 0; number < 5'000; ++number) {
        CAPTURE(number);
        sb::random::Rng rng(sb::Seed{number});
        const auto pick = [&](int lo, int hi) { return sb::random::integer(rng, lo, hi); };
        const int width = pick(1, 5);
        const CaveOptions options{.seed = sb::Seed{number},
                                  .size = {pick(width + 2, 80), pick(width + 2, 50)},
                                  .rock = static_cast<float>(pick(20, 70)) / 100,
                                  .rule = rules[sb::to_size(pick(0, 4))],
                                  .steps = pick(0, 6),
                                  .passage_width = width,
                                  .min_chamber = pick(1, 12),
                                  .min_pillar = pick(1, 30),
                                  .loops = static_cast<float>(pick(0, 2)) / 2};
        REQUIRE_OK(sb::automata::dig_cave(cave, options, ctx));
        REQUIRE_THAT(cave_fault(cave, options, maps::steps_from(cave.cells, cave.entrance)),
                     Catch::Matchers::Equals(""));
        REQUIRE((options.loops > 0 || cave.passages.size() + 1 == cave.chambers.size()));
    }
}

TEST_CASE("a cave is reused without allocating, and survives bad options") {
    using sb::automata::dig_cave;
    sb::Context ctx;
    Cave cave;
    const CaveOptions usual;
    CHECK(support::warm_allocations([&] { dig_cave(cave, usual, ctx).value(); }) == 0);
    CHECK_ERROR("rule: column 3: expected a digit", dig_cave(cave, {.rule = "B59/S4"}));
    CHECK_ERROR("size is 3x9, but passage_width and the border need 4x4",
                dig_cave(cave, {.size = {3, 9}}));
    CHECK_ERROR("size[0] must be from", dig_cave(cave, {.size = {100'000, 9}}));
    CHECK((cave == *sb::automata::make_cave()));

    const std::atomic<bool> stop = true;
    ctx.cancel = &stop;
    CHECK_ERROR("cancelled", dig_cave(cave, usual, ctx));
}
