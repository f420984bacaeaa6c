#include "io/models.hpp"
#include "support/data.hpp"

#include <seedbed/core/merge.hpp>

namespace {

/// A scene's GLB file: its tables, and what the reader makes of it.
struct SceneFile {
    io::Json json;
    sb::Model model;

    explicit SceneFile(const std::vector<sb::InstancedModel>& scene) {
        io::Bytes file;
        REQUIRE_OK(io::encode_glb(file, scene));
        std::uint32_t length = 0;
        std::memcpy(&length, &file[12], 4);
        json = *io::parse_json(io::as_text(file).substr(20, length));
        model = Pak().model("scene.glb", std::string(io::as_text(file)));
    }

    [[nodiscard]] const std::vector<io::Json>& list(std::string_view name) const {
        REQUIRE(json.find(name) != nullptr);
        return json.find(name)->items;
    }
};

sb::Model two_faces() {
    sb::Model model{.materials = {{"first", 1}, {"unused", 0}, {"second", 1}}};
    model.mesh.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    model.mesh.uvs = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    model.mesh.indices = {0, 1, 2, 0, 2, 3};
    return model;
}

/// Any turn, with mirrors and stretches along the model's own axes.
std::vector<sb::Transform> scattered(std::size_t count) {
    std::mt19937 random(2);
    std::vector<sb::Transform> transforms;
    while (transforms.size() < count) {
        sb::Pose pose;
        sb::Point scale(1);
        for (int axis = 0; axis < 3; ++axis) {
            pose.position[axis] = static_cast<float>(random() % 90) / 10;
            pose.rotation[axis] = static_cast<float>(random() % 8 * 45);
            scale[axis] = static_cast<double>(random() % 6) - 2.5;
        }
        transforms.emplace_back(
            sb::math::multiply(sb::math::matrix_of(pose), sb::math::scaling(scale)));
    }
    return transforms;
}

/// The same triangles in the same order, with the same winding.
void require_same_triangles(const sb::Model& read, const std::vector<sb::InstancedModel>& scene) {
    sb::Model merged;
    REQUIRE_OK(sb::merge(merged, scene));
    REQUIRE(read.mesh.triangle_count() == merged.mesh.triangle_count());
    for (std::size_t i = 0; i < merged.mesh.indices.size(); ++i) {
        REQUIRE(close_to(corners_of(read, i / 3)[i % 3] + read.origin,
                         corners_of(merged, i / 3)[i % 3] + merged.origin, 1e-4));
    }
}

} // namespace

TEST_CASE("a GLB scene stores a mesh once, and reads back with every instance in place") {
    sb::Model model = two_faces();
    model.origin = GENERATE(sb::Point(0), sb::Point(3, -2, 1));
    const std::vector<sb::Transform> transforms = scattered(300);
    const std::vector<sb::InstancedModel> scene = {{"absent"}, {"a \"b\"\\\n", &model, transforms}};
    const SceneFile file(scene);
    CHECK(file.list("meshes").size() == 1);
    CHECK(file.list("materials").size() == 2);
    REQUIRE(file.list("nodes").size() == 300);
    CHECK(file.list("nodes")[299].find("name")->text == "a \"b\"\\\n_299");
    require_same_triangles(file.model, scene);
}

TEST_CASE("a GLB scene keeps a distant origin, and gives a sheared instance its own mesh") {
    sb::Model model = two_faces();
    model.origin = {1e8 + 0.125, 0, 0};
    std::vector<sb::Transform> transforms(3, sb::Transform(1));
    transforms[1][1].x = 0.5F;
    const std::vector<sb::InstancedModel> scene = {{"a", &model, transforms}};
    const SceneFile file(scene);
    CHECK(file.list("meshes").size() == 2);
    require_same_triangles(file.model, scene);
    transforms[2][1].y = 0;
    CHECK(SceneFile(scene).list("meshes").size() == 3);
}

TEST_CASE("a GLB scene keeps materials, and stores what they share once") {
    sb::Grid2<sb::Rgba8> image({2, 2}, {10, 20, 30, 255});
    image(1, 0) = {200, 100, 50, 0};
    sb::Model a = two_faces();
    a.materials[0] = {"leaf",
                      1,
                      {0.25F, 0.5F, 1, 1},
                      *sb::Texture::create(image),
                      {sb::Wrap::clamp, sb::Wrap::mirror},
                      true,
                      sb::Opacity::cutout,
                      0.3F};
    sb::Model b = a;
    b.materials[2] = {.name = "glass",
                      .triangle_count = 1,
                      .color = {1, 1, 1, 0.5F},
                      .texture = a.materials[0].texture,
                      .opacity = sb::Opacity::blended};
    const std::vector<sb::Transform> once = {sb::Transform(1)};
    const SceneFile file({{"a", &a, once}, {"b", &b, once}, {"again", &b, once}});
    CHECK(file.list("meshes").size() == 2);
    CHECK(file.list("images").size() == 1);
    CHECK(file.list("samplers").size() == 2);
    const std::array given = {a.materials[0], a.materials[2], b.materials[2]};
    REQUIRE(file.model.materials.size() == given.size());
    for (std::size_t i = 0; i < given.size(); ++i) {
        const auto look = [](const sb::Material& m) {
            return std::tuple(m.name, m.color, m.texture == nullptr, m.wrap, m.pixelated, m.opacity,
                              m.cutoff);
        };
        CHECK((look(file.model.materials[i]) == look(given[i])));
    }
    CHECK(std::equal(image.begin(), image.end(),
                     file.model.materials[0].texture->levels()[0].begin()));
}

TEST_CASE("a GLB scene may be empty, and a broken one is refused") {
    io::Bytes scene_file;
    io::Bytes mesh_file;
    std::vector<sb::InstancedModel> scene = {{"wall"}};
    REQUIRE_OK(io::encode_glb(scene_file, scene));
    REQUIRE_OK(io::encode_glb(mesh_file, sb::Mesh{}));
    CHECK(scene_file == mesh_file);

    const Folder folder;
    const sb::Model model = two_faces();
    const std::vector<sb::Transform> transforms = {sb::Transform(INFINITY)};
    scene[0] = {"wall", &model, transforms};
    CHECK_ERROR("a.glb: the model \"wall\": transforms[0] is not finite",
                io::write_glb(folder / "a.glb", scene));
    CHECK(folder.entries() == 0);
}

TEST_CASE("a real kit survives a GLB scene") {
    io::ModelReader reader;
    const std::vector<sb::Transform> transforms = scattered(2);
    for (const fs::path& path : support::data_files("models/kaykit-dungeon", ".obj")) {
        const sb::Model model = *reader.read(path);
        const std::vector<sb::InstancedModel> scene = {{"piece", &model, transforms}};
        const SceneFile file(scene);
        CHECK(file.list("images").size() == 1);
        require_same_triangles(file.model, scene);
    }
}
