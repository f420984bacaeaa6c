#include "support/allocations.hpp"
#include "support/catch.hpp"

#include <seedbed/core/merge.hpp>

#include <glm/geometric.hpp>

#include <random>

namespace {

/// Flat-shaded, with a material for its first face and one for the other three.
sb::Model tetrahedron(bool with_normals) {
    sb::Model model{.materials = {{"base", 1}, {"sides", 3}}};
    const std::vector<sb::Vec3> corners = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const std::vector<std::uint32_t> faces = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    if (!with_normals) {
        model.mesh.positions = corners;
        model.mesh.indices = faces;
        return model;
    }
    for (std::uint32_t i = 0; i < faces.size(); ++i) {
        const auto at = [&](std::uint32_t k) { return corners[faces[i / 3 * 3 + k]]; };
        model.mesh.positions.push_back(at(i % 3));
        model.mesh.normals.push_back(glm::normalize(glm::cross(at(1) - at(0), at(2) - at(0))));
        model.mesh.indices.push_back(i);
    }
    return model;
}

sb::Result<> merge_one(sb::Model& out, const sb::Model* model, std::span<const sb::Transform> at) {
    const sb::InstancedModel copies{"tet", model, at};
    return sb::merge(out, {&copies, 1});
}

} // namespace

TEST_CASE("merged copies face outward under any stretch, shear and mirror") {
    std::mt19937 random(1);
    std::vector<sb::Transform> transforms;
    while (transforms.size() < 200) {
        sb::Transform m(1);
        for (int i = 0; i < 12; ++i) {
            m[i / 3][i % 3] = static_cast<float>(random() % 400) / 100 - 2;
        }
        if (std::abs(glm::determinant(m)) > 0.5F) {
            transforms.push_back(m);
        }
    }
    const sb::Model smooth = tetrahedron(true);
    const sb::Model flat = tetrahedron(false);
    const std::vector<sb::InstancedModel> scene = {
        {"flat", &flat, transforms}, {"unused"}, {"smooth", &smooth, transforms}};
    sb::Model out;
    REQUIRE_OK(sb::merge(out, scene));
    REQUIRE_OK(sb::validate(out));
    REQUIRE(out.materials.size() == 4);
    std::size_t corner = 0;
    for (const sb::Material& run : out.materials) {
        const std::size_t each = run.name == "base" ? 1 : 3;
        REQUIRE(run.triangle_count == each * transforms.size());
        for (std::size_t t = 0; t < run.triangle_count; ++t, corner += 3) {
            const sb::Transform& m = transforms[t / each];
            const auto at = [&](std::size_t k) {
                return out.mesh.positions[out.mesh.indices[corner + k]];
            };
            const auto given = [&](std::size_t k) {
                return sb::Vec4(smooth.mesh.positions[3 * (each / 3 + t % each) + k], 1);
            };
            const sb::Vec3 sum(m * (given(0) + given(1) + given(2)));
            REQUIRE(glm::distance(at(0) + at(1) + at(2), sum) < 1e-4F);
            const sb::Vec3 front = glm::normalize(glm::cross(at(1) - at(0), at(2) - at(0)));
            REQUIRE(glm::dot(front, at(0) - sb::Vec3(m * sb::Vec4(0.2F, 0.2F, 0.2F, 1))) > 0);
            REQUIRE(glm::distance(front, out.mesh.normals[out.mesh.indices[corner + 1]]) < 1e-4F);
        }
    }
    CHECK(support::warm_allocations([&] { sb::merge(out, scene).value(); }) == 0);
}

TEST_CASE("merge fills in the attributes that only some models have") {
    sb::Model plain = tetrahedron(false);
    plain.materials.clear();
    sb::Model painted = tetrahedron(false);
    painted.mesh.colors.assign(4, {1, 0, 0});
    painted.mesh.uvs.assign(4, {0.5F, 1});
    const std::vector<sb::Transform> once = {sb::Transform(1)};
    const std::vector<sb::InstancedModel> scene = {{"a", &plain, once}, {"b", &painted, once}};
    sb::Model out;
    REQUIRE_OK(sb::merge(out, scene));
    REQUIRE_OK(sb::validate(out));
    CHECK(out.mesh.normals.empty());
    CHECK(out.materials[0].color == sb::Color{1, 1, 1, 1});
    CHECK(out.mesh.colors[3] == sb::Color{1, 1, 1, 1});
    CHECK(out.mesh.colors[4] == sb::Color{1, 0, 0, 1});
    CHECK(out.mesh.uvs[7] == sb::Vec2(0.5F, 1));
    REQUIRE_OK(sb::merge(out, {}));
    CHECK((out.mesh == sb::Mesh{} && out.materials.empty()));
}

TEST_CASE("merge keeps a distant model sharp") {
    sb::Model model = tetrahedron(false);
    model.origin = {1e9 + 0.25, 0, 0};
    const std::vector<sb::Transform> two = {sb::Transform(1),
                                            sb::Transform(sb::math::translation({0.5, 0, 0}))};
    sb::Model out;
    REQUIRE_OK(merge_one(out, &model, two));
    CHECK(out.origin == model.origin);
    CHECK(out.mesh.positions[5] == sb::Vec3(1.5F, 0, 0));
}

TEST_CASE("merge names what it refuses, and leaves its output alone") {
    sb::Model model = tetrahedron(false);
    sb::Model out = tetrahedron(true);
    std::vector<sb::Transform> at(2, sb::Transform(1));
    CHECK_ERROR("\"tet\": it has transforms, but is null", merge_one(out, nullptr, at));
    CHECK_ERROR("into itself", merge_one(out, &out, at));
    at[1][3].x = NAN;
    CHECK_ERROR("transforms[1] is not finite", merge_one(out, &model, at));
    at[1][3].x = at[1][0].x = 3e38F;
    CHECK_ERROR("transforms[1] takes it past the range", merge_one(out, &model, at));
    at[0][2].w = -1;
    CHECK_ERROR("the last row of transforms[0]", merge_one(out, &model, at));
    at.assign(2001, sb::Transform(1));
    model.mesh.indices.resize(30'000);
    CHECK_ERROR("\"tet\": the materials' triangles", merge_one(out, &model, at));
    model.materials.clear();
    CHECK_ERROR("limit of 20000000 triangles", merge_one(out, &model, at));
    CHECK(out.mesh == tetrahedron(true).mesh);
}
