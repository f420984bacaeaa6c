// The meshes themselves: against the oracle, and sound on awkward fields.
#include "fields.hpp"
#include "oracle.hpp"
#include "support/allocations.hpp"
#include "support/contexts.hpp"

#include <seedbed/surface.hpp>

#include <cfloat>

using sb::surface::make_mesh;

namespace {

void require_oracle_mesh(const sb::Grid3<float>& field, float level) {
    CAPTURE(field.extent());
    const sb::Mesh mesh = *make_mesh(field.view(), {.level = level});
    std::vector<oracle::Edge> edges;
    double position_error = 0;
    double normal_error = 0;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        edges.push_back(oracle::edge_under(mesh.positions[i]));
        const auto [position, normal] = oracle::vertex(field, level, edges.back());
        position_error =
            std::max(position_error, glm::distance(position, glm::dvec3(mesh.positions[i])));
        normal_error = std::max(normal_error, glm::distance(normal, glm::dvec3(mesh.normals[i])));
    }
    REQUIRE(position_error < 2e-5);
    REQUIRE(normal_error < 1e-4);
    std::vector<oracle::Triangle> triangles(mesh.triangle_count());
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        triangles[i / 3][i % 3] = edges.at(mesh.indices[i]);
    }
    REQUIRE((triangles == oracle::triangles(field, level)));
    REQUIRE(std::set(edges.begin(), edges.end()).size() == edges.size());

    support::for_each_context([&](sb::Context& ctx) {
        REQUIRE((*make_mesh(field.view(), {.level = level}, ctx) == mesh));
    });
}

} // namespace

TEST_CASE("meshes equal the oracle's at every width, for every length of row") {
    for (int width = 2; width <= 131; width += width < 68 || width > 124 ? 1 : 7) {
        require_oracle_mesh(
            fields::white_noise({width, 2 + width % 5, 2 + width % 3}, sb::to_size(width), 9999),
            0.5F);
    }
}

TEST_CASE("meshes of several slabs equal the oracle's") {
    require_oracle_mesh(fields::gyroid({70, 61, 45}, 40), 0.25F);
    require_oracle_mesh(fields::gyroid({280, 250, 4}, 90), 0);
    require_oracle_mesh(fields::gyroid({3, 400, 41}, 30), 0);
    require_oracle_mesh(fields::sphere(64, 6.3), 0);
}

TEST_CASE("a sphere has its volume, faces outward and has radial normals") {
    const sb::Grid3<float> field = fields::sphere(33, 14);
    const sb::Mesh mesh = *make_mesh(field.view(), {.origin = {-16, -16, -16}, .cell_size = 0.5F});
    CHECK(oracle::flaw(mesh) == "none");
    CHECK(oracle::euler_characteristic(mesh) == 2);
    CHECK(oracle::volume(mesh) == Approx(4 * sb::math::pi / 3 * 343).epsilon(0.005));
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        REQUIRE(glm::length(mesh.positions[i]) == Approx(7).margin(0.006));
        REQUIRE(glm::distance(mesh.normals[i], mesh.positions[i] / 7.0F) < 0.003F);
    }
}

TEST_CASE("clockwise winding only swaps two corners of each triangle") {
    const sb::Grid3<float> field = fields::white_noise({9, 8, 7}, 1, 5);
    sb::Mesh swapped = *make_mesh(field.view(), {.closed = true});
    for (std::size_t i = 0; i < swapped.indices.size(); i += 3) {
        std::swap(swapped.indices[i + 1], swapped.indices[i + 2]);
    }
    CHECK(
        (*make_mesh(field.view(), {.closed = true, .winding = sb::Winding::clockwise}) == swapped));
}

TEST_CASE("samples exactly on the level give a sound sphere") {
    const auto ball = [](int less) {
        return fields::sampled({7, 7, 7}, [&](int x, int y, int z) {
            return (x - 3) * (x - 3) + (y - 3) * (y - 3) + (z - 3) * (z - 3) - less;
        });
    };
    const sb::Grid3<float> field = ball(0);
    REQUIRE(std::count(field.begin(), field.end(), 5.0F) == 24);
    const sb::Mesh mesh = *make_mesh(field.view(), {.level = 5});
    CHECK(oracle::flaw(mesh) == "none");
    CHECK(oracle::euler_characteristic(mesh) == 2);
    CHECK((*make_mesh(ball(5).view()) == mesh));
}

