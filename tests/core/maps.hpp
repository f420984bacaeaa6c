// A plain flood fill, and the checks that every kind of level must pass. It shares no code with
// seedbed's own flood fill.
#pragma once

#include <seedbed/core/compass.hpp>
#include <seedbed/core/grid.hpp>

#include <array>
#include <string>
#include <vector>

/// Returns the condition's text from a function that looks for a fault, if it does not hold.
#define MAPS_NEED(...)                                                                             \
    do {                                                                                           \
        if (!(__VA_ARGS__)) {                                                                      \
            return "not so: " #__VA_ARGS__;                                                        \
        }                                                                                          \
    } while (false)

namespace maps {

namespace sb = seedbed;

inline std::array<sb::Extent2, 4> around(const sb::Extent2& cell) {
    const auto [x, y] = cell;
    return {{{x, y - 1}, {x + 1, y}, {x, y + 1}, {x - 1, y}}};
}

/// Writes the steps from `start` over cells that are `open` and still -1. Returns those cells.
template <class Open>
std::vector<sb::Extent2> flood(sb::Grid2<int>& steps, const sb::Extent2& start, const Open& open) {
    const sb::View2<int> view = steps.view();
    std::vector<sb::Extent2> found = {start};
    view[start] = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
        const sb::Extent2 cell = found[i];
        for (const sb::Extent2& next : around(cell)) {
            if (view.contains(next) && view[next] < 0 && open(next)) {
                view[next] = view[cell] + 1;
                found.push_back(next);
            }
        }
    }
    return found;
}

inline sb::Grid2<int> steps_from(const sb::Grid2<sb::Cell>& cells, const sb::Extent2& start) {
    sb::Grid2<int> steps(cells.extent(), -1);
    flood(steps, start,
          [view = cells.view()](const sb::Extent2& cell) { return view[cell] != sb::Cell::solid; });
    return steps;
}

/// Empty if the border is solid, `steps` reached all floor, and no floor touches only at a corner.
inline std::string map_fault(const sb::Grid2<sb::Cell>& cells, const sb::Grid2<int>& steps) {
    const auto open = [view = cells.view()](int x, int y) { return view(x, y) != sb::Cell::solid; };
    for (int y = 0; y < cells.height(); ++y) {
        for (int x = 0; x < cells.width(); ++x) {
            MAPS_NEED(open(x, y) == (steps(x, y) >= 0));
            if (open(x, y)) {
                MAPS_NEED(x > 0 && y > 0 && x < cells.width() - 1 && y < cells.height() - 1);
                MAPS_NEED(open(x, y + 1) || open(x + 1, y) || !open(x + 1, y + 1));
                MAPS_NEED(open(x, y + 1) || open(x - 1, y) || !open(x - 1, y + 1));
            }
        }
    }
    return "";
}

/// Empty if the links that are no loops span `nodes`, and each node's depth and degree are right.
template <class Node, class Link>
std::string graph_fault(const std::vector<Node>& nodes, const std::vector<Link>& links,
                        std::array<int, 2> Link::*ends, int root) {
    std::vector<int> degrees(nodes.size());
    std::vector<int> sets(nodes.size());
    std::vector<int> has_parent(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        sets[node] = static_cast<int>(node);
    }
    std::size_t tree_links = 0;
    for (const Link& link : links) {
        const std::size_t a = sb::to_size((link.*ends)[0]);
        const std::size_t b = sb::to_size((link.*ends)[1]);
        MAPS_NEED(a != b && a < nodes.size() && b < nodes.size());
        for (const Link* other = links.data(); other != &link; ++other) {
            MAPS_NEED(other->*ends != link.*ends &&
                      other->*ends != std::array{(link.*ends)[1], (link.*ends)[0]});
        }
        ++degrees[a];
        ++degrees[b];
        MAPS_NEED(nodes[a].depth <= nodes[b].depth + 1 && nodes[b].depth <= nodes[a].depth + 1);
        has_parent[a] += nodes[a].depth > nodes[b].depth ? 1 : 0;
        has_parent[b] += nodes[b].depth > nodes[a].depth ? 1 : 0;
        if (!link.loop) {
            MAPS_NEED(sets[a] != sets[b]);
            const int absorbed = sets[a];
            for (int& set : sets) {
                set = set == absorbed ? sets[b] : set;
            }
            ++tree_links;
        }
    }
    MAPS_NEED(tree_links + 1 == nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        MAPS_NEED(nodes[node].degree == degrees[node]);
        MAPS_NEED(node == sb::to_size(root) ? nodes[node].depth == 0 : has_parent[node] > 0);
    }
    return "";
}

} // namespace maps
