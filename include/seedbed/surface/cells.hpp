// The second stage of marching cubes: lists the cells that the surface passes, and counts their
// vertices and triangles, so that each slab knows its place in the mesh before any is written.
#pragma once

#include <seedbed/core/scratch.hpp>
#include <seedbed/simd.hpp>
#include <seedbed/surface/signs.hpp>
#include <seedbed/surface/tables.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace seedbed::surface::detail {

/// A cell with both solid and air corners. It owns the vertices on the three edges from its first
/// corner. A ghost starts on the region's last sample along some axis, and has no triangles.
struct Cell {
    static constexpr unsigned ghost_bit = 8;
    static constexpr unsigned place_shift = 9;

    std::uint32_t bits;

    [[nodiscard]] SEEDBED_INLINE unsigned solid() const { return bits & 0xFFU; }
    /// 1 or 0.
    [[nodiscard]] SEEDBED_INLINE unsigned ghost() const { return bits >> ghost_bit & 1U; }
    /// The number of the first corner's bit in its slab.
    [[nodiscard]] SEEDBED_INLINE std::uint32_t place() const { return bits >> place_shift; }
    /// 1 if it owns a vertex along `axis`, or else 0.
    [[nodiscard]] SEEDBED_INLINE unsigned owns(unsigned axis) const {
        return (bits ^ bits >> (1U << axis)) & 1U;
    }
};

/// The vertices on edges along x, y and z, then the triangles.
using Counts = std::array<std::uint32_t, 4>;

/// A table row: what a cell adds to the Counts, then what a ghost adds.
template <class Unused>
struct Tally {
    static constexpr std::array<Counts, 2> from(const CubeCase& cube) {
        const unsigned crossed = cube.crossed;
        return {{{crossed & 1U, crossed >> 4U & 1U, crossed >> 8U & 1U, cube.triangle_count},
                 {crossed & 1U, crossed >> 4U & 1U, crossed >> 8U & 1U, 0}}};
    }
};

struct Slice {
    std::size_t first_cell;
    std::size_t first_index;
    /// For each axis of edge.
    std::array<std::uint32_t, 3> first_vertex;
    Counts counts;
    /// The part of `counts` that lies at y = 0.
    Counts first_row;
};

struct MeshSize {
    std::size_t vertices = 0;
    std::size_t indices = 0;
};

class Cells {
public:
    Signs signs;
    /// One more than there are, to mark the end.
    std::span<Slice> slices;
    std::span<Cell> list;

    Cells(const Axes& axes, Scratch& scratch)
        : signs(axes, scratch), slices(scratch.take<Slice>(to_size(signs.depth) + 1)),
          corners_(mark(scratch, signs.width, signs.height)),
          whole_(mark(scratch, signs.width - 1, signs.height - 1)) {}

    [[nodiscard]] SEEDBED_INLINE std::span<const Cell> between(int first_z, int end_z) const {
        const std::size_t first = slices[to_size(first_z)].first_cell;
        return {list.data() + first, slices[to_size(end_z)].first_cell - first};
    }

    /// Leaves the number of cells in the next slice's `first_cell`, for `make_room`.
    SEEDBED_INLINE void count(int z) const {
        std::size_t found = 0;
        for_each_word(z, [&](int, std::uint64_t mixed, const Rows&)
                             SEEDBED_INLINE_LAMBDA { found += to_size(std::popcount(mixed)); });
        slices[to_size(z) + 1].first_cell = found;
    }

    void make_room(Scratch& scratch) {
        slices[0].first_cell = 0;
        for (std::size_t z = 1; z < slices.size(); ++z) {
            slices[z].first_cell += slices[z - 1].first_cell;
        }
        list = scratch.take<Cell>(slices.back().first_cell);
    }

