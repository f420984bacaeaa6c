// Sample types, sinks and bad input.
#include "fields.hpp"
#include "oracle.hpp"
#include "support/contexts.hpp"

#include <seedbed/surface.hpp>

#include <limits>

using sb::surface::make_mesh;

namespace {

template <class T>
void check_sample_type(double offset) {
    const sb::Grid3<float> field = fields::white_noise({37, 6, 5}, 7, 100);
    const auto typed = fields::sampled<T>(
        field.extent(), [&](int x, int y, int z) { return field(x, y, z) + offset; });
    const sb::Mesh expected = *make_mesh(field.view(), {.level = 3});
    support::for_each_context([&](sb::Context& ctx) {
        CHECK((*make_mesh(typed.view(), {.level = offset + 3}, ctx) == expected));
    });
}

struct PackedVertex {
    sb::Vec3 normal;
    sb::Vec3 position;
    int writes = 0;
};

/// Fixed buffers, as a mapped part of a graphics card's memory would be.
struct FixedSink {
    using Index = std::uint16_t;

    std::vector<PackedVertex> vertices;
    std::vector<Index> indices;

    sb::Result<std::span<Index>> prepare(std::size_t vertex_count, std::size_t /*index_count*/) {
        if (vertex_count > vertices.size()) {
            return sb::limit_exceeded("the buffer is full");
        }
        return std::span(indices);
    }

    void set_vertex(std::size_t i, const sb::Vec3& position, const sb::Vec3& normal) {
        vertices[i] = {normal, position, vertices[i].writes + 1};
    }
};

} // namespace

