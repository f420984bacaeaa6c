// Samples of one byte, which have paths of their own, and what meshers with materials rely on.
#include "fields.hpp"
#include "support/catch.hpp"
#include "support/contexts.hpp"

#include <seedbed/surface.hpp>

#include <cmath>
#include <vector>

namespace {

template <class T>
void check_bytes_against_floats(const sb::Extent3& extent, int lowest) {
    const auto sample = [&](int x, int y, int z) {
        return lowest + (37 * x * x + 101 * y * z + 53 * x * z + 17 * y) % 256;
    };
    const sb::Grid3<T> bytes = fields::sampled<T>(extent, sample);
    const sb::Grid3<float> floats = fields::sampled<float>(extent, sample);
    for (const double level : {-1e30, 0.0, 0.5, 1.0, 100.25, 128.0, 255.0, 255.5, 1e30}) {
        for (const int apron : {0, 1}) {
            CAPTURE(extent, level, apron);
            const sb::surface::Options options = {
                .level = lowest + level, .apron = apron, .closed = level > 200};
            const sb::Mesh expected = sb::surface::make_mesh(floats.view(), options).value();
            support::for_each_context([&](sb::Context& ctx) {
                CHECK((sb::surface::make_mesh(bytes.view(), options, ctx).value() == expected));
            });
        }
    }
}

TEST_CASE("bytes give the mesh that floats of the same values do") {
    for (const sb::Extent3& extent : {sb::Extent3{4, 4, 4}, {18, 5, 6}, {19, 7, 4}, {83, 4, 5}}) {
        check_bytes_against_floats<std::int8_t>(extent, -128);
        check_bytes_against_floats<std::uint8_t>(extent, 0);
    }
}

struct SolidsSink {
    using Index = std::uint32_t;

    sb::Mesh mesh{};
    std::vector<std::int32_t> solids{};

    std::span<Index> prepare(std::size_t vertex_count, std::size_t index_count) {
        mesh.positions.resize(vertex_count);
        mesh.normals.resize(vertex_count);
        mesh.indices.resize(index_count);
        solids.resize(vertex_count);
        return mesh.indices;
    }

    void set_vertex(std::size_t i, const sb::Vec3& position, const sb::Vec3& normal) {
        mesh.positions[i] = position;
        mesh.normals[i] = normal;
    }

    void set_solid(std::size_t i, std::int32_t offset) { solids[i] = offset; }
};

TEST_CASE("a sink can learn each vertex's solid sample, and have the vertices of chosen edges") {
    const auto field = fields::sampled<std::int8_t>(
        {12, 11, 13}, [](int x, int y, int z) { return (7 * x * y + 11 * z * z + x) % 41 - 20; });
    SolidsSink whole;
    REQUIRE_OK(sb::surface::marching_cubes(whole, field.view(), {.apron = 1}));
    REQUIRE(whole.solids.size() > 1000);
    std::vector<sb::surface::Edge> edges;
    for (std::size_t i = 0; i < whole.solids.size(); ++i) {
        const sb::Vec3 at = whole.mesh.positions[i];
        const sb::Extent3 start = {int(at.x), int(at.y), int(at.z)};
        edges.push_back({start, at.x != std::floor(at.x) ? 0 : at.y != std::floor(at.y) ? 1 : 2});
        sb::Extent3 solid = {start[0] + 1, start[1] + 1, start[2] + 1};
        solid[sb::to_size(edges.back().axis)] += field.view()[solid] < 0 ? 0 : 1;
        REQUIRE(&field(1, 1, 1) + whole.solids[i] == &field.view()[solid]);
    }
    SolidsSink chosen;
    chosen.prepare(edges.size(), 0);
    REQUIRE_OK(sb::surface::vertices_on_edges(chosen, field.view(), edges, {.apron = 1}));
    CHECK((chosen.mesh.positions == whole.mesh.positions));
    CHECK((chosen.mesh.normals == whole.mesh.normals));
    CHECK(chosen.solids == whole.solids);

    for (const sb::surface::Edge& stray :
         {sb::surface::Edge{{9, 0, 0}, 0}, {{0, -1, 0}, 2}, {{}, 3}}) {
        edges[2] = stray;
        CHECK_ERROR("edges[2] is not in the region",
                    sb::surface::vertices_on_edges(chosen, field.view(), edges, {.apron = 1}));
    }
}

} // namespace
