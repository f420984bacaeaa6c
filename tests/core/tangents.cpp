#include "support/allocations.hpp"
#include "support/catch.hpp"

#include <seedbed/core/tangents.hpp>

#include <cmath>
#include <cstdint>
#include <vector>

namespace {

/// A strip that faces +z, with a top and a bottom vertex for each u.
sb::Mesh textured_strip(const std::vector<float>& us) {
    sb::Mesh mesh;
    for (std::uint32_t i = 0; i < us.size(); ++i) {
        for (const int y : {0, 1}) {
            mesh.positions.emplace_back(i, y, 0);
            mesh.normals.emplace_back(0, 0, 1);
            mesh.colors.push_back({static_cast<float>(i), 0, 0, 1});
            mesh.uvs.emplace_back(us[i], 1 - y);
        }
        if (const std::uint32_t at = 2 * i; i > 0) {
            mesh.indices.insert(mesh.indices.end(), {at - 2, at, at + 1, at - 2, at + 1, at - 1});
        }
    }
    return mesh;
}

TEST_CASE("tangents split a mirror's seam, and nothing else") {
    const sb::Mesh before = textured_strip({0, 0.5F, 1, 0.5F, 0});
    sb::Mesh mesh = before;
    std::vector<sb::Vec4> tangents;
    REQUIRE_OK(sb::build_tangents(tangents, mesh));
    REQUIRE_OK(validate(mesh));
    REQUIRE(tangents.size() == before.positions.size() + 2);
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const std::uint32_t now = mesh.indices[i];
        const std::uint32_t was = before.indices[i];
        CHECK((mesh.positions[now] == before.positions[was] && mesh.uvs[now] == before.uvs[was] &&
               mesh.colors[now] == before.colors[was]));
        CHECK(tangents[now] == sb::Vec4(1, 0, 0, 1) * (i < 12 ? 1.0F : -1.0F));
    }
    const sb::Mesh once = mesh;
    sb::Context ctx;
    CHECK(support::warm_allocations([&] { sb::build_tangents(tangents, mesh, ctx).value(); }) == 0);
    CHECK(mesh == once);
}

TEST_CASE("tangents run round a tube of any size") {
    for (const float size : {1e-25F, 1.0F, 1e25F}) {
        sb::Mesh mesh = textured_strip({0, 0.1F, 0.3F, 0.35F, 0.6F, 0.7F});
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            const float angle = 3 * mesh.uvs[i].x;
            mesh.normals[i] = {std::sin(angle), 0, std::cos(angle)};
            mesh.positions[i] = size * (mesh.normals[i] + sb::Vec3(0, mesh.positions[i].y, 0));
        }
        std::vector<sb::Vec4> tangents;
        REQUIRE_OK(sb::build_tangents(tangents, mesh));
        for (std::size_t i = 0; i < tangents.size(); ++i) {
            const sb::Vec3 round = sb::math::cross({0, 1, 0}, mesh.normals[i]);
            CHECK(sb::math::length(sb::Vec3(tangents[i]) - round) + 1 - tangents[i].w < 1e-5F);
        }
    }
}

TEST_CASE("degenerate triangles leave tangents whole") {
    // The last two quads have no width in the texture.
    sb::Mesh mesh = textured_strip({1, 0, 0, 0});
    mesh.indices.insert(mesh.indices.end(), {0, 0, 1});
    mesh.normals[6] = {1, 0, 0};
    mesh.normals[7] = sb::Vec3(0);
    std::vector<sb::Vec4> tangents;
    REQUIRE_OK(sb::build_tangents(tangents, mesh));
    REQUIRE(tangents.size() == 8);
    CHECK(tangents[2] == sb::Vec4(-1, 0, 0, -1));
    for (std::size_t i = 0; i < tangents.size(); ++i) {
        CHECK((sb::math::length(sb::Vec3(tangents[i])) == 1 && std::abs(tangents[i].w) == 1 &&
               sb::math::dot(sb::Vec3(tangents[i]), mesh.normals[i]) == 0));
    }
}

TEST_CASE("tangents refuse a mesh that lacks what they need") {
    sb::Mesh mesh = textured_strip({0, 1});
    std::vector<sb::Vec4> tangents(1);
    mesh.normals.clear();
    CHECK_ERROR("need normals", sb::build_tangents(tangents, mesh));
    mesh.uvs.clear();
    CHECK_ERROR("need uvs", sb::build_tangents(tangents, mesh));
    mesh.indices[1] = 9;
    CHECK_ERROR("indices[1]", sb::build_tangents(tangents, mesh));
    CHECK(tangents.size() == 1);
    mesh.clear();
    REQUIRE_OK(sb::build_tangents(tangents, mesh));
    CHECK(tangents.empty());
}

} // namespace
