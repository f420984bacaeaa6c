// The result of furnishing a room: the props, the cells afterwards, and what did not fit.
#pragma once

#include <seedbed/core/compass.hpp>
#include <seedbed/core/grid.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace seedbed::placement {

/// One of `options.zones[zone].props[prop]`.
struct Placed {
    std::uint16_t zone = 0;
    std::uint16_t prop = 0;
    Side facing = Side::south;
    /// The cells that it covers, counted from the first cell of the view.
    Rect rect{};

    bool operator==(const Placed&) const = default;
};

/// Why a prop found no place: the test that stopped its best position, in the order of testing.
enum class Reason : std::uint8_t {
    empty_zone,
    nothing_beside,
    too_large,
    no_wall,
    crowded,
    no_clearance,
    cuts_path,
};

/// The reason as a clause, such as "it would cut a path".
[[nodiscard]] constexpr std::string_view explain(Reason reason) {
    constexpr std::array<std::string_view, 7> clauses = {
        "no free cell is in the zone",
        "there is nothing in the zone to stand beside",
        "it is too large for the zone",
        "no wall in the zone is long enough and faces an allowed way",
        "every position is taken, forbidden or must stay clear",
        "there is no clearance in front of it",
        "it would cut a path"};
    return clauses[static_cast<std::size_t>(reason)];
}

/// A prop of which there are `count` fewer than its `fewest`.
struct Missing {
    std::uint16_t zone = 0;
    std::uint16_t prop = 0;
    int count = 0;
    Reason reason = Reason::empty_zone;

    bool operator==(const Missing&) const = default;
};

/// Each call replaces the contents and keeps the capacity. A failed call leaves no props, and
/// `cells` as they were.
struct Furnishing {
    std::vector<Placed> props;
    /// The input, with Cell::prop under blocking props and Cell::reserved on forbidden floor.
    Grid2<Cell> cells;
    /// Empty unless `strict` is off.
    std::vector<Missing> missing;

    bool operator==(const Furnishing&) const = default;
};

} // namespace seedbed::placement
