// Turns rectangles of faces into vertices and triangles, shaded by their ambient occlusion.
#pragma once

#include <seedbed/core/vector.hpp>
#include <seedbed/world/meshing/greedy.hpp>
#include <seedbed/world/meshing/options.hpp>
#include <seedbed/world/services.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

SEEDBED_EXACT_BEGIN
namespace seedbed::world::detail {

class QuadWriter {
public:
    /// In a smooth world, blocks sink by half a voxel and carry no occlusion.
    QuadWriter(SectionMesh& out, const Looks& looks, const MeshOptions& options, bool smooth)
        : out_(out), looks_(looks), options_(options), smooth_(smooth) {
        for (std::size_t dark = 0; dark < light_.size(); ++dark) {
            light_[dark] = 1 - options.occlusion * static_cast<float>(dark) / 3;
        }
    }

    /// Keeps the first `vertices` and `indices` of the mesh, and replaces the rest.
    void write(std::span<const Quad> quads, std::size_t vertices, std::size_t indices) {
        vertex_ = vertices;
        index_ = indices;
        out_.translucent_triangles = 0;
        for (const Quad& quad : quads) {
            const std::size_t rim = is_laced(quad) ? 2 * to_size(quad.width + quad.height) : 4;
            const std::size_t triangles = rim - 2;
            vertices += rim;
            indices += 3 * triangles;
            out_.translucent_triangles +=
                looks_.form(quad.type) == Form::translucent ? triangles : 0;
        }
        out_.mesh.positions.resize(vertices);
        out_.mesh.normals.resize(vertices);
        out_.mesh.colors.resize(options_.colors ? vertices : 0);
        out_.materials.resize(vertices);
        out_.occlusion.resize(smooth_ ? 0 : vertices);
        out_.mesh.indices.resize(indices);
        for (const Quad& quad : quads) {
            is_laced(quad) ? write_laced(quad) : write_pair(quad);
        }
    }

private:
    /// What the vertices of one side have in common.
    struct Frame {
        /// From a Quad's `at` to its first corner.
        std::array<float, 3> shift;
        std::array<float, 3> u;
        std::array<float, 3> v;
        std::array<float, 3> normal;
        /// Whether turning from u to v is clockwise, seen from the front.
        bool clockwise;
    };

    static constexpr auto frames = [] {
        std::array<Frame, 6> table{};
        for (std::size_t side = 0; side < table.size(); ++side) {
            const bool high = side % 2 == 1;
            table[side].shift = {-1, -1, -1};
            table[side].shift[side / 2] = high ? 0 : -1;
            table[side].u[u_axis[side / 2]] = 1;
            table[side].v[v_axis[side / 2]] = 1;
            table[side].normal[side / 2] = high ? 1 : -1;
            table[side].clockwise = high == (side / 2 == 1);
        }
        return table;
    }();

    static unsigned darkness(const Quad& quad, unsigned corner) {
        return unsigned{quad.occlusion} >> 2 * corner & 3U;
    }

    [[nodiscard]] bool is_laced(const Quad& quad) const {
        return !options_.t_junctions && quad.width * quad.height > 1;
    }

    [[nodiscard]] bool reversed(const Quad& quad) const {
        return frames[quad.side].clockwise != (options_.winding == Winding::clockwise);
    }

    [[nodiscard]] Vec3 point(const Quad& quad, float u, float v) const {
        const Frame& frame = frames[quad.side];
        const auto along = [&](std::size_t axis) {
            return static_cast<float>(quad.at[axis]) + frame.shift[axis] + u * frame.u[axis] +
                   v * frame.v[axis];
        };
        return {along(0), along(1) - (smooth_ ? 0.5F : 0.0F), along(2)};
    }

    SEEDBED_INLINE void add_vertex(const Quad& quad, float u, float v, unsigned dark) {
        const std::size_t i = vertex_++;
        const auto& [x, y, z] = frames[quad.side].normal;
        out_.mesh.positions[i] = point(quad, u, v);
        out_.mesh.normals[i] = {x, y, z};
        out_.materials[i] = quad.type;
        if (options_.colors) {
            const Color color = looks_.colors()[quad.type];
            const float light = light_[dark];
            out_.mesh.colors[i] = {color.r * light, color.g * light, color.b * light, color.a};
        }
        if (!smooth_) {
            out_.occlusion[i] = static_cast<std::uint8_t>(dark);
        }
    }

    SEEDBED_INLINE void add_triangle(std::size_t a, std::size_t b, std::size_t c, bool reverse) {
        std::uint32_t* const to = &out_.mesh.indices[index_];
        to[0] = static_cast<std::uint32_t>(a);
        to[reverse ? 2 : 1] = static_cast<std::uint32_t>(b);
        to[reverse ? 1 : 2] = static_cast<std::uint32_t>(c);
        index_ += 3;
    }

    /// The diagonal joins the lighter pair of corners, so shading does not depend on direction.
    void write_pair(const Quad& quad) {
        const std::size_t first = vertex_;
        SEEDBED_UNROLL
        for (unsigned corner = 0; corner < 4; ++corner) {
            add_vertex(quad, static_cast<float>(corner % 2 * quad.width),
                       static_cast<float>(corner / 2 * quad.height), darkness(quad, corner));
        }
        const bool flip =
            darkness(quad, 0) + darkness(quad, 3) > darkness(quad, 1) + darkness(quad, 2);
        add_triangle(first, first + 1, first + (flip ? 2 : 3), reversed(quad));
        add_triangle(first + 3, first + 2, first + (flip ? 1 : 0), reversed(quad));
    }

    /// A vertex at every step of the rim meets whatever corner a neighbour has there. The rim's two
    /// halves, from corner (0, 0) by way of (1, 0) and of (0, 1), are laced together.
    void write_laced(const Quad& quad) {
        const int width = quad.width;
        const int height = quad.height;
        const auto add = [&](int u, int v) {
            add_vertex(quad, static_cast<float>(u), static_cast<float>(v),
                       darkness(quad, (u == width ? 1U : 0U) + (v == height ? 2U : 0U)));
            return vertex_ - 1;
        };
        std::size_t right = add(0, 0);
        std::size_t left = right;
        for (int i = 1; i < width + height; ++i) {
            const std::size_t next_right = add(smaller(i, width), larger(i - width, 0));
            const std::size_t next_left = add(larger(i - height, 0), smaller(i, height));
            if (i > 1) {
                add_triangle(left, right, next_right, reversed(quad));
            }
            add_triangle(left, next_right, next_left, reversed(quad));
            right = next_right;
            left = next_left;
        }
        add_triangle(left, right, add(width, height), reversed(quad));
    }

    SectionMesh& out_;
    const Looks& looks_;
    MeshOptions options_;
    bool smooth_;
    std::array<float, 4> light_{};
    std::size_t vertex_ = 0;
    std::size_t index_ = 0;
};

} // namespace seedbed::world::detail
SEEDBED_EXACT_END
