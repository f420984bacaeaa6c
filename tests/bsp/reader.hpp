// Reads rooms, doors and corridors back from a layout's cells alone, and holds its lists to them.
#pragma once

#include "core/maps.hpp"

#include <seedbed/bsp.hpp>

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

namespace reader {

namespace sb = seedbed;
using sb::Cell;
using sb::Extent2;

class Reader {
public:
    Reader(const sb::bsp::Layout& layout, const sb::bsp::Options& options)
        : layout_(layout), options_(options), cells_(layout.cells.view()), seen_(options.size, -1) {
    }

    /// Empty if all is well.
    std::string fault() {
        MAPS_NEED(cells_.extent() == options_.size);
        const sb::Grid2<int> steps = maps::steps_from(layout_.cells, layout_.entrance);
        std::string found = maps::map_fault(layout_.cells, steps) + ends_fault(steps) +
                            maps::graph_fault(layout_.rooms, layout_.links, &sb::bsp::Link::rooms,
                                              layout_.entrance_room);
        for (const sb::bsp::Room& room : layout_.rooms) {
            found += room_fault(room);
        }
        for (const sb::bsp::Door& door : layout_.doors) {
            found += door_fault(door);
        }
        for (const sb::bsp::Link& link : layout_.links) {
            found += link_fault(link);
        }
        for (std::size_t i = 0; i < layout_.cells.size() && found.empty(); ++i) {
            // Nothing is left but rock, which rules out stray doors and corridors.
            MAPS_NEED((layout_.cells.data()[i] == Cell::solid) == (seen_.data()[i] < 0));
        }
        return found;
    }

private:
    std::vector<Extent2> flood_floor(const Extent2& start) {
        return maps::flood(seen_, start,
                           [&](const Extent2& c) { return cells_[c] == Cell::floor; });
    }

    [[nodiscard]] const sb::Rect& floor_of(int room) const {
        return layout_.rooms.at(sb::to_size(room)).floor;
    }

    [[nodiscard]] std::string ends_fault(const sb::Grid2<int>& steps) const {
        MAPS_NEED(floor_of(layout_.entrance_room).contains(layout_.entrance));
        MAPS_NEED(floor_of(layout_.exit_room).contains(layout_.exit));
        MAPS_NEED(layout_.entrance != layout_.exit);
        MAPS_NEED(layout_.entrance_room != layout_.exit_room || layout_.rooms.size() == 1);
        for (const sb::bsp::Room& room : layout_.rooms) {
            const auto [corner, extent] = room.floor;
            MAPS_NEED(steps(corner[0] + extent[0] / 2, corner[1] + extent[1] / 2) <=
                      steps.view()[layout_.exit]);
        }
        return "";
    }

    std::string room_fault(const sb::bsp::Room& room) {
        const auto [corner, extent] = room.floor;
        const int shorter = sb::smaller(extent[0], extent[1]);
        const int longer = sb::larger(extent[0], extent[1]);
        MAPS_NEED(shorter >= options_.min_room && longer <= options_.max_room);
        MAPS_NEED(longer <= double{options_.max_aspect} * shorter ||
                  longer <= 2 * options_.min_room);
        MAPS_NEED(seen_.view()[corner] < 0);
        MAPS_NEED(flood_floor(corner).size() == sb::cell_count(extent));
        int doors = 0;
        for (int y = corner[1] - 1; y <= corner[1] + extent[1]; ++y) {
            for (int x = corner[0] - 1; x <= corner[0] + extent[0]; ++x) {
                MAPS_NEED((cells_(x, y) == Cell::floor) == room.floor.contains({x, y}));
                doors += cells_(x, y) == Cell::door ? 1 : 0;
            }
        }
        MAPS_NEED(doors == room.degree);
        for (const sb::bsp::Door& door : layout_.doors_of(room)) {
            MAPS_NEED(&floor_of(door.room) == &room.floor);
        }
        return "";
    }

    std::string door_fault(const sb::bsp::Door& door) {
        seen_.view()[door.cell] = 0;
        MAPS_NEED(cells_[door.cell] == Cell::door);
        MAPS_NEED(cells_[sb::step(door.cell, door.side)] == Cell::floor);
        for (const int hand : {1, 3}) {
            const Extent2 jamb = sb::step(door.cell, sb::turned(door.side, hand));
            MAPS_NEED(cells_[jamb] == Cell::solid);
            MAPS_NEED(floor_of(door.room).contains(sb::step(jamb, door.side, -1)));
            MAPS_NEED(cells_[sb::step(jamb, sb::turned(door.side, hand))] != Cell::door);
        }
        return "";
    }

    std::string link_fault(const sb::bsp::Link& link) {
        const sb::bsp::Door& a = layout_.doors.at(sb::to_size(link.doors[0]));
        const sb::bsp::Door& b = layout_.doors.at(sb::to_size(link.doors[1]));
        MAPS_NEED(a.room == link.rooms[0] && b.room == link.rooms[1]);
        MAPS_NEED(a.link == b.link && &layout_.links.at(sb::to_size(a.link)) == &link);
        if (a.cell == b.cell) {
            MAPS_NEED(a.side == sb::opposite(b.side));
            return "";
        }
        MAPS_NEED(seen_.view()[sb::step(a.cell, a.side)] < 0);
        const std::vector<Extent2> corridor = flood_floor(sb::step(a.cell, a.side));
        std::vector<Extent2> doors;
        for (const Extent2& cell : corridor) {
            for (const Extent2& next : maps::around(cell)) {
                if (cells_[next] == Cell::door) {
                    doors.push_back(next);
                }
            }
        }
        MAPS_NEED(doors == std::vector{a.cell, b.cell});
        // A straight or L-shaped strip of full width, with nothing to spare.
        const int width = options_.corridor_width;
        const int apart = std::abs(a.cell[0] - b.cell[0]) + std::abs(a.cell[1] - b.cell[1]);
        MAPS_NEED(a.side != b.side && corridor.size() % sb::to_size(width) == 0);
        MAPS_NEED(std::abs(static_cast<int>(corridor.size()) / width - (apart - 1)) <=
                  (a.side == sb::opposite(b.side) || width % 2 == 1 ? 0 : 1));
        return "";
    }

    const sb::bsp::Layout& layout_;
    const sb::bsp::Options& options_;
    sb::View2<const Cell> cells_;
    sb::Grid2<int> seen_;
};

} // namespace reader
