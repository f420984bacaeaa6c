#include "io/fixtures.hpp"
#include "support/allocations.hpp"
#include "support/contexts.hpp"

#include <bit>
#include <cstring>
#include <sstream>

namespace {

sb::Mesh one_triangle() {
    return {.positions = {{0, 0, 0}, {1.5F, 0, -2}, {0, 0.1F, 0}},
            .normals = {{0, 0, 1}, {0, 0, 3}, {0, 0, 0}},
            .colors = {{1, 0, 0}, {0.5F, 0.5F, 0.5F}, {2, -1, 0}},
            .uvs = {{0, 0}, {1, 0}, {0, 0.75F}},
            .indices = {0, 1, 2}};
}

/// Positions with any finite bits.
sb::Mesh random_mesh(std::uint32_t vertices) {
    std::mt19937 random(vertices);
    sb::Mesh mesh;
    mesh.positions.resize(vertices);
    for (std::uint32_t i = 0; i < vertices; ++i) {
        for (int axis = 0; axis < 3; ++axis) {
            const auto any = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
            mesh.positions[i][axis] = sb::is_finite(any) ? any : 0;
            mesh.indices.push_back((i + static_cast<std::uint32_t>(axis)) % vertices);
        }
    }
    return mesh;
}

std::string obj_of(const sb::Mesh& mesh, sb::Context& ctx = sb::Context().self()) {
    io::Bytes file;
    REQUIRE_OK(io::encode_obj(file, mesh, ctx));
    return std::string(io::as_text(file));
}

/// Reads a GLB file by way of its own tables.
struct Glb {
    io::Bytes file;
    io::Json json;
    std::size_t binary_start = 0;

    explicit Glb(const sb::Mesh& mesh) {
        REQUIRE_OK(io::encode_glb(file, mesh));
        const auto header = elements<std::uint32_t>(0, 5);
        REQUIRE(io::as_text(file).starts_with("glTF\2"));
        REQUIRE(header[2] == file.size());
        REQUIRE((header[2] | header[3]) % 4 == 0);
        json = *io::parse_json(io::as_text(file).substr(20, header[3]));
        binary_start = 28 + header[3];
    }

    template <class T>
    [[nodiscard]] std::vector<T> elements(std::size_t start, std::size_t count) const {
        std::vector<T> values(count);
        REQUIRE(start + count * sizeof(T) <= file.size());
        std::memcpy(static_cast<void*>(values.data()), &file[start], count * sizeof(T));
        return values;
    }

    static std::size_t whole(const io::Json& object, std::string_view key) {
        return static_cast<std::size_t>(object.find(key)->number);
    }

    [[nodiscard]] const io::Json& accessor(std::string_view name) const {
        const io::Json& primitive = json.find("meshes")->items[0].find("primitives")->items[0];
        return json.find("accessors")
            ->items[whole(name == "indices" ? primitive : *primitive.find("attributes"), name)];
    }

    template <class T>
    [[nodiscard]] std::vector<T> array(std::string_view name) const {
        const io::Json& view = json.find("bufferViews")->items[whole(accessor(name), "bufferView")];
        const std::size_t count = whole(accessor(name), "count");
        REQUIRE(whole(view, "byteLength") == count * sizeof(T));
        return elements<T>(binary_start + whole(view, "byteOffset"), count);
    }
};

} // namespace

TEST_CASE("OBJ has sRGB colours, textures from the bottom up, and indices from 1") {
    sb::Mesh mesh = one_triangle();
    CHECK(obj_of(mesh) == "# Made with seedbed\n"
                          "v 0 0 0 1.0000 0.0000 0.0000\n"
                          "v 1.5 0 -2 0.7373 0.7373 0.7373\n"
                          "v 0 0.1 0 1.0000 0.0000 0.0000\n"
                          "vt 0 1\nvt 1 1\nvt 0 0.25\n"
                          "vn 0 0 1\nvn 0 0 3\nvn 0 0 0\n"
                          "f 1/1/1 2/2/2 3/3/3\n");
    mesh.uvs.clear();
    CHECK(obj_of(mesh).ends_with("\nf 1//1 2//2 3//3\n"));
    mesh = one_triangle();
    mesh.normals.clear();
    CHECK(obj_of(mesh).ends_with("\nf 1/1 2/2 3/3\n"));
    CHECK(obj_of({}) == "# Made with seedbed\n");
}

