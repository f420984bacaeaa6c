#include "inspect.hpp"
#include "support/catch.hpp"

namespace {

namespace pl = sb::placement;

/// Pearson's statistic for the counts of the first zone's props against their weights.
double misfit(const rooms::Room& room, const pl::Zone& zone, int seeds, double& per_room) {
    const pl::Plan plan = *pl::Plan::create({.zones = {zone}});
    std::vector<double> counts(zone.props.size());
    sb::Context ctx;
    pl::Furnishing result;
    double total = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        plan.furnish(result, room.view(), {sb::Seed{seed}}, ctx).value();
        for (const pl::Placed& placed : result.props) {
            ++counts[placed.prop];
            ++total;
        }
    }
    double weights = 0;
    for (const pl::Prop& prop : zone.props) {
        weights += prop.weight;
    }
    double statistic = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const double expected = total * zone.props[i].weight / weights;
        statistic += (counts[i] - expected) * (counts[i] - expected) / expected;
    }
    per_room = total / seeds;
    return statistic;
}

/// The share of the props of the smaller room, two cells or more from the walls that move, that
/// the larger room has too.
double kept_share(const pl::Options& options, bool to_north_west) {
    const pl::Plan plan = *pl::Plan::create(options);
    const int shift = to_north_west ? 2 : 0;
    rooms::Room small = rooms::hall(14, 14);
    rooms::Room large = rooms::hall(16, 16);
    if (to_north_west) {
        small(0, 2) = small(3, 0) = large(0, 2) = large(3, 0) = sb::Cell::solid;
    }
    const sb::Rect unchanged = {{1 + shift, 1 + shift}, {12, 12}};
    pl::Furnishing before;
    pl::Furnishing after;
    double kept = 0;
    double total = 0;
    for (int seed = 0; seed < 1000; ++seed) {
        plan.furnish(before, small.view(), {sb::Seed{seed}}).value();
        plan.furnish(after, large.view(), {sb::Seed{seed}, {-shift, -shift}}).value();
        for (pl::Placed placed : before.props) {
            if (unchanged.contains(placed.rect.corner)) {
                placed.rect.corner = {placed.rect.corner[0] + shift, placed.rect.corner[1] + shift};
                kept +=
                    static_cast<double>(std::count(after.props.begin(), after.props.end(), placed));
                ++total;
            }
        }
    }
    return kept / total;
}

} // namespace

TEST_CASE("props appear as often as their weights say, whatever their footprints") {
    // One run in a thousand would pass this, with three degrees of freedom.
    constexpr double critical = 16.27;
    const rooms::Room room = rooms::hall(20, 20);
    pl::Zone zone = {.chance = 0.1F, .props = {{"a", 1}, {"b", 2}, {"c", 0.25F}, {"d", 5}}};
    double per_room = 0;
    CHECK(misfit(room, zone, 2000, per_room) < critical);
    CHECK(per_room == Approx(40).epsilon(0.015));

    zone.props[0].footprint = {3, 2};
    zone.props[1].footprint = {2, 1};
    zone.props[1].usable = true;
    zone.props[2].against_wall = true;
    CHECK(misfit(room, zone, 2000, per_room) < critical);
    CHECK(per_room == Approx(40).epsilon(0.015));

    zone.props = {
        {"table", 2, {2, 2}}, {.name = "chair", .weight = 3, .beside = "table"}, {"a"}, {"b"}};
    CHECK(misfit(room, zone, 2000, per_room) < critical);
}

TEST_CASE("a weight of zero gives only the required ones, and chance 0 gives only those") {
    const pl::Prop altar = {.name = "altar", .weight = 0, .fewest = 2};
    const rooms::Room room = rooms::hall(8, 8);
    pl::Options options = {.zones = {{.chance = 1, .props = {altar, {"ghost", 0}}}}};
    CHECK(pl::make_furnishing(room.view(), options)->props.size() == 2);
    options.zones[0] = {.chance = 0, .props = {altar, {"crate"}}};
    CHECK(pl::make_furnishing(room.view(), options)->props.size() == 2);
}

TEST_CASE("a single prop favours no cell and no facing") {
    const rooms::Room room({5, 4}, sb::Cell::floor);
    for (const int fewest : {0, 1}) {
        const pl::Prop statue = {.name = "statue", .fewest = fewest, .most = 1};
        const pl::Plan plan = *pl::Plan::create({.zones = {{.chance = 1, .props = {statue}}}});
        std::array<int, 80> counts{};
        pl::Furnishing result;
        for (int seed = 0; seed < 8000; ++seed) {
            plan.furnish(result, room.view(), {sb::Seed{seed}}).value();
            const pl::Placed placed = result.props.at(0);
            const int cell = placed.rect.corner[1] * 5 + placed.rect.corner[0];
            ++counts[sb::to_size(cell * 4 + static_cast<int>(placed.facing))];
        }
        double statistic = 0;
        for (const int count : counts) {
            statistic += (count - 100) * (count - 100) / 100.0;
        }
        CHECK(statistic < 123.6); // One in a thousand, with 79 degrees of freedom.
    }
}

TEST_CASE("most props stay where they were when a room grows") {
    const pl::Options clutter = {.zones = {{.props = {{"crate"}, {"barrel"}, {"sack"}}}}};
    for (const bool to_north_west : {false, true}) {
        CHECK(kept_share(clutter, to_north_west) > 0.95);
        CHECK(kept_share(rooms::tavern(), to_north_west) > 0.7);
    }
}

TEST_CASE("a new zone leaves the draws of the others alone") {
    const rooms::Room room = rooms::hall(12, 12);
    pl::Options options = {.zones = {{.name = "middle", .with = {"inner"}, .props = {{"crate"}}}}};
    const pl::Furnishing before = *pl::make_furnishing(room.view(), options);
    const pl::Prop torch = {.name = "torch", .blocking = false};
    options.zones.insert(options.zones.begin(), {.with = {"outer"}, .props = {torch}});
    const pl::Furnishing after = *pl::make_furnishing(room.view(), options);
    CHECK(after.cells == before.cells);
    CHECK(after.props.size() > before.props.size());
}
