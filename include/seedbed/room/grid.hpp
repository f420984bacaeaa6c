// Builds walls and floors for a grid of cells. Walls run through the middles of the solid cells
// that touch open ones, so a door is in line with its wall and neighbouring rooms share one.
#pragma once

#include <seedbed/core.hpp>
#include <seedbed/room/floor.hpp>
#include <seedbed/room/mason.hpp>
#include <seedbed/room/pieces.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace seedbed::room {

/// Cells along each side of a level.
inline constexpr int side_limit = 2048;

/// Adds the `seed` and `origin` of any struct to its field table.
template <class Owner>
void describe_site(auto field) {
    field(&Owner::seed, {.name = "seed", .help = "Makes every choice"});
    field(&Owner::origin, {.name = "origin",
                           .lo = -1e4,
                           .hi = 1e4,
                           .unit = "cells",
                           .help = "Where the north-west cell lies in the world"});
}

/// Where a grid lies in the world. Cell (x, y) spans `(origin + (x, y)) * cell_size` and one cell
/// more, in x and z.
struct Site {
    Seed seed{1};
    double cell_size = 0;
    Extent2 origin{};

    static void describe(auto field) {
        describe_site<Site>(field);
        describe_cell_size<Site>(field);
    }
};

} // namespace seedbed::room

SEEDBED_EXACT_BEGIN
namespace seedbed::room::detail {

/// `site` with its cell size settled.
inline Result<Site> settle(Site site, const Pieces& pieces) {
    const double wall = pieces.wall_length();
    site.cell_size = site.cell_size > 0 ? site.cell_size : wall / 2;
    if (site.cell_size < wall / 64 || site.cell_size > wall * 8) {
        return invalid_input("cell_size is ", site.cell_size, ", but must be from ", wall / 64,
                             " to ", wall * 8, " for walls ", wall, " long");
    }
    return site;
}

/// A place on the map, in cells from its north-west corner.
inline Point world_of(const Site& site, double x, double y) {
    return {(site.origin[0] + x) * site.cell_size, 0, (site.origin[1] + y) * site.cell_size};
}

inline Point middle_of(const Site& site, const Extent2& cell) {
    return world_of(site, cell[0] + 0.5, cell[1] + 0.5);
}

/// The grid inside a solid border, so that a caller's floor may reach its edge. Square (x, y) lies
/// between the middles of the four cells from (x, y) on, and has a floor if one of them is open.
class Plan {
public:
    Plan(View2<const Cell> cells, Scratch& scratch)
        : cells_(cells),
          bits_(scratch.grid<std::uint8_t>(Extent2{cells.width() + 4, cells.height() + 4})) {
        std::fill_n(bits_.data(), bits_.size(), std::uint8_t{0});
        for_each([&](const Extent2& cell) {
            if (cells.contains(cell) && cells[cell] != Cell::solid && cells[cell] != Cell::door) {
                at(cell) |= open_bit;
                for (int corner = 0; corner < 4; ++corner) {
                    at({cell[0] - corner % 2, cell[1] - corner / 2}) |= floor_bit;
                }
            }
        });
    }

    /// Every cell, the border too.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (int y = -1; y <= cells_.height(); ++y) {
            for (int x = -1; x <= cells_.width(); ++x) {
                visit(Extent2{x, y});
            }
        }
    }

    [[nodiscard]] bool door(const Extent2& cell) const {
        return cells_.contains(cell) && cells_[cell] == Cell::door;
    }

    [[nodiscard]] bool open(const Extent2& cell) const { return (at(cell) & open_bit) != 0; }

    /// Whether there is floor on the right of the way from a cell's middle toward `side`.
    [[nodiscard]] bool floor_right(const Extent2& cell, Side side) const {
        const int west = side == Side::south || side == Side::west ? 1 : 0;
        const int north = side == Side::north || side == Side::west ? 1 : 0;
        return (at({cell[0] - west, cell[1] - north}) & floor_bit) != 0;
    }

    [[nodiscard]] bool wall(const Extent2& cell, Side side) const {
        return !open(cell) && (floor_right(cell, side) || floor_right(cell, turned(side, -1))) &&
               !open(step(cell, side));
    }

    /// Whether walls end, bend or meet here, or the cell stands alone on the floor.
    [[nodiscard]] bool joint(const Extent2& cell) const {
        const auto floored = [&](Side side) { return floor_right(cell, side); };
        if (open(cell) || std::none_of(all_sides.begin(), all_sides.end(), floored)) {
            return false;
        }
        const bool across = wall(cell, Side::east);
        const bool down = wall(cell, Side::south);
        return across == down || across != wall(cell, Side::west) ||
               down != wall(cell, Side::north);
    }

    /// Whether a square wants a floor, and has none yet.
    [[nodiscard]] bool bare(const Extent2& square) const {
        return (at(square) & (floor_bit | tiled_bit)) == floor_bit;
    }

    void mark_tiled(const Rect& squares) const {
        for (int y = 0; y < squares.extent[1]; ++y) {
            for (int x = 0; x < squares.extent[0]; ++x) {
                at({squares.corner[0] + x, squares.corner[1] + y}) |= tiled_bit;
            }
        }
    }

    [[nodiscard]] int longest_side() const { return larger(cells_.width(), cells_.height()) + 1; }

