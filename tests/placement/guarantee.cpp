#include "inspect.hpp"
#include "support/catch.hpp"

#include <seedbed/random/rng.hpp>

namespace {

namespace pl = sb::placement;

class Dice {
public:
    explicit Dice(int seed) : rng_(sb::Seed{seed}) {}

    int between(int lo, int hi) { return lo + static_cast<int>(rng_() % sb::to_size(hi - lo + 1)); }
    bool one_in(int count) { return between(1, count) == 1; }

    sb::Rect rect(const sb::Extent2& room, int longest) {
        return {{between(-1, room[0] - 1), between(-1, room[1] - 1)},
                {between(1, longest), between(1, longest)}};
    }

private:
    sb::random::Rng rng_;
};

/// Open or carved from rock, often concave, holed or in several parts, with doors anywhere.
rooms::Room random_room(Dice& dice) {
    const bool carved = dice.one_in(2);
    const sb::Extent2 extent = {dice.between(1, 16), dice.between(1, 16)};
    rooms::Room room(extent, carved ? sb::Cell::solid : sb::Cell::floor);
    const auto paint = [&](int count, int longest, sb::Cell kind) {
        for (int i = 0; i < count; ++i) {
            for (const sb::Extent2& cell : oracle::cells_of(dice.rect(extent, longest))) {
                if (room.view().contains(cell)) {
                    room.view()[cell] = kind;
                }
            }
        }
    };
    paint(carved ? 7 : 0, 10, sb::Cell::floor);
    paint(dice.between(0, 3), 4, sb::Cell::solid);
    paint(dice.one_in(4) ? 30 : 0, 1, sb::Cell::solid);
    paint(dice.between(0, 1), 2, sb::Cell::prop);
    paint(dice.between(0, 1), 3, sb::Cell::reserved);
    paint(dice.between(0, 4), 1, sb::Cell::door);
    return room;
}

pl::Prop random_prop(Dice& dice, const std::vector<std::string>& earlier) {
    pl::Prop prop = {.name = sb::text("prop", dice.between(0, 9))};
    prop.weight = static_cast<float>(dice.between(0, 4));
    if (dice.one_in(2)) {
        prop.footprint = {dice.between(1, 3), dice.between(1, 3)};
    }
    if (dice.one_in(5)) {
        prop.facings = {sb::turned(sb::Side::north, dice.between(0, 3))};
    }
    prop.against_wall = dice.one_in(4);
    prop.fewest = dice.one_in(5) ? dice.between(1, 3) : 0;
    prop.most = dice.one_in(4) ? prop.fewest + dice.between(0, 3) : pl::unlimited;
    prop.clearance = dice.one_in(6) ? dice.between(1, 3) : 0;
    prop.margin = dice.one_in(8) ? dice.between(1, 2) : 0;
    prop.usable = dice.one_in(4);
    prop.blocking = !dice.one_in(6);
    if (!earlier.empty() && dice.one_in(4)) {
        prop.beside = earlier[sb::to_size(dice.between(0, 99)) % earlier.size()];
        prop.within = dice.one_in(3) ? 3 : 1;
    }
    return prop;
}

pl::Options random_options(Dice& dice, const sb::Extent2& extent, bool full) {
    constexpr std::array tags = {"inner", "outer", "own",  "north",
                                 "east",  "south", "west", "corner"};
    pl::Options options = {.seed = sb::Seed{dice.between(0, 1'000'000)},
                           .forbidden = {dice.rect(extent, 3)},
                           .tags = {{"own", {dice.rect(extent, 9)}}},
                           .clear_doorways = dice.one_in(2),
                           .strict = false,
                           .attempts = 5};
    std::vector<std::string> names;
    options.zones.resize(sb::to_size(dice.between(1, 4)));
    for (pl::Zone& zone : options.zones) {
        const std::size_t tag = sb::to_size(dice.between(0, 7));
        if (!dice.one_in(3)) {
            (dice.one_in(3) ? zone.without : zone.with).emplace_back(tags[tag]);
        }
        zone.chance = full ? 1 : static_cast<float>(dice.between(0, 10)) / 16;
        for (int count = dice.between(1, 4); count > 0; --count) {
            zone.props.push_back(random_prop(dice, names));
            names.push_back(zone.props.back().name);
        }
    }
    return options;
}

} // namespace

