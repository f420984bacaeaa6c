// Marching cubes written plainly, in double precision, and measures of a mesh's soundness.
#pragma once

#include "support/catch.hpp"

#include <seedbed/surface.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>
#include <vector>

namespace oracle {

/// The sample that an edge starts on, then its axis.
using Edge = std::array<int, 4>;
using Triangle = std::array<Edge, 3>;

inline std::vector<Triangle> triangles(const sb::Grid3<float>& field, float level) {
    std::vector<Triangle> all;
    for (int z = 0; z + 1 < field.depth(); ++z) {
        for (int y = 0; y + 1 < field.height(); ++y) {
            for (int x = 0; x + 1 < field.width(); ++x) {
                std::size_t solid = 0;
                for (int c = 0; c < 8; ++c) {
                    solid |= field(x + c % 2, y + c / 2 % 2, z + c / 4) < level ? 1U << c : 0;
                }
                const auto edge = [&](int e) {
                    const int c = sb::surface::edge_corners[e][0];
                    return Edge{x + c % 2, y + c / 2 % 2, z + c / 4, e / 4};
                };
                const sb::surface::CubeCase& cube = sb::surface::cube_cases<>[solid];
                for (int t = 0; t < cube.triangle_count; ++t) {
                    const auto& [a, b, c] = cube.triangles[t];
                    all.push_back({edge(a), edge(b), edge(c)});
                }
            }
        }
    }
    return all;
}

inline glm::dvec3 gradient(const sb::Grid3<float>& field, const sb::Extent3& at) {
    glm::dvec3 out;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto f = [&](int step) {
            sb::Extent3 moved = at;
            moved[axis] += step;
            return double{field.view()[moved]};
        };
        double& slope = out[static_cast<int>(axis)];
        const int side = field.extent()[axis];
        const int inward = at[axis] == 0 ? 1 : -1;
        if (at[axis] > 0 && at[axis] < side - 1) {
            slope = (f(1) - f(-1)) / 2;
        } else if (side == 2) {
            slope = inward * (f(inward) - f(0));
        } else {
            slope = inward * (-3 * f(0) + 4 * f(inward) - f(2 * inward)) / 2;
        }
    }
    return out;
}

struct Vertex {
    glm::dvec3 position;
    glm::dvec3 normal;
};

inline Vertex vertex(const sb::Grid3<float>& field, float level, const Edge& edge) {
    const int axis = edge[3];
    const sb::Extent3 from = {edge[0], edge[1], edge[2]};
    sb::Extent3 to = from;
    ++to[sb::to_size(axis)];
    const double rise = double{field.view()[to]} - field.view()[from];
    const double t = (double{level} - field.view()[from]) / rise;
    Vertex out = {{from[0], from[1], from[2]},
                  gradient(field, from) * (1 - t) + gradient(field, to) * t};
    out.position[axis] += std::clamp(t, 1.0 / 1024, 1023.0 / 1024);
    if (out.normal[axis] * rise <= 0) {
        out.normal[axis] = rise;
    }
    out.normal = glm::normalize(out.normal);
    return out;
}

/// The edge that a vertex lies on, in a mesh with cells of size 1.
inline Edge edge_under(const sb::Vec3& position) {
    const sb::Vec3 whole = glm::floor(position);
    const int axis = whole.x != position.x ? 0 : (whole.y != position.y ? 1 : 2);
    return {static_cast<int>(whole.x), static_cast<int>(whole.y), static_cast<int>(whole.z), axis};
}

inline std::array<float, 3> key_of(const sb::Vec3& v) {
    return {v.x, v.y, v.z};
}

/// The first way in which a mesh is not a closed, consistently wound manifold, or "none".
inline std::string flaw(const sb::Mesh& mesh) {
    if (const auto valid = sb::validate(mesh); !valid) {
        return valid.error().message;
    }
    std::set<std::array<float, 3>> positions;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        if (!positions.insert(key_of(mesh.positions[i])).second) {
            return "two vertices coincide";
        }
        if (std::abs(glm::length(mesh.normals[i]) - 1) > 1e-6F) {
            return "a normal is not of unit length";
        }
    }
    // Around each vertex, each neighbour leads to the next.
    std::vector<std::map<std::uint32_t, std::uint32_t>> fans(mesh.positions.size());
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const auto corner = [&](std::size_t k) { return mesh.indices[i / 3 * 3 + (i + k) % 3]; };
        if (!fans[corner(0)].emplace(corner(1), corner(2)).second) {
            return "an edge is used twice in one direction";
        }
        const auto side = [&](std::size_t k) {
            return mesh.positions[corner(k)] - mesh.positions[corner(0)];
        };
        if (sb::math::cross(side(1), side(2)) == sb::Vec3(0)) {
            return "a triangle has no area";
        }
    }
    for (auto& fan : fans) {
        if (fan.empty()) {
            return "a vertex is unused";
        }
        const std::uint32_t first = fan.begin()->first;
        std::uint32_t at = first;
        while (const auto step = fan.extract(at)) {
            at = step.mapped();
        }
        if (at != first || !fan.empty()) {
            return at != first ? "an edge is used only once" : "two fans meet at a vertex";
        }
    }
    return "none";
}

/// V - E + F of a closed mesh.
inline int euler_characteristic(const sb::Mesh& mesh) {
    return static_cast<int>(mesh.positions.size()) - static_cast<int>(mesh.triangle_count() / 2);
}

/// Positive if the triangles are counter-clockwise from outside.
inline double volume(const sb::Mesh& mesh) {
    double sum = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto at = [&](std::size_t k) {
            return glm::dvec3(mesh.positions[mesh.indices[i + k]] - mesh.positions[0]);
        };
        sum += glm::dot(at(0), glm::cross(at(1), at(2))) / 6;
    }
    return sum;
}

} // namespace oracle
