#include "inspect.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"

#include <limits>

namespace pl = sb::placement;

TEST_CASE("the caller's own cells, tags and part of a grid are read in place") {
    struct Tile {
        bool open = true;
        bool wet = false;
    };
    sb::Grid2<Tile> level({20, 20});
    level(7, 6).wet = level(9, 8).wet = level(1, 1).wet = true;
    const auto classify = [](const Tile& tile) {
        return pl::Tagged(tile.open ? sb::Cell::floor : sb::Cell::solid, tile.wet ? 2 : 0);
    };
    const pl::Options options = {.zones = {{.with = {"wet"}, .chance = 1, .props = {{"reed"}}}},
                                 .tags = {{"dry"}, {"wet", {{{0, 3}}}}}};
    pl::Furnishing result;
    REQUIRE_OK(pl::furnish(result, level.view().part({5, 5}, {6, 5}), classify, options));
    CHECK(result.cells == rooms::drawn({"......", "..P...", "......", "P...P.", "......"}));
}

TEST_CASE("a plan gives what one call gives, and neither allocates when warm") {
    const rooms::Room room = rooms::hall(14, 11);
    pl::Options options = rooms::tavern();
    const pl::Plan plan = *pl::Plan::create(options);
    options.seed = sb::Seed{9};
    options.origin = {INT32_MAX, INT32_MIN};
    sb::Context ctx;
    pl::Furnishing planned;
    pl::Furnishing direct;
    CHECK(support::warm_allocations([&] {
              plan.furnish(planned, room.view(), {options.seed, options.origin}, ctx).value();
              pl::furnish(direct, room.view(), options, ctx).value();
          }) == 0);
    CHECK(planned == direct);
    CHECK(plan.prop(planned.props.at(0)).name == "hearth");
}

TEST_CASE("a furnishing can be furnished again, and survives a failure") {
    pl::Options options = {.zones = {{.props = {{"crate"}}}}};
    pl::Furnishing result = *pl::make_furnishing(rooms::hall(9, 9).view(), options);
    const rooms::Room first = result.cells;
    options.seed = sb::Seed{1};
    REQUIRE_OK(pl::furnish(result, result.cells.view(), options));
    CHECK(oracle::Inspector(first, options, result).fault() == "none");

    const rooms::Room second = result.cells;
    const std::atomic<bool> stop = true;
    sb::Context ctx;
    ctx.cancel = &stop;
    CHECK_ERROR("cancelled", pl::furnish(result, result.cells.view(), options, ctx));
    CHECK(result.cells == second);
    CHECK(result.props.empty());
}

TEST_CASE("bad options and rooms are refused by name") {
    const rooms::Room room = rooms::hall(5, 5);
    const auto with = [&](const pl::Options& options) {
        return pl::make_furnishing(room.view(), options);
    };
    const auto with_props = [&](const std::vector<pl::Prop>& props) {
        return with({.zones = {{.props = props}}});
    };
    CHECK_ERROR("zones[0].props[1].weight must be at least 0", with_props({{"a"}, {"b", -1}}));
    CHECK_ERROR("finite", with_props({{"a", std::numeric_limits<float>::quiet_NaN()}}));
    CHECK_ERROR("footprint[1] must be from 1 to 32", with_props({{"a", 1, {1, 0}}}));
    CHECK_ERROR("name must not be empty", with_props({pl::Prop{}}));
    CHECK_ERROR("fewest is 3, but most is 2", with_props({{.name = "a", .fewest = 3, .most = 2}}));
    CHECK_ERROR("no prop has that name", with_props({{.name = "a", .beside = "b"}}));
    CHECK_ERROR("never be placed first",
                with_props({{.name = "a", .beside = "b"}, {.name = "b", .beside = "a"}}));
    CHECK_ERROR("limits are", with_props(std::vector<pl::Prop>(1025, {"a"})));
    CHECK_ERROR("zones[0].without: unknown tag \"up\"", with({.zones = {{.without = {"up"}}}}));
    CHECK_ERROR("same tag", with({.zones = {{.with = {"east"}, .without = {"east"}}}}));
    CHECK_ERROR("tags[0].name \"inner\"", with({.tags = {{"inner"}}}));
    CHECK_ERROR("no cells", pl::make_furnishing({}, {}));
    CHECK_ERROR("32768 cells a side", pl::make_furnishing(rooms::Room({40'000, 1}).view(), {}));
    const pl::Options many = {.zones = std::vector<pl::Zone>(255)};
    CHECK_ERROR("524288 cells", pl::make_furnishing(rooms::Room({1000, 600}).view(), many));
    CHECK(with({})->cells == room);
}
