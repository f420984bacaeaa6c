#include "meshes.hpp"
#include "oracle.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/contexts.hpp"

#include <seedbed/scatter.hpp>

#include <limits>

namespace sc = sb::scatter;

namespace {

std::vector<sc::SurfacePoint> covering(const sb::Mesh& mesh, double radius) {
    std::vector<sc::SurfacePoint> points;
    sc::on_surface(points, mesh, {.radius = radius}).value();
    CHECK(oracle::closer_than(points, radius) == 0);
    return points;
}

} // namespace

TEST_CASE("surface points lie on their triangles, face as they do, and leave no hole") {
    sb::Mesh mesh = meshes::field(16, 0.25F);
    mesh.indices.insert(mesh.indices.begin(), {0, 0, 5});
    const auto points = covering(mesh, 0.5);
    double worst = 0;
    for (const sc::SurfacePoint& point : points) {
        const auto corner = [&](std::uint32_t i) {
            return mesh.positions[mesh.indices.at(3 * point.triangle + i)];
        };
        const sb::Vec3 blended =
            point.weights.x * corner(0) + point.weights.y * corner(1) + point.weights.z * corner(2);
        const sb::Vec3 face = sb::math::cross(corner(1) - corner(0), corner(2) - corner(0));
        worst = std::max({worst, oracle::squared_distance(blended, point.position),
                          oracle::squared_distance(sb::math::normalize(face, {}), point.normal),
                          -double{std::min({point.weights.x, point.weights.y, point.weights.z})}});
    }
    CHECK(worst < 1e-10);
    for (const sb::Vec3& vertex : mesh.positions) {
        CHECK(std::any_of(points.begin(), points.end(), [&](const auto& point) {
            return oracle::squared_distance(vertex, point.position) < 0.75 * 0.75;
        }));
    }

    mesh.normals.assign(mesh.positions.size(), {0, 0, -3});
    CHECK((covering(mesh, 4).at(0).normal == sb::Vec3(0, 0, -1)));
}

TEST_CASE("a surface's count follows its area, not its scale, place or triangles") {
    const auto count = [](std::uint32_t cells, float scale, float shift) {
        sb::Mesh mesh = meshes::field(cells, 0);
        for (sb::Vec3& position : mesh.positions) {
            position = (position * (40.0F / static_cast<float>(cells)) + shift) * scale;
        }
        return static_cast<double>(covering(mesh, scale).size());
    };
    for (const double found :
         {count(1, 1, 0), count(1, 100, 0), count(200, 1e-5F, -20), count(7, 1e6F, -9e5F)}) {
        CHECK(found == Approx(1060).epsilon(0.03));
    }
    CHECK(covering(meshes::field(1, 0), 1000).size() == 1);
}

TEST_CASE("sheets that lie close together share their spacing") {
    sb::Mesh stack;
    for (std::uint32_t sheet = 0; sheet < 30; ++sheet) {
        const float y = 0.3F * static_cast<float>(sheet);
        stack.positions.insert(stack.positions.end(), {{0, y, 0}, {0, y, 12}, {12, y, 0}});
        stack.indices.insert(stack.indices.end(), {3 * sheet, 3 * sheet + 1, 3 * sheet + 2});
    }
    CHECK(covering(stack, 1).size() > 400);
}

TEST_CASE("a surface gets the same points on any threads, without allocating") {
    const sb::Mesh mesh = meshes::field(20, 0.5F);
    std::vector<sc::SurfacePoint> expected;
    sb::Context warm;
    CHECK(support::warm_allocations(
              [&] { sc::on_surface(expected, mesh, {.radius = 0.25}, warm).value(); }) == 0);
    support::for_each_context([&](sb::Context& ctx) {
        std::vector<sc::SurfacePoint> points;
        REQUIRE_OK(sc::on_surface(points, mesh, {.radius = 0.25}, ctx));
        CHECK((points == expected));
    });
}

TEST_CASE("a bad mesh is refused") {
    std::vector<sc::SurfacePoint> points;
    const auto attempt = [&](const sb::Vec3& corner, double radius = 1, std::uint32_t index = 2) {
        sb::Mesh mesh;
        mesh.positions = {{0, 0, 0}, {1, 0, 0}, corner};
        mesh.indices = {0, 1, index};
        return sc::on_surface(points, mesh, {.radius = radius});
    };
    CHECK_ERROR("no area in its 0 triangles", sc::on_surface(points, {}, {}));
    CHECK_ERROR("no area in its 1 triangles", attempt({2, 0, 0}));
    CHECK_ERROR("positions[2] is not finite",
                attempt({std::numeric_limits<float>::infinity(), 0, 0}));
    CHECK_ERROR("indices[2] is 3", attempt({0, 1, 0}, 1, 3));
    CHECK_ERROR("radius must be", attempt({0, 1, 0}, -1));
    CHECK_ERROR("the limit is 50000000", attempt({0, 1, 0}, 1e-5));
    CHECK_ERROR("the limit is 50000000", attempt({0, FLT_MAX, FLT_MAX}));
    CHECK_ERROR("too far for floats", attempt({1e7F, 1, 0}));
}
