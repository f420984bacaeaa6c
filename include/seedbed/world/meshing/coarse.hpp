// Triangulates a section with cells of 2, 4 or 8 voxels. A cell beside finer ones is a polyhedron
// whose faces and edges are cut as finely as any cell that shares them. Every face is contoured by
// the rule of `surface`, so the cells on its two sides agree, whatever their levels.
#pragma once

#include <seedbed/core/scratch.hpp>
#include <seedbed/simd.hpp>
#include <seedbed/surface/chosen_edges.hpp>
#include <seedbed/surface/tables.hpp>
#include <seedbed/world/meshing/samples.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace seedbed::world::detail {

/// A vertex amid a loop that no fan from one of its own vertices can span.
struct Hub {
    /// Its triangles follow each other, and each starts with it.
    std::uint32_t first_index;
    std::uint32_t triangles;
    std::array<std::uint8_t, 3> cell;
};

class CoarseContour {
public:
    /// Hub i is vertex `first_hub + i` in indices().
    static constexpr std::uint16_t first_hub = 0x8000;

    CoarseContour(const Samples& samples, const Levels& levels, Scratch& scratch)
        : size_(1 << levels[neighbor_index(0, 0, 0)]),
          edges_(scratch.take<surface::Edge>(most_edges)),
          indices_(scratch.take<std::uint16_t>(12 * most_edges)),
          hubs_(scratch.take<Hub>(most_edges)), links_(scratch.take<Link>(most_edges)),
          cuts_(scratch.take<std::uint16_t>(most_edges)),
          loop_(scratch.take<std::uint16_t>(most_edges)),
          numbers_(scratch.take<std::uint16_t>(3 * rows * side)) {
        read_signs(samples);
        find_steps(levels);
        for (int z = 0; z < section_size; z += size_) {
            for (int y = 0; y < section_size; y += size_) {
                contour_row(y, z);
            }
        }
    }

    /// Each vertex but the hubs lies on an edge between two adjacent samples, as at level 0.
    [[nodiscard]] std::span<const surface::Edge> edges() const { return edges_.first(edge_count_); }
    [[nodiscard]] std::span<const Hub> hubs() const { return hubs_.first(hub_count_); }
    [[nodiscard]] std::span<const std::uint16_t> indices() const {
        return indices_.first(index_count_);
    }

private:
    static constexpr std::size_t side = section_size + 1;
    static constexpr std::size_t rows = side * side;
    /// Those of level 1 inside, and those of level 0 on all six faces.
    static constexpr std::size_t most_edges = 3 * 8 * 9 * 9 + 6 * 2 * 16 * 17;
    /// Longer loops would make slivers.
    static constexpr std::size_t longest_fan = 6;

    /// The cut that leaves a vertex, within the present cell.
    struct Link {
        std::uint16_t to;
        /// A bit for the face that it crosses, or 0 once it is in a loop.
        std::uint8_t face;
    };

    static std::size_t row_of(const Extent3& at) { return to_size(at[1]) + side * to_size(at[2]); }

    static Extent3 corner(const Extent3& cell, unsigned number, int size) {
        const auto part = [&](unsigned axis) { return (number >> axis & 1U) != 0 ? size : 0; };
        return {cell[0] + part(0), cell[1] + part(1), cell[2] + part(2)};
    }

    [[nodiscard]] bool solid(const Extent3& at) const {
        return (signs_[row_of(at)] >> at[0] & 1U) != 0;
    }

    void read_signs(const Samples& samples) {
        for (int z = 0; z <= section_size; ++z) {
            for (int y = 0; y <= section_size; ++y) {
                const Density* row = samples.at(0, y, z);
                signs_[row_of({0, y, z})] =
                    static_cast<std::uint32_t>(simd::bits(simd::Lanes<Density, 16>::load(row))) |
                    (row[section_size] < 0 ? 1U << section_size : 0U);
            }
        }
    }

    /// A face of the section is shared by two sections, and an edge by four.
    void find_steps(const Levels& levels) {
        for (std::size_t i = 0; i < steps_.size(); ++i) {
            steps_[i] = 1 << levels[i];
        }
        for (const std::size_t pitch : {1U, 3U, 9U}) {
            for (std::size_t i = 0; i < steps_.size(); ++i) {
                steps_[i] = smaller(steps_[i], steps_[i - i / pitch % 3 * pitch + pitch]);
            }
        }
    }

