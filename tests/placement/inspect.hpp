// Checks a furnishing against every promise of the manual, sharing no code with the library.
#pragma once

#include "oracle.hpp"
#include "rooms.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

namespace oracle {

class Inspector {
public:
    Inspector(const rooms::Room& room, const sb::placement::Options& options,
              const sb::placement::Furnishing& result)
        : room_(room), options_(options), result_(result) {}

    /// The first broken promise, or "none".
    [[nodiscard]] std::string fault() const {
        rooms::Room expected = room_;
        for (const sb::Rect& area : options_.forbidden) {
            for (const sb::Extent2& cell : cells_of(area)) {
                if (at(room_, cell) == sb::Cell::floor) {
                    expected.view()[cell] = sb::Cell::reserved;
                }
            }
        }
        rooms::Room free = expected;
        for (const sb::placement::Placed& placed : result_.props) {
            for (const sb::Extent2& cell : cells_of(placed.rect)) {
                if (at(free, cell) != sb::Cell::floor) {
                    return "a prop overlaps another, or is not on plain floor";
                }
                free.view()[cell] = sb::Cell::prop;
                expected.view()[cell] = prop(placed).blocking ? sb::Cell::prop : sb::Cell::floor;
            }
            if (const char* found = fault_of(placed)) {
                return prop(placed).name + found;
            }
        }
        if (expected != result_.cells) {
            return "the cells do not match the props";
        }
        return !parts_survive() ? "a path is cut" : !counts_hold() ? "a count is wrong" : "none";
    }

private:
    static sb::Cell at(const rooms::Room& room, const sb::Extent2& cell) {
        return room.view().contains(cell) ? room.view()[cell] : sb::Cell::solid;
    }

    [[nodiscard]] const sb::placement::Prop& prop(const sb::placement::Placed& placed) const {
        return options_.zones[placed.zone].props[placed.prop];
    }

    [[nodiscard]] bool wall(const sb::Extent2& cell) const {
        return at(room_, cell) == sb::Cell::solid;
    }

    [[nodiscard]] bool has(const sb::Extent2& cell, const std::string& tag) const {
        const auto walled = [&](int side) { return wall(step(cell, static_cast<sb::Side>(side))); };
        for (int side = 0; side < 4; ++side) {
            if (tag == names_of(sb::Side{})[sb::to_size(side)]) {
                return walled(side);
            }
        }
        if (tag == "corner") {
            return (walled(0) || walled(2)) && (walled(1) || walled(3));
        }
        bool found = false;
        if (tag == "inner" || tag == "outer") {
            for (int i = 0; i < 9; ++i) {
                found |= wall({cell[0] + i % 3 - 1, cell[1] + i / 3 - 1});
            }
            return found == (tag == "outer");
        }
        for (const sb::placement::Tag& own : options_.tags) {
            for (const sb::Rect& area : own.areas) {
                found |= own.name == tag && area.contains(cell);
            }
        }
        return found;
    }

    static int gap(const sb::Rect& a, const sb::Rect& b, std::size_t axis) {
        return std::max({0, a.corner[axis] - b.corner[axis] - b.extent[axis] + 1,
                         b.corner[axis] - a.corner[axis] - a.extent[axis] + 1});
    }

    [[nodiscard]] const char* fault_of(const sb::placement::Placed& placed) const {
        const sb::placement::Prop& kind = prop(placed);
        const sb::placement::Zone& zone = options_.zones[placed.zone];
        const bool sideways = placed.facing == sb::Side::east || placed.facing == sb::Side::west;
        if (placed.rect.extent[sideways ? 1 : 0] != kind.footprint[0] ||
            placed.rect.extent[sideways ? 0 : 1] != kind.footprint[1] ||
            (!kind.facings.empty() &&
             std::count(kind.facings.begin(), kind.facings.end(), placed.facing) == 0)) {
            return " has the wrong size or facing";
        }
        bool in_zone = false;
        for (const sb::Extent2& cell : cells_of(placed.rect)) {
            bool all = true;
            for (const std::string& tag : zone.with) {
                all &= has(cell, tag);
                if ((tag == "inner" || tag == "own") && !has(cell, tag)) {
                    return " sticks out of its zone";
                }
            }
            in_zone |= all;
            for (const std::string& tag : zone.without) {
                if (has(cell, tag)) {
                    return " is on a tag that it shuns";
                }
            }
            if (const char* found = fault_at(placed, cell)) {
                return found;
            }
        }
        return in_zone ? fault_among_others(placed) : " is not in its zone";
    }