private:
    static constexpr std::uint8_t open_bit = 1, floor_bit = 2, tiled_bit = 4;

    [[nodiscard]] std::uint8_t& at(const Extent2& cell) const {
        return bits_(cell[0] + 2, cell[1] + 2);
    }

    View2<const Cell> cells_;
    View2<std::uint8_t> bits_;
};

class GridMason {
public:
    GridMason(const Plan& plan, const Pieces& pieces, const Site& site, std::vector<Instances>& out,
              Scratch& scratch)
        : plan_(plan), site_(site), door_width_(pieces.door_width()),
          mason_(pieces, out, plan.longest_side() * site.cell_size, to_size(plan.longest_side()),
                 scratch),
          gaps_(scratch.take<Gap>(to_size(plan.longest_side()))),
          northern_trims_(scratch.take<double>(to_size(plan.longest_side() + 1))) {}

    /// Walls are laid when their second joint is reached, as only then are both trims known.
    /// `lone_room` names walls by their side instead of their place, so that they can move.
    void build(bool lone_room) {
        double western_trim = 0;
        const Seed joints = site_.seed.child("joints");
        plan_.for_each([&](const Extent2& cell) {
            if (!plan_.joint(cell)) {
                return;
            }
            const std::array<double, 4> trims = join(cell, joints);
            double& northern_trim = northern_trims_[to_size(cell[0] + 1)];
            lay(cell, Side::north, {northern_trim, trims[0]}, lone_room);
            lay(cell, Side::west, {western_trim, trims[3]}, lone_room);
            western_trim = trims[1];
            northern_trim = trims[2];
        });
    }

private:
    std::array<double, 4> join(const Extent2& cell, Seed joints) {
        std::array<Arm, 4> arms{};
        std::size_t count = 0;
        for (const Side side : all_sides) {
            if (plan_.wall(cell, side)) {
                const Extent2 way = step({}, side);
                arms[count++] = {{way[0], 0, way[1]},
                                 survey(cell, side).room(way[0] + way[1] > 0 ? 0 : 1)};
            }
        }
        // A door at the end of a wall stays open.
        if (!plan_.door(cell)) {
            mason_.join(middle_of(site_, cell), std::span(arms).first(count),
                        joints.at(site_.origin[0] + cell[0], site_.origin[1] + cell[1]));
        }
        std::array<double, 4> trims{};
        count = 0;
        for (const Side side : all_sides) {
            if (plan_.wall(cell, side)) {
                trims[static_cast<std::size_t>(side)] =
                    plan_.door(cell) ? site_.cell_size / 2 : arms[count++].trim;
            }
        }
        return trims;
    }

    /// The run from a joint to the next, always toward the east or the south. It lasts until the
    /// next call.
    Run survey(const Extent2& joint, Side side) {
        int cells = 1;
        while (!plan_.joint(step(joint, side, cells))) {
            ++cells;
        }
        const bool back = side == Side::north || side == Side::west;
        const Extent2 first = back ? step(joint, side, cells) : joint;
        const Side way = back ? opposite(side) : side;
        const auto station = [&](int i) {
            const Point at = middle_of(site_, step(first, way, i));
            return Station{at, (way == Side::east ? at.x : at.z) - site_.cell_size / 2};
        };
        ends_ = {station(0), station(cells)};
        std::size_t doors = 0;
        int before = 0;
        for (int i = 1; i < cells; ++i) {
            if (plan_.door(step(first, way, i))) {
                int next = i + 1;
                while (next < cells && !plan_.door(step(first, way, next))) {
                    ++next;
                }
                // A doorway narrows to stay clear of joints, and to leave other doors their half.
                const double room = smaller((i - before) * (before > 0 ? 0.5 : 1),
                                            (next - i) * (next < cells ? 0.5 : 1));
                const double half = smaller(door_width_ / 2, room * site_.cell_size);
                gaps_[doors++] = {station(i).distance - half, station(i).distance + half};
                before = i;
            }
        }
        return {.line = ends_,
                .doors = gaps_.first(doors),
                .seed = {},
                .faces_left = !plan_.open(step(step(first, way), turned(way, 1))) &&
                              !plan_.open(step(first, turned(way, 1)))};
    }