TEST_CASE("OBJ keeps every bit of a position, on any number of threads") {
    const sb::Mesh mesh = random_mesh(10'001);
    const std::string obj = obj_of(mesh);
    sb::Mesh read;
    std::istringstream words(obj.substr(obj.find('\n')));
    for (std::string keyword, a, b, c; words >> keyword >> a >> b >> c;) {
        const auto real = [](const std::string& word) {
            return std::strtof(word.c_str(), nullptr);
        };
        if (keyword == "v") {
            read.positions.emplace_back(real(a), real(b), real(c));
        } else {
            for (const std::string& word : {a, b, c}) {
                read.indices.push_back(static_cast<std::uint32_t>(std::stoul(word) - 1));
            }
        }
    }
    CHECK(read == mesh);
    support::for_each_context([&](sb::Context& ctx) { CHECK((obj_of(mesh, ctx) == obj)); });
    io::Bytes file;
    sb::Context ctx;
    CHECK(support::warm_allocations([&] { io::encode_obj(file, mesh, ctx).value(); }) == 0);
}

TEST_CASE("GLB holds every attribute, within glTF's rules") {
    sb::Mesh mesh = one_triangle();
    const Glb glb(mesh);
    CHECK(glb.array<sb::Vec3>("POSITION") == mesh.positions);
    CHECK(io::json_line(*glb.accessor("POSITION").find("min")) == "[0, 0, -2]");
    CHECK(glb.accessor("POSITION").find("max")->items[1].number == double{0.1F});
    CHECK(glb.array<sb::Vec3>("NORMAL") == std::vector<sb::Vec3>{{0, 0, 1}, {0, 0, 1}, {0, 1, 0}});
    CHECK(glb.array<sb::Vec2>("TEXCOORD_0") == mesh.uvs);
    CHECK(glb.array<sb::Vec3>("COLOR_0") ==
          std::vector<sb::Vec3>{{1, 0, 0}, {0.5F, 0.5F, 0.5F}, {1, 0, 0}});
    CHECK(glb.array<std::uint16_t>("indices") == std::vector<std::uint16_t>{0, 1, 2});
    CHECK(io::json_line(*glb.json.find("materials")).find("\"metallicFactor\": 0") !=
          std::string::npos);

    mesh.colors[1].a = 0.25F;
    const Glb translucent(mesh);
    CHECK(translucent.array<sb::Color>("COLOR_0")[1] == mesh.colors[1]);
    CHECK(translucent.json.find("materials")->items[0].find("alphaMode")->text == "BLEND");
}

TEST_CASE("GLB indices widen before they reach 65535") {
    CHECK(Glb(random_mesh(65535)).array<std::uint16_t>("indices")[3 * 65534] == 65534);
    const sb::Mesh mesh = random_mesh(65536);
    CHECK((Glb(mesh).array<std::uint32_t>("indices") == mesh.indices));
}

TEST_CASE("a mesh without triangles is an empty scene, and a broken one is refused") {
    const Glb empty{sb::Mesh{}};
    CHECK(empty.json.find("meshes") == nullptr);
    CHECK(empty.file.size() == empty.binary_start - 8);

    const Folder folder;
    sb::Mesh mesh = one_triangle();
    mesh.indices[2] = 3;
    CHECK_ERROR("a.obj: the mesh's indices[2]", io::write_obj(folder / "a.obj", mesh));
    mesh.positions[1].y = NAN;
    CHECK_ERROR("a.glb: the mesh's positions[1] is not finite",
                io::write_glb(folder / "a.glb", mesh));
    CHECK(folder.entries() == 0);
}
