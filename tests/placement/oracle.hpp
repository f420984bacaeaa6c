// The plain way to keep a room connected: a flood fill after every prop.
#pragma once

#include <seedbed/core/compass.hpp>
#include <seedbed/core/grid.hpp>

#include <vector>

namespace oracle {

namespace sb = seedbed;

inline std::vector<sb::Extent2> cells_of(const sb::Rect& rect) {
    std::vector<sb::Extent2> cells;
    for (int y = 0; y < rect.extent[1]; ++y) {
        for (int x = 0; x < rect.extent[0]; ++x) {
            cells.push_back({rect.corner[0] + x, rect.corner[1] + y});
        }
    }
    return cells;
}

struct Parts {
    /// From 1, with 0 where nobody can walk.
    sb::Grid2<int> labels;
    int count = 0;
};

inline Parts flood(const sb::Grid2<sb::Cell>& room) {
    Parts parts = {sb::Grid2<int>(room.extent())};
    std::vector<sb::Extent2> stack;
    const auto reach = [&, cells = room.view(), labels = parts.labels.view()](sb::Extent2 cell) {
        if (cells.contains(cell) && sb::walkable(cells[cell]) && labels[cell] == 0) {
            labels[cell] = parts.count + 1;
            stack.push_back(cell);
        }
    };
    for (int y = 0; y < room.height(); ++y) {
        for (int x = 0; x < room.width(); ++x) {
            reach({x, y});
            const bool fresh = !stack.empty();
            while (!stack.empty()) {
                const sb::Extent2 cell = stack.back();
                stack.pop_back();
                for (const sb::Side side : sb::all_sides) {
                    reach(sb::step(cell, side));
                }
            }
            parts.count += fresh ? 1 : 0;
        }
    }
    return parts;
}

/// Blocks a rectangle of floor, unless that changes the room's number of parts.
inline bool block(sb::Grid2<sb::Cell>& room, const sb::Rect& rect, int parts) {
    const std::vector<sb::Extent2> cells = cells_of(rect);
    for (const sb::Extent2& cell : cells) {
        room.view()[cell] = sb::Cell::prop;
    }
    const bool harmless = flood(room).count == parts;
    for (const sb::Extent2& cell : cells) {
        room.view()[cell] = harmless ? sb::Cell::prop : sb::Cell::floor;
    }
    return harmless;
}

} // namespace oracle