TEST_CASE("10,000 random rooms and pools keep every promise, at chance 1 too") {
    sb::Context ctx;
    pl::Furnishing result;
    std::size_t props = 0;
    for (int seed = 0; seed < 10'000; ++seed) {
        Dice dice(seed);
        const rooms::Room room = random_room(dice);
        for (const bool full : {false, true}) {
            const pl::Options options = random_options(dice, room.extent(), full);
            INFO("seed " << seed << ", full " << full);
            REQUIRE_OK(pl::furnish(result, room.view(), options, ctx));
            REQUIRE(oracle::Inspector(room, options, result).fault() == "none");
            props += result.props.size();
        }
    }
    CHECK(props > 150'000);
}

TEST_CASE("the path test agrees with a flood fill, both when it allows and when it refuses") {
    sb::Context ctx;
    std::array<int, 2> verdicts{};
    for (int seed = 0; seed < 1000; ++seed) {
        Dice dice(seed);
        rooms::Room room = random_room(dice);
        const int parts = oracle::flood(room).count;
        sb::Scratch scratch(ctx);
        const pl::detail::Floor floor(room.extent(), scratch);
        for (const sb::Extent2& cell : oracle::cells_of({{}, room.extent()})) {
            *floor.at(cell) = pl::detail::word_of(room.view()[cell]);
        }
        pl::detail::Obstacles obstacles(floor, scratch);
        obstacles.regroup();
        for (int i = 0; i < 300; ++i) {
            const sb::Rect rect = dice.rect(room.extent(), 1 + i % 4);
            if (floor.holds(rect) && floor.differences(rect) == 0) {
                pl::detail::Obstacles::Contacts contacts{};
                const bool allowed = obstacles.can_block(rect, contacts);
                REQUIRE(allowed == oracle::block(room, rect, parts));
                if (allowed) {
                    obstacles.add(rect, contacts);
                    floor.mark(rect, pl::detail::bit::filled);
                }
                ++verdicts[allowed ? 1 : 0];
            }
        }
    }
    CHECK(verdicts[0] > 10'000);
    CHECK(verdicts[1] > 10'000);
}

TEST_CASE("a 5x3 room full of chests keeps its east and west doors joined") {
    const rooms::Room in_wall =
        rooms::drawn({"#######", "#.....#", "+.....+", "#.....#", "#######"});
    const rooms::Room on_edge = rooms::drawn({".....", "+...+", "....."});
    pl::Options options = {
        .zones = {{.chance = 1, .props = {{.name = "chest", .usable = true}, {.name = "crate"}}}}};
    for (int seed = 0; seed < 1000; ++seed) {
        options.seed = sb::Seed{seed};
        options.clear_doorways = seed % 2 == 0;
        for (const rooms::Room* room : {&in_wall, &on_edge}) {
            const pl::Furnishing result = *pl::make_furnishing(room->view(), options);
            REQUIRE(oracle::Inspector(*room, options, result).fault() == "none");
            REQUIRE(oracle::flood(result.cells).count == 1);
            REQUIRE(!result.props.empty());
        }
    }
}

TEST_CASE("a large crowded hall keeps every promise") {
    const rooms::Room room = rooms::hall(150, 90);
    pl::Options options = rooms::tavern();
    options.zones.push_back({.chance = 1, .props = {{"rubble"}}});
    const pl::Furnishing result = *pl::make_furnishing(room.view(), options);
    CHECK(oracle::Inspector(room, options, result).fault() == "none");
    CHECK(result.props.size() > 3000);
}