    /// How finely the line or plane through `at` is cut. `across` has a bit for each axis that it
    /// does not run along.
    [[nodiscard]] int step_at(const Extent3& at, unsigned across) const {
        const auto border = [&](unsigned axis) {
            return (across >> axis & 1U) != 0 ? (at[axis] == section_size) - (at[axis] == 0) : 0;
        };
        return steps_[neighbor_index(border(0), border(1), border(2))];
    }

    /// Whether a cell has a face or an edge that is cut.
    [[nodiscard]] bool is_cut(const Extent3& cell) const {
        const auto border = [&](std::size_t axis) {
            return (cell[axis] + size_ == section_size) - (cell[axis] == 0);
        };
        const int dx = border(0);
        const int dy = border(1);
        const int dz = border(2);
        return smaller(
                   smaller(steps_[neighbor_index(dx, dy, 0)], steps_[neighbor_index(dx, 0, dz)]),
                   steps_[neighbor_index(0, dy, dz)]) < size_;
    }

    void contour_row(int y, int z) {
        std::uint32_t some = 0;
        std::uint32_t every = UINT32_MAX;
        for (int k = z; k <= z + size_; ++k) {
            for (int j = y; j <= y + size_; ++j) {
                some |= signs_[row_of({0, j, k})];
                every &= signs_[row_of({0, j, k})];
            }
        }
        const std::uint32_t span = (2U << size_) - 1;
        for (int x = 0; x < section_size && some >> x != 0; x += size_) {
            if ((some >> x & span) != 0 && (every >> x & span) != span) {
                is_cut({x, y, z}) ? contour_polyhedron({x, y, z}) : contour_cube({x, y, z});
            }
        }
    }

    /// The vertex on an edge with one solid end. Bisection finds a crossing of the samples, which
    /// a straight line between saturated ends would miss, and the same one for every cell.
    std::uint16_t vertex_on(Extent3 from, unsigned axis, int length) {
        const std::size_t line = axis * rows + row_of(from);
        std::uint16_t& number = numbers_[line * side + to_size(from[0])];
        if ((numbered_[line] >> from[0] & 1U) == 0) {
            numbered_[line] |= 1U << from[0];
            const bool starts_solid = solid(from);
            for (int half = length / 2; half > 0; half /= 2) {
                const Extent3 middle = corner(from, 1U << axis, half);
                from = corner(from, 1U << axis, solid(middle) == starts_solid ? half : 0);
            }
            number = static_cast<std::uint16_t>(edge_count_);
            edges_[edge_count_++] = {from, static_cast<int>(axis)};
        }
        return number;
    }

    void add_triangle(std::uint16_t a, std::uint16_t b, std::uint16_t c) {
        indices_[index_count_] = a;
        indices_[index_count_ + 1] = b;
        indices_[index_count_ + 2] = c;
        index_count_ += 3;
    }

    void contour_cube(const Extent3& cell) {
        unsigned corners = 0;
        SEEDBED_UNROLL
        for (unsigned number = 0; number < 8; ++number) {
            corners |= (solid(corner(cell, number, size_)) ? 1U : 0U) << number;
        }
        const surface::CubeCase& cube = surface::cube_cases<>[corners];
        std::array<std::uint16_t, 12> vertices{};
        for (unsigned left = cube.crossed; left != 0; left &= left - 1) {
            const auto edge = static_cast<unsigned>(std::countr_zero(left));
            vertices[edge] =
                vertex_on(corner(cell, surface::edge_corners[edge][0], size_), edge / 4, size_);
        }
        for (const auto& [a, b, c] : std::span(cube.triangles, cube.triangle_count)) {
            add_triangle(vertices[a], vertices[b], vertices[c]);
        }
    }

    void contour_polyhedron(const Extent3& cell) {
        cut_count_ = 0;
        for (unsigned face = 0; face < 6; ++face) {
            const unsigned normal = 1U << face / 2;
            const Extent3 low = corner(cell, face % 2 * normal, size_);
            const int step = step_at(low, normal);
            for (int v = 0; v < size_; v += step) {
                for (int u = 0; u < size_; u += step) {
                    const Extent3 at = corner(corner(low, 1U << (face / 2 + 1) % 3, u),
                                              1U << (face / 2 + 2) % 3, v);
                    contour_square(at, face, step);
                }
            }
        }
        for (const std::uint16_t start : cuts_.first(cut_count_)) {
            if (links_[start].face != 0) {
                close_loop(start, cell);
            }
        }
    }