TEST_CASE("every type of sample gives the mesh of the same values in float") {
    check_sample_type<std::int8_t>(0);
    check_sample_type<std::uint16_t>(60'000);
    check_sample_type<std::int64_t>(-1e15);
    check_sample_type<double>(1e12);
}

TEST_CASE("doubles beyond the range of float keep their side of the level") {
    const sb::Grid3<float> signs = fields::white_noise({9, 6, 5}, 8, 1);
    for (const double scale : {1e300, 1e-300}) {
        const auto field = fields::sampled<double>(
            signs.extent(), [&](int x, int y, int z) { return signs(x, y, z) * scale; });
        const sb::Mesh mesh = *make_mesh(field.view(), {.closed = true});
        CHECK(oracle::flaw(mesh) == "none");
        CHECK(mesh.indices == make_mesh(signs.view(), {.closed = true})->indices);
    }
}

TEST_CASE("a sink gets each vertex once, and no index past the end") {
    const sb::Grid3<float> field = fields::gyroid({70, 61, 45}, 40);
    const sb::Mesh mesh = *make_mesh(field.view(), {.closed = true});
    support::for_each_context([&](sb::Context& ctx) {
        FixedSink sink = {std::vector<PackedVertex>(mesh.positions.size()),
                          std::vector<std::uint16_t>(mesh.indices.size() + 16, 0xFFFF)};
        REQUIRE_OK(sb::surface::marching_cubes(sink, field.view(), {.closed = true}, ctx));
        sb::Mesh received;
        for (const PackedVertex& vertex : sink.vertices) {
            received.positions.push_back(vertex.writes == 1 ? vertex.position : sb::Vec3(-1));
            received.normals.push_back(vertex.normal);
        }
        received.indices.assign(sink.indices.begin(), sink.indices.end() - 16);
        CHECK((received == mesh));
        CHECK(std::count(sink.indices.end() - 16, sink.indices.end(), 0xFFFF) == 16);
    });

    FixedSink small;
    CHECK_ERROR("the buffer is full", sb::surface::marching_cubes(small, field.view()));
    small.vertices.resize(65'535);
    CHECK_ERROR("the sink has room for 0", sb::surface::marching_cubes(small, field.view()));
    CHECK_ERROR("the limit for its 16-bit indices is 65535",
                sb::surface::marching_cubes(small, fields::white_noise({40, 40, 40}, 1, 9).view()));
}

TEST_CASE("a VectorSink fills the caller's containers") {
    const sb::Grid3<float> field = fields::sphere(12, 4);
    std::vector<sb::Vec3> raised;
    std::vector<int> indices(100'000);
    const auto raise = [](const sb::Vec3& at, const sb::Vec3& normal) { return at + normal; };
    REQUIRE_OK(
        sb::surface::marching_cubes(sb::surface::VectorSink(raised, indices, raise), field.view()));
    const sb::Mesh mesh = *make_mesh(field.view());
    CHECK(indices == std::vector<int>(mesh.indices.begin(), mesh.indices.end()));
    REQUIRE(raised.size() == mesh.positions.size());
    for (std::size_t i = 0; i < raised.size(); ++i) {
        REQUIRE(raised[i] == mesh.positions[i] + mesh.normals[i]);
    }
}

TEST_CASE("a sample that is not finite is named wherever it lies, and the mesh is kept") {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const float bad[] = {std::numeric_limits<float>::quiet_NaN(), infinity, -infinity};
    const sb::Mesh before = *make_mesh(fields::sphere(5, 1.2).view());
    support::for_each_context([&](sb::Context& ctx) {
        sb::Mesh mesh = before;
        sb::Grid3<float> field({19, 4, 4}, 1);
        for (int i = 0; i < 19 * 4 * 4; ++i) {
            field.data()[i] = bad[i % 3];
            for (const int apron : {0, 1}) {
                CHECK_ERROR(sb::text("(", i % 19, ", ", i / 19 % 4, ", ", i / 76, ") is NaN"),
                            sb::surface::marching_cubes(mesh, field.view(), {.apron = apron}, ctx));
            }
            field.data()[i] = 1;
        }
        CHECK((mesh == before));
    });
    sb::Grid3<double> wide({100, 100, 20}, 1);
    wide(70, 3, 19) = std::numeric_limits<double>::infinity();
    CHECK_ERROR("(70, 3, 19)", make_mesh(wide.view(), {.apron = 1}));
    REQUIRE_OK(make_mesh(wide.view(), {.apron = 2}));
}

TEST_CASE("bad options and sizes are refused") {
    const sb::Grid3<float> field({4, 5, 6});
    CHECK_ERROR("level must be a finite", make_mesh(field.view(), {.level = std::nan("")}));
    CHECK_ERROR("cell_size must be from", make_mesh(field.view(), {.cell_size = 0}));
    CHECK_ERROR("apron must be from", make_mesh(field.view(), {.apron = -1}));
    CHECK_ERROR("at least 6 samples along x", make_mesh(field.view(), {.apron = 2}));
    CHECK_ERROR("origin[1] must be", make_mesh(field.view(), {.origin = {0, INT32_MIN, 0}}));
    CHECK_ERROR("ends at z = 1048581", make_mesh(field.view(), {.origin = {0, 0, 1 << 20}}));
    CHECK_ERROR("region.first[0]", make_mesh(field.view(), {.region = {.first = {-1, 0, 0}}}));
    CHECK_ERROR("4 cells along y", make_mesh(field.view(), {.region = {.first = {0, 4, 0}}}));
    CHECK_ERROR("5 cells along z",
                make_mesh(field.view(), {.region = {{0, 0, 1}, {0, 0, INT32_MAX}}}));
    CHECK_ERROR("has no cells", make_mesh(sb::Grid3<float>({0, 4, 4}).view()));
    CHECK_ERROR("4x1x4, but needs at least 2 samples along y",
                make_mesh(sb::Grid3<float>({4, 1, 4}).view()));

    // Sizes are judged before any sample is read.
    const auto claimed = [&](const sb::Extent3& extent) {
        return make_mesh(sb::View3<const float>(field.data(), extent));
    };
    CHECK_ERROR("16385 cells along x", claimed({16'386, 2, 2}));
    CHECK_ERROR("9000000 samples in an x-y slice", claimed({3000, 3000, 2}));
    CHECK_ERROR("spans more than", claimed({2000, 2000, 2000}));
}

TEST_CASE("the largest slice is meshed to its last corner") {
    sb::Grid3<std::int8_t> field({488, 16'385, 2}, 1);
    field(487, 16'384, 1) = -1;
    const sb::Mesh mesh = *make_mesh(field.view());
    CHECK(mesh.positions ==
          std::vector<sb::Vec3>{{487, 16'384, 0.5F}, {486.5F, 16'384, 1}, {487, 16'383.5F, 1}});
    CHECK(mesh.triangle_count() == 1);
}

TEST_CASE("meshing can be cancelled") {
    const std::atomic<bool> stop = true;
    sb::Context ctx;
    ctx.cancel = &stop;
    CHECK(make_mesh(fields::sphere(9, 3).view(), {}, ctx).error().code == sb::ErrorCode::cancelled);
}
