// Chunks, aprons and caps.
#include "fields.hpp"
#include "oracle.hpp"
#include "support/contexts.hpp"

#include <seedbed/core/bounds.hpp>
#include <seedbed/surface.hpp>

#include <bit>

using sb::surface::make_mesh;

namespace {

/// The bits of each corner's position and normal.
using Facet = std::array<std::array<std::uint32_t, 3>, 6>;

void add_facets(std::multiset<Facet>& facets, const sb::Mesh& mesh) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        Facet facet;
        for (std::size_t k = 0; k < 6; ++k) {
            const auto& values = k < 3 ? mesh.positions : mesh.normals;
            facet[k] = std::bit_cast<Facet::value_type>(values[mesh.indices[i + k % 3]]);
        }
        facets.insert(facet);
    }
}

sb::Extent3 octant(int i, int side) {
    return {i % 2 * side, i / 2 % 2 * side, i / 4 * side};
}

} // namespace

TEST_CASE("eight sections with aprons give the whole's triangles, bit for bit") {
    for (const auto& field : {fields::sphere(35, 5.3), fields::gyroid({35, 35, 35}, 23)}) {
        std::multiset<Facet> whole;
        add_facets(whole, *make_mesh(field.view(),
                                     {.origin = {-16, -16, -16}, .cell_size = 0.3F, .apron = 1}));
        std::multiset<Facet> sections;
        for (int i = 0; i < 8; ++i) {
            const auto [x, y, z] = octant(i, 16);
            const auto section =
                make_mesh(field.view().part({x, y, z}, {19, 19, 19}),
                          {.origin = {x - 16, y - 16, z - 16}, .cell_size = 0.3F, .apron = 1});
            REQUIRE(section->triangle_count() > 0);
            add_facets(sections, *section);
        }
        CHECK((sections == whole));
    }
}

TEST_CASE("regions of one view give the whole's triangles, however thin they are") {
    const sb::Grid3<float> field = fields::white_noise({12, 12, 12}, 5, 3);
    std::multiset<Facet> whole;
    add_facets(whole, *make_mesh(field.view()));
    for (const int cut : {1, 4, 10}) {
        std::multiset<Facet> regions;
        for (int i = 0; i < 8; ++i) {
            const sb::surface::Region region = {octant(i, cut), octant(7 - i, cut)};
            add_facets(regions, *make_mesh(field.view(), {.region = region}));
        }
        CHECK((regions == whole));
    }
}

TEST_CASE("chunks that share only a layer match in position, and nearly in normal") {
    const sb::Grid3<float> field = fields::gyroid({65, 33, 33}, 64);
    const sb::Mesh left = *make_mesh(field.view().part({0, 0, 0}, {33, 33, 33}));
    const sb::Mesh right =
        *make_mesh(field.view().part({32, 0, 0}, {33, 33, 33}), {.origin = {32, 0, 0}});
    const auto border = [](const sb::Mesh& mesh) {
        std::map<std::array<float, 3>, sb::Vec3> normals;
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            if (mesh.positions[i].x == 32) {
                normals[oracle::key_of(mesh.positions[i])] = mesh.normals[i];
            }
        }
        return normals;
    };
    const auto from_right = border(right);
    REQUIRE(from_right.size() > 30);
    REQUIRE(border(left).size() == from_right.size());
    for (const auto& [position, normal] : border(left)) {
        REQUIRE(from_right.contains(position));
        REQUIRE(glm::distance(normal, from_right.at(position)) < 0.001F);
    }
}

TEST_CASE("a view with negative pitches is meshed as it reads") {
    const sb::Grid3<float> field = fields::white_noise({20, 7, 6}, 6, 50);
    const sb::View3<const float> flipped(&field(0, 6, 5), field.extent(), {-20, -140});
    const auto copy = fields::sampled(field.extent(), flipped);
    CHECK((*make_mesh(flipped) == *make_mesh(copy.view())));
}

TEST_CASE("caps close any field, inside its box") {
    for (int seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        const sb::Extent3 extent = {2 + seed % 9, 2 + seed % 4, 2 + seed % 5};
        const sb::Grid3<float> field = fields::white_noise(extent, sb::to_size(seed), 2);
        const sb::Mesh mesh =
            *make_mesh(field.view(), {.level = seed % 7 < 3 ? 0.0 : 1.5, .closed = true});
        REQUIRE(oracle::flaw(mesh) == "none");
        const sb::Bounds bounds = sb::bounds_of(mesh.positions);
        for (int axis = 0; axis < 3; ++axis) {
            REQUIRE(bounds.lo[axis] >= 0);
            REQUIRE(bounds.hi[axis] <= static_cast<float>(extent[sb::to_size(axis)] - 1));
        }
    }
    const sb::Grid3<float> slabs = fields::gyroid({70, 61, 45}, 40);
    const sb::Mesh mesh = *make_mesh(slabs.view(), {.apron = 1, .closed = true});
    CHECK(oracle::flaw(mesh) == "none");
    support::for_each_context([&](sb::Context& ctx) {
        CHECK((*make_mesh(slabs.view(), {.apron = 1, .closed = true}, ctx) == mesh));
    });
}

TEST_CASE("capped ground is a box with outward normals") {
    const auto ground = fields::sampled({7, 6, 5}, [](int, int y, int) { return y - 2.25; });
    const sb::Mesh mesh = *make_mesh(ground.view(), {.origin = {0, -9, 0}, .closed = true});
    CHECK(oracle::volume(mesh) == Approx(6 * 2.25 * 4));
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const sb::Vec3 at = mesh.positions[i];
        const sb::Vec3 outward = sb::Vec3(glm::equal(at, sb::Vec3(6, -6.75F, 4))) -
                                 sb::Vec3(glm::equal(at, sb::Vec3(0, -9, 0)));
        REQUIRE(glm::distance(mesh.normals[i], glm::normalize(outward)) < 1e-6F);
    }
    CHECK(oracle::volume(*make_mesh(ground.view(), {.level = 9, .closed = true})) == Approx(120));
    CHECK(make_mesh(ground.view(), {.level = -9, .closed = true})->positions.empty());
}