    /// Walks round a part of a cell's face, and cuts off each run of solid samples by itself.
    void contour_square(const Extent3& low, unsigned face, int size) {
        const unsigned normal = 1U << face / 2;
        std::array<std::uint16_t, 4 * (1U << max_level) + 1> crossings;
        std::size_t count = 0;
        for (unsigned i = 0; i < 4; ++i) {
            const unsigned edge = surface::face_edges[face][i];
            const unsigned first = surface::edge_corners[edge][0];
            const unsigned along = 1U << edge / 4;
            const Extent3 start = corner(low, first & ~normal, size);
            const int step = step_at(start, ~along);
            const bool forward = first == surface::face_corners[face][i];
            for (int walked = 0; walked < size; walked += step) {
                const Extent3 from = corner(start, along, forward ? walked : size - step - walked);
                if (solid(from) != solid(corner(from, along, step))) {
                    crossings[count++] = vertex_on(from, edge / 4, step);
                }
            }
        }
        if (count == 0) {
            return;
        }
        crossings[count] = crossings[0];
        const bool starts_solid =
            solid(corner(low, surface::face_corners[face][0] & ~normal, size));
        for (std::size_t i = starts_solid ? 1 : 0; i < count; i += 2) {
            links_[crossings[i]] = {crossings[i + 1], static_cast<std::uint8_t>(1U << face)};
            cuts_[cut_count_++] = crossings[i];
        }
    }

    /// Follows the cuts from `start` back to it, and spans them. A loop of two is only a seam.
    void close_loop(std::uint16_t start, const Extent3& cell) {
        std::size_t size = 0;
        unsigned once = 0;
        unsigned twice = 0;
        for (std::uint16_t at = start; size == 0 || at != start; at = links_[at].to) {
            twice |= once & links_[at].face;
            once |= links_[at].face;
            loop_[size++] = at;
        }
        // As in `surface`, no diagonal may lie in a face, where the next cell could repeat it.
        std::size_t apex = size <= longest_fan ? 0 : size;
        while (size > 3 && apex < size && (faces_at(loop_[apex], cell) & twice) != 0) {
            ++apex;
        }
        if (apex < size) {
            for (std::size_t i = apex + 1; i + 1 < apex + size; ++i) {
                add_triangle(loop_[apex], loop_[i % size], loop_[(i + 1) % size]);
            }
        } else {
            const auto hub = static_cast<std::uint16_t>(first_hub + hub_count_);
            const auto narrow = [&](std::size_t axis) {
                return static_cast<std::uint8_t>(cell[axis]);
            };
            hubs_[hub_count_++] = {static_cast<std::uint32_t>(index_count_),
                                   static_cast<std::uint32_t>(size),
                                   {narrow(0), narrow(1), narrow(2)}};
            for (const std::uint16_t at : loop_.first(size)) {
                add_triangle(hub, at, links_[at].to);
            }
        }
        for (const std::uint16_t at : loop_.first(size)) {
            links_[at].face = 0;
        }
    }

    /// A bit for each face of the cell that holds the vertex.
    [[nodiscard]] unsigned faces_at(std::uint16_t vertex, const Extent3& cell) const {
        const surface::Edge& edge = edges_[vertex];
        unsigned faces = 0;
        for (unsigned axis = 0; axis < 3; ++axis) {
            const int inside = edge.start[axis] - cell[axis];
            if (axis != to_size(edge.axis) && (inside == 0 || inside == size_)) {
                faces |= (inside == 0 ? 1U : 2U) << 2 * axis;
            }
        }
        return faces;
    }

    int size_;
    /// By neighbor_index, the size of the finest cells that share that face or edge.
    std::array<int, 27> steps_;
    std::array<std::uint32_t, rows> signs_;
    /// A bit for each entry of `numbers_` that is set.
    std::array<std::uint32_t, 3 * rows> numbered_{};
    std::span<surface::Edge> edges_;
    std::span<std::uint16_t> indices_;
    std::span<Hub> hubs_;
    std::span<Link> links_;
    std::span<std::uint16_t> cuts_;
    std::span<std::uint16_t> loop_;
    std::span<std::uint16_t> numbers_;
    std::size_t edge_count_ = 0;
    std::size_t index_count_ = 0;
    std::size_t hub_count_ = 0;
    std::size_t cut_count_ = 0;
};

} // namespace seedbed::world::detail