    void lay(const Extent2& end, Side back, const std::array<double, 2>& trims, bool lone_room) {
        if (plan_.wall(end, back)) {
            Run run = survey(end, back);
            const std::size_t axis = back == Side::north ? 0 : 1;
            const int line = lone_room ? int{run.faces_left} : site_.origin[axis] + end[axis];
            run.seed = walls_.at(axis, line);
            run.trims = trims;
            mason_.lay(run);
        }
    }

    const Plan& plan_;
    const Site& site_;
    Seed walls_ = site_.seed.child("walls");
    double door_width_;
    Mason mason_;
    std::array<Station, 2> ends_{};
    std::span<Gap> gaps_;
    /// For each column, what the last joint took of the wall that runs south from it.
    std::span<double> northern_trims_;
};

inline Result<> tile_squares(const Bin& bin, const Pool& pool, const Plan& plan,
                             const Rect& squares, const Site& site) {
    plan.mark_tiled(squares);
    return tile(bin, pool, middle_of(site, squares.corner),
                {squares.extent[0] * site.cell_size, squares.extent[1] * site.cell_size},
                site.seed.child("floors"));
}

/// Covers the bare squares with rectangles, each as wide and then as deep as it can be.
inline Result<> tile_the_rest(std::vector<Instances>& out, const Plan& plan, const Pieces& pieces,
                              const Site& site) {
    const Bin bin(pieces.floors, out);
    Result<> outcome;
    plan.for_each([&](const Extent2& corner) {
        if (!outcome || !plan.bare(corner)) {
            return;
        }
        const auto bare_width = [&](int row, int most) {
            int width = 0;
            while (width < most && plan.bare({corner[0] + width, corner[1] + row})) {
                ++width;
            }
            return width;
        };
        Extent2 extent = {bare_width(0, plan.longest_side()), 1};
        while (bare_width(extent[1], extent[0]) == extent[0]) {
            ++extent[1];
        }
        outcome = tile_squares(bin, pieces.floors, plan, {corner, extent}, site);
    });
    return outcome;
}

inline Result<> require_size(const Extent2& size, const Pieces& pieces, const Site& site) {
    if (larger(size[0], size[1]) > side_limit) {
        return limit_exceeded("size ", size, " is past the limit of ", side_limit, " cells a side");
    }
    const double area = static_cast<double>(cell_count(size)) * site.cell_size * site.cell_size;
    const Point tile =
        pieces.floors.empty() ? Point(site.cell_size) : pieces.floors.shapes[0].size();
    if (area / (tile.x * tile.z) > module_limit) {
        return limit_exceeded("size ", size, " takes more than the limit of ", module_limit,
                              " tiles");
    }
    return {};
}

} // namespace seedbed::room::detail

namespace seedbed::room {

/// Adds walls, doorways and floors for the caller's own cells. Every cell but a solid one or a door
/// counts as floor.
inline Result<> lay_cells(std::vector<Instances>& out, View2<const Cell> cells,
                          const Pieces& pieces, const Site& site = {},
                          Context& ctx = Context().self()) {
    SEEDBED_TRY(require_cells(cells, "the level"));
    SEEDBED_TRY(validate(site));
    const Result<Site> settled = detail::settle(site, pieces);
    SEEDBED_TRY(settled);
    SEEDBED_TRY(detail::require_size(cells.extent(), pieces, *settled));
    Scratch scratch(ctx);
    const detail::Plan plan(cells, scratch);
    detail::GridMason(plan, pieces, *settled, out, scratch).build(false);
    return detail::tile_the_rest(out, plan, pieces, *settled);
}

} // namespace seedbed::room
SEEDBED_EXACT_END