TEST_CASE("all 4,096 patterns of two cubes in air are closed, along each axis") {
    sb::Context ctx;
    for (const sb::Extent3 block : {sb::Extent3{3, 2, 2}, {2, 3, 2}, {2, 2, 3}}) {
        for (int pattern = 0; pattern < 4096; ++pattern) {
            sb::Grid3<float> field({block[0] + 2, block[1] + 2, block[2] + 2}, 1);
            for (int i = 0; i < 12; ++i) {
                field(1 + i % block[0], 1 + i / block[0] % block[1], 1 + i / block[0] / block[1]) =
                    (pattern >> i & 1) != 0 ? -1 : 1;
            }
            CAPTURE(block, pattern);
            REQUIRE(oracle::flaw(*make_mesh(field.view(), {}, ctx)) == "none");
        }
    }
}

TEST_CASE("rough fields full of ties are sound at any place and scale") {
    constexpr int far_out = sb::surface::max_coordinate;
    std::uint64_t seed = 0;
    for (const int place : {0, -4, 4093, -65'540, far_out - 8, -far_out}) {
        for (const float cell_size : {1.0F, 0.1F, 1.9999F, 1e-6F, 1e6F}) {
            CAPTURE(place, cell_size);
            sb::Grid3<float> field = fields::white_noise({9, 9, 9}, ++seed, 2);
            for (float& sample : field) {
                sample *= std::abs(sample) == 1 ? 1e-9F : 1;
            }
            const sb::Mesh mesh = *make_mesh(
                field.view(),
                {.origin = {place, place, place}, .cell_size = cell_size, .closed = true});
            REQUIRE(oracle::flaw(mesh) == "none");
            REQUIRE(oracle::volume(mesh) > 0);
        }
    }
}

TEST_CASE("huge, tiny and flat gradients give unit normals") {
    const float sizes[] = {FLT_MAX, 1e20F, 1, 1e-25F, FLT_MIN, FLT_TRUE_MIN, 0};
    for (const float one : sizes) {
        for (const float other : sizes) {
            CAPTURE(one, other);
            sb::Grid3<float> field = fields::white_noise({9, 5, 5}, 3, 2);
            for (float& sample : field) {
                sample = std::copysign(std::abs(sample) == 2 ? one : other, sample);
            }
            for (const float level : {0.0F, one, -other}) {
                REQUIRE(oracle::flaw(*make_mesh(field.view(), {.level = level, .closed = true})) ==
                        "none");
            }
        }
    }
    // Central differences see nothing in alternating layers.
    const auto layers = fields::sampled({4, 8, 4}, [](int, int y, int) { return y % 2 * 2 - 1; });
    const sb::Mesh mesh = *make_mesh(layers.view());
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const float up = static_cast<int>(mesh.positions[i].y) % 2 == 0 ? 1 : -1;
        REQUIRE(mesh.normals[i] == sb::Vec3(0, up, 0));
    }
}

TEST_CASE("a field's scale does not change its mesh") {
    const sb::Grid3<float> field = fields::white_noise({9, 9, 9}, 4, 100);
    for (const float scale : {0x1p-90F, 0x1p121F}) {
        sb::Grid3<float> scaled = field;
        for (float& sample : scaled) {
            sample *= scale;
        }
        CHECK((*make_mesh(scaled.view()) == *make_mesh(field.view())));
    }
}

TEST_CASE("a call replaces the mesh, and allocates nothing when warm") {
    const sb::Grid3<float> field = fields::gyroid({50, 50, 50}, 32);
    support::for_each_context([&](sb::Context& ctx) {
        sb::Mesh mesh;
        bool meshed = false;
        CHECK(support::warm_allocations([&] {
                  meshed = sb::surface::marching_cubes(mesh, field.view(), {.closed = true}, ctx)
                               .has_value();
              }) == 0);
        CHECK(meshed);
        mesh.colors.resize(mesh.positions.size());
        mesh.uvs.resize(mesh.positions.size());
        const std::size_t capacity = mesh.indices.capacity();
        for (const float level : {-9.0F, 9.0F}) {
            REQUIRE_OK(sb::surface::marching_cubes(mesh, field.view(), {.level = level}, ctx));
            CHECK((mesh == sb::Mesh{}));
        }
        CHECK(mesh.indices.capacity() == capacity);
    });
}
