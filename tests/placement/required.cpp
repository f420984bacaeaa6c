#include "inspect.hpp"
#include "support/catch.hpp"

namespace {

namespace pl = sb::placement;

std::string attempt(const rooms::Room& room, const pl::Zone& zone) {
    return outcome(pl::make_furnishing(room.view(), {.zones = {zone}}));
}

/// For how many of 300 seeds all that is required is found.
int successes(const rooms::Room& room, pl::Options options) {
    int count = 0;
    pl::Furnishing result;
    for (int seed = 0; seed < 300; ++seed) {
        options.seed = sb::Seed{seed};
        if (pl::furnish(result, room.view(), options)) {
            REQUIRE(oracle::Inspector(room, options, result).fault() == "none");
            ++count;
        }
    }
    return count;
}

} // namespace

TEST_CASE("a required prop that cannot fit is named, with the reason") {
    const rooms::Room passage = rooms::drawn({"#######", "+.....+", "#######"});
    const rooms::Room hall = rooms::hall(4, 4);
    const auto says = [](const std::string& message, pl::Reason reason) {
        return message.ends_with(pl::explain(reason));
    };
    CHECK(attempt(passage, {.name = "way", .props = {{"dust"}, {.name = "idol", .fewest = 1}}}) ==
          "zones[0].props[1]: only 0 of 1 required \"idol\" (1x1) fit in zone \"way\": "
          "it would cut a path");
    pl::Prop prop = {.name = "idol", .fewest = 1};
    CHECK(says(attempt(passage, {.with = {"inner"}, .props = {prop}}), pl::Reason::empty_zone));
    prop.footprint = {5, 1};
    CHECK(says(attempt(hall, {.props = {prop}}), pl::Reason::too_large));
    prop = {.name = "idol", .fewest = 1, .clearance = 5};
    CHECK(says(attempt(hall, {.props = {prop}}), pl::Reason::no_clearance));
    prop = {.name = "idol", .against_wall = true, .fewest = 1};
    CHECK(says(attempt(hall, {.with = {"inner"}, .props = {prop}}), pl::Reason::no_wall));
    prop = {.name = "rug", .fewest = pl::unlimited, .blocking = false};
    CHECK(says(attempt(hall, {.props = {prop}}), pl::Reason::crowded));
    prop = {.name = "chair", .fewest = 1, .beside = "table"};
    CHECK(says(attempt(hall, {.props = {prop, {.name = "table", .most = 0}}}),
               pl::Reason::nothing_beside));
    CHECK(attempt(hall, {.props = {prop, {"table", 1, {9, 9}}}}).find("\"table\" (9x9)") !=
          std::string::npos);
}

TEST_CASE("the only position of a required prop is always found") {
    const rooms::Room room =
        rooms::drawn({"###+####", "#....#.#", "+......+", "#.#....#", "####+#+#"});
    const pl::Prop bench = {"bench", 1, {2, 1}, {sb::Side::south}, true, 1};
    CHECK(successes(room, {.zones = {{.props = {bench}}}, .attempts = 1}) == 300);
}

TEST_CASE("required props that are in each other's way are rearranged") {
    const pl::Prop bed = {.name = "bed", .footprint = {1, 2}, .against_wall = true, .fewest = 4};
    const pl::Prop chest = {.name = "chest", .against_wall = true, .fewest = 2, .usable = true};
    const pl::Prop table = {.name = "table", .footprint = {2, 1}};
    const pl::Prop chair = {.name = "chair", .fewest = 4, .beside = "table"};
    pl::Options options = {.zones = {{.chance = 0, .props = {chair, chest, table, bed}}}};
    CHECK(successes(rooms::hall(6, 6), options) == 300);
    options.attempts = 1;
    CHECK(successes(rooms::hall(6, 6), options) < 300);

    const pl::Prop tile = {.name = "tile", .footprint = {2, 2}, .fewest = 16, .blocking = false};
    CHECK(successes(rooms::hall(8, 8), {.zones = {{.props = {tile}}}}) == 300);
}

TEST_CASE("without strict, what fits is placed and the rest is listed") {
    const pl::Options options = {
        .zones = {{.props = {{.name = "organ", .footprint = {6, 6}, .fewest = 1},
                             {.name = "rug", .footprint = {3, 3}, .fewest = 3, .blocking = false},
                             {.name = "stool", .weight = 0, .fewest = 2}}}},
        .strict = false};
    const rooms::Room room = rooms::hall(4, 4);
    const pl::Furnishing result = *pl::make_furnishing(room.view(), options);
    CHECK(oracle::Inspector(room, options, result).fault() == "none");
    CHECK(result.props.size() == 3);
    CHECK(std::is_permutation(result.missing.begin(), result.missing.end(),
                              std::array<pl::Missing, 2>{{{0, 0, 1, pl::Reason::too_large},
                                                          {0, 1, 2, pl::Reason::crowded}}}
                                  .begin()));
    CHECK(result.missing.size() == 2);
}