    [[nodiscard]] const char* fault_at(const sb::placement::Placed& placed,
                                       const sb::Extent2& cell) const {
        const sb::placement::Prop& kind = prop(placed);
        const sb::Extent2 behind = step(cell, opposite(placed.facing));
        if (kind.against_wall &&
            ((!placed.rect.contains(behind) && !wall(behind)) || wall(step(cell, placed.facing)))) {
            return " does not face the room from a wall";
        }
        for (int steps = 1; steps <= std::max(kind.clearance, int{kind.usable}); ++steps) {
            const sb::Extent2 ahead = step(cell, placed.facing, steps);
            if (!placed.rect.contains(ahead) && !walkable(at(result_.cells, ahead))) {
                return " has no clearance";
            }
        }
        for (const sb::Side side : sb::all_sides) {
            if (options_.clear_doorways && kind.blocking &&
                at(room_, step(cell, side)) == sb::Cell::door) {
                return " is in a doorway";
            }
        }
        return nullptr;
    }

    [[nodiscard]] const char* fault_among_others(const sb::placement::Placed& placed) const {
        const sb::placement::Prop& kind = prop(placed);
        const bool faces = !kind.against_wall && !kind.usable && kind.clearance == 0;
        const sb::Rect ahead = {step(placed.rect.corner, placed.facing), placed.rect.extent};
        bool led = kind.beside.empty();
        for (std::size_t i = 0; i < result_.props.size() && (!led || kind.margin > 0); ++i) {
            const sb::placement::Placed& other = result_.props[i];
            const int x = gap(placed.rect, other.rect, 0);
            const int y = gap(placed.rect, other.rect, 1);
            if (&other == &placed) {
                continue;
            }
            if (std::max(x, y) <= kind.margin && prop(other).blocking &&
                prop(other).beside.empty()) {
                return " has a prop in its margin";
            }
            led |= prop(other).name == kind.beside && x + y <= kind.within &&
                   (!faces || kind.within > 1 ||
                    gap(ahead, other.rect, 0) + gap(ahead, other.rect, 1) == 0);
        }
        return led ? nullptr : " is not beside its leader";
    }

    /// Each part of the room before is exactly one part afterwards.
    [[nodiscard]] bool parts_survive() const {
        const Parts before = flood(room_);
        const Parts after = flood(result_.cells);
        std::vector<int> heir(sb::to_size(before.count) + 1);
        for (std::size_t i = 0; i < room_.size(); ++i) {
            if (const int label = after.labels.data()[i]; label != 0) {
                heir[sb::to_size(before.labels.data()[i])] = label;
            }
        }
        return after.count == before.count && std::count(heir.begin(), heir.end(), 0) == 1;
    }

    [[nodiscard]] bool counts_hold() const {
        bool hold = !options_.strict || result_.missing.empty();
        for (std::size_t zone = 0; zone < options_.zones.size(); ++zone) {
            for (std::size_t index = 0; index < options_.zones[zone].props.size(); ++index) {
                int count = 0;
                for (const sb::placement::Placed& placed : result_.props) {
                    count += placed.zone == zone && placed.prop == index ? 1 : 0;
                }
                for (const sb::placement::Missing& missing : result_.missing) {
                    count += missing.zone == zone && missing.prop == index ? missing.count : 0;
                }
                const sb::placement::Prop& kind = options_.zones[zone].props[index];
                hold &= count >= kind.fewest && count <= kind.most;
            }
        }
        return hold;
    }

    const rooms::Room& room_;
    const sb::placement::Options& options_;
    const sb::placement::Furnishing& result_;
};

} // namespace oracle