    template <class Unused>
    SEEDBED_INLINE void fill(int z, int z_in_slab) const {
        Slice& slice = slices[to_size(z)];
        Cell* const first = list.data() + slice.first_cell;
        Cell* out = first;
        const std::uint8_t* const whole = whole_;
        const std::uint64_t has_cells = z + 1 < signs.depth ? UINT64_MAX : 0;
        const auto start = static_cast<std::uint32_t>(z_in_slab * signs.slice_bytes * 8);
        for_each_word(z, [&](int byte, std::uint64_t mixed,
                             const Rows& rows) SEEDBED_INLINE_LAMBDA {
            const std::uint64_t ghosts = ~(load_word(whole + byte) & has_cells);
            for (; mixed != 0; mixed &= mixed - 1) {
                const auto x = static_cast<unsigned>(std::countr_zero(mixed));
                const std::uint64_t solid = (rows[0] >> x & 3U) + (rows[1] >> x & 3U) * 4 +
                                            ((rows[2] >> x & 3U) + (rows[3] >> x & 3U) * 4) * 16;
                const std::uint32_t place = start + static_cast<unsigned>(byte) * 8 + x;
                *out++ = {
                    static_cast<std::uint32_t>(solid + ((ghosts >> x & 1U) << Cell::ghost_bit)) +
                    (place << Cell::place_shift)};
            }
        });

        simd::Uints<4> sum{};
        const Cell* cell = first;
        const auto add = [&]() SEEDBED_INLINE_LAMBDA {
            sum +=
                simd::Uints<4>::load(table_of<Tally<Unused>>[cell->solid()][cell->ghost()].data());
        };
        const std::uint32_t second_row = start + static_cast<unsigned>(signs.row_bytes) * 8;
        for (; cell != out && cell->place() < second_row; ++cell) {
            add();
        }
        sum.store(slice.first_row.data());
        for (; cell != out; ++cell) {
            add();
        }
        sum.store(slice.counts.data());
    }

    /// Within a slab, the vertices on x edges come first, then those on y edges, then z.
    [[nodiscard]] MeshSize number() const {
        MeshSize size;
        for (std::size_t slab = 0; slab < signs.slab_count(); ++slab) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                for (int z = signs.slab_start(slab); z < signs.slab_start(slab + 1); ++z) {
                    Slice& slice = slices[to_size(z)];
                    slice.first_vertex[axis] = static_cast<std::uint32_t>(size.vertices);
                    size.vertices += slice.counts[axis];
                }
            }
        }
        for (Slice& slice : slices.first(slices.size() - 1)) {
            slice.first_index = size.indices;
            size.indices += std::size_t{3} * slice.counts[3];
        }
        slices.back().first_index = size.indices;
        return size;
    }

private:
    /// The signs at (y, z), (y + 1, z), (y, z + 1) and (y + 1, z + 1).
    using Rows = std::array<std::uint64_t, 4>;

    /// Calls `visit(byte, mixed, rows)` for each 56 cells, which leaves a byte for their far
    /// corners.
    template <class Visit>
    SEEDBED_INLINE void for_each_word(int z, const Visit& visit) const {
        const std::uint8_t* const here = signs.slice(z);
        const std::uint8_t* const next = signs.slice(z + 1);
        const std::uint8_t* const corners = corners_;
        const int row = signs.row_bytes;
        const int end = row * signs.height;
        for (int byte = 0; byte < end; byte += 7) {
            const Rows rows = {load_word(here + byte), load_word(here + byte + row),
                               load_word(next + byte), load_word(next + byte + row)};
            const std::uint64_t some = rows[0] | rows[1] | rows[2] | rows[3];
            const std::uint64_t every = rows[0] & rows[1] & rows[2] & rows[3];
            const std::uint64_t mixed = (some | some >> 1U) & ~(every & every >> 1U);
            visit(byte, mixed & load_word(corners + byte) & UINT64_MAX >> 8U, rows);
        }
    }

    /// A slice with the bits set where x < width and y < height.
    const std::uint8_t* mark(Scratch& scratch, int width, int height) const {
        std::uint8_t* const bytes = scratch.take<std::uint8_t>(to_size(signs.slice_bytes)).data();
        const int row = signs.row_bytes;
        const auto marked = to_size(row * height);
        std::memset(bytes, 0xFF, marked);
        std::memset(bytes + marked, 0, to_size(signs.slice_bytes) - marked);
        for (int y = 0; y < height; ++y) {
            bytes[y * row + row - 1] = 0;
            bytes[y * row + width / 8] = static_cast<std::uint8_t>((1 << width % 8) - 1);
        }
        return bytes;
    }

    /// Where a cell or a ghost starts, and where a cell does.
    const std::uint8_t* corners_;
    const std::uint8_t* whole_;
};

} // namespace seedbed::surface::detail
