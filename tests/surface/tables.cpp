// Derives the tables again from the geometry of a cube, with none of the library's own lists.
#include "support/catch.hpp"

#include <seedbed/surface.hpp>

#include <glm/geometric.hpp>

#include <set>
#include <utility>

namespace {

using Cut = std::pair<int, int>;

glm::dvec3 corner_point(int corner) {
    return {corner % 2, corner / 2 % 2, corner / 4};
}

/// The edges along each axis in turn, in the order of their first corners.
std::pair<int, int> ends_of(int edge) {
    const int step = 1 << edge / 4;
    const int first = edge % 4 / step * 2 * step + edge % 4 % step;
    return {first, first + step};
}

glm::dvec3 midpoint(int edge) {
    return (corner_point(ends_of(edge).first) + corner_point(ends_of(edge).second)) / 2.0;
}

/// The outward normal of the face that holds both edges, or zero.
glm::dvec3 common_face(int a, int b) {
    glm::dvec3 normal(0);
    for (int axis = 0; axis < 3; ++axis) {
        if (midpoint(a)[axis] == midpoint(b)[axis]) {
            normal[axis] = 2 * midpoint(a)[axis] - 1;
        }
    }
    return normal;
}

/// -1 unless the edge has exactly one.
int solid_end(int solid, int edge) {
    const auto [a, b] = ends_of(edge);
    return ((solid >> a ^ solid >> b) & 1) == 0 ? -1 : ((solid >> a & 1) != 0 ? a : b);
}

/// A face with two crossed edges joins them. One with four joins those that share a solid corner.
/// Seen from outside the cube, the solid is on a cut's right.
std::set<Cut> cuts_by_the_rule(int solid) {
    std::set<Cut> cuts;
    for (int a = 0; a < 12; ++a) {
        for (int b = 0; b < 12; ++b) {
            const glm::dvec3 face = common_face(a, b);
            if (a == b || face == glm::dvec3(0) || solid_end(solid, a) < 0 ||
                solid_end(solid, b) < 0) {
                continue;
            }
            int crossed = 0;
            for (int edge = 0; edge < 12; ++edge) {
                const bool on_face = glm::dot(midpoint(edge) - midpoint(a), face) == 0;
                crossed += on_face && solid_end(solid, edge) >= 0 ? 1 : 0;
            }
            const glm::dvec3 right = glm::cross(midpoint(b) - midpoint(a), face);
            if ((crossed == 2 || solid_end(solid, a) == solid_end(solid, b)) &&
                glm::dot(right, corner_point(solid_end(solid, a)) - midpoint(a)) > 0) {
                cuts.emplace(a, b);
            }
        }
    }
    return cuts;
}

int loop_count(std::set<Cut> cuts) {
    int loops = 0;
    for (; !cuts.empty(); ++loops) {
        for (auto cut = cuts.begin(); cut != cuts.end();) {
            const int to = cuts.extract(cut).value().second;
            cut = cuts.lower_bound({to, 0});
            cut = cut != cuts.end() && cut->first == to ? cut : cuts.end();
        }
    }
    return loops;
}

static_assert(sb::surface::cube_cases<>[0].triangle_count == 0);
static_assert(sb::surface::cube_cases<>[1].crossed == 0b0001'0001'0001);

} // namespace

TEST_CASE("corners, edges and faces describe a cube") {
    for (int edge = 0; edge < 12; ++edge) {
        const auto& [a, b] = sb::surface::edge_corners[edge];
        CHECK(std::pair<int, int>(a, b) == ends_of(edge));
    }
    for (int face = 0; face < 6; ++face) {
        glm::dvec3 outward(0);
        outward[face / 2] = face % 2 * 2 - 1;
        const auto at = [&](int i) { return corner_point(sb::surface::face_corners[face][i % 4]); };
        for (int i = 0; i < 4; ++i) {
            CHECK(at(i)[face / 2] == face % 2);
            CHECK(glm::cross(at(i + 1) - at(i), at(i + 2) - at(i + 1)) == outward);
            CHECK(midpoint(sb::surface::face_edges[face][i]) == (at(i) + at(i + 1)) / 2.0);
        }
    }
}

TEST_CASE("each case fills the rule's loops with discs, and has no diagonal in a face") {
    for (int solid = 0; solid < 256; ++solid) {
        CAPTURE(solid);
        const auto& cube = sb::surface::cube_cases<>[sb::to_size(solid)];
        const auto& mirrored = sb::surface::cube_cases<sb::Winding::clockwise>[sb::to_size(solid)];
        std::set<Cut> sides;
        for (int t = 0; t < cube.triangle_count; ++t) {
            for (int k = 0; k < 3; ++k) {
                REQUIRE(sides.emplace(cube.triangles[t][k], cube.triangles[t][(k + 1) % 3]).second);
                REQUIRE(mirrored.triangles[t][k] == cube.triangles[t][(3 - k) % 3]);
            }
        }
        std::set<Cut> outline;
        for (const auto& [a, b] : sides) {
            if (sides.contains({b, a})) {
                REQUIRE(common_face(a, b) == glm::dvec3(0));
            } else {
                outline.emplace(a, b);
            }
        }
        const std::set<Cut> cuts = cuts_by_the_rule(solid);
        REQUIRE(outline == cuts);
        REQUIRE(cube.triangle_count == static_cast<int>(cuts.size()) - 2 * loop_count(cuts));
        for (int edge = 0; edge < 12; ++edge) {
            REQUIRE(((cube.crossed >> edge & 1) != 0) == (solid_end(solid, edge) >= 0));
        }
    }
}
