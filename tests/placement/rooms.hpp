// Rooms and themes for the tests and benchmarks of placement.
#pragma once

#include <seedbed/placement.hpp>

#include <initializer_list>
#include <string_view>

namespace rooms {

namespace sb = seedbed;
using Room = sb::Grid2<sb::Cell>;

/// Rows of # solid, . floor, + door, - reserved and P prop.
inline Room drawn(std::initializer_list<std::string_view> rows) {
    Room room({static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size())});
    sb::Cell* cell = room.data();
    for (const std::string_view row : rows) {
        for (const char letter : row) {
            *cell++ = static_cast<sb::Cell>(std::string_view("#.+-P").find(letter));
        }
    }
    return room;
}

/// A floor of the given size inside a ring of wall, with doors west and north.
inline Room hall(int width, int depth) {
    Room room({width + 2, depth + 2});
    for (int y = 1; y <= depth; ++y) {
        for (int x = 1; x <= width; ++x) {
            room(x, y) = sb::Cell::floor;
        }
    }
    room(0, 2) = room(3, 0) = sb::Cell::door;
    return room;
}

/// Ten props in three zones, with two required and one follower.
inline sb::placement::Options tavern() {
    return {
        .zones = {
            {.name = "corners",
             .with = {"corner"},
             .chance = 0.7F,
             .props = {{.name = "barrel", .weight = 2}, {.name = "crate"}}},
            {.name = "walls",
             .with = {"outer"},
             .chance = 0.2F,
             .props = {{.name = "hearth",
                        .footprint = {3, 1},
                        .against_wall = true,
                        .fewest = 1,
                        .most = 1,
                        .clearance = 2},
                       {.name = "chest", .against_wall = true, .fewest = 1, .usable = true},
                       {.name = "shelf", .footprint = {2, 1}, .against_wall = true, .usable = true},
                       {.name = "bed", .footprint = {1, 2}, .against_wall = true},
                       {.name = "torch", .against_wall = true, .blocking = false}}},
            {.name = "middle",
             .with = {"inner"},
             .chance = 0.12F,
             .props = {{.name = "table", .footprint = {2, 1}, .margin = 1},
                       {.name = "chair", .weight = 3, .beside = "table"},
                       {.name = "rug", .weight = 0.5F, .footprint = {2, 2}, .blocking = false}}}}};
}

} // namespace rooms
