// glTF files that the tests write themselves.
#include "models.hpp"

namespace {

template <class T>
std::string packed(std::initializer_list<T> numbers) {
    return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(T)};
}

/// A document with a unit square in accessor 0, as a strip, and its triangles' indices in 1.
struct Gltf {
    std::string buffer;
    std::map<std::string, std::string> lists = {
        {"nodes", R"({"mesh": 0})"},
        {"meshes", R"({"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]})"}};
    std::string more;

    Gltf() {
        accessor(packed<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}), 5126, 4, "VEC3");
        accessor(packed<std::uint8_t>({0, 1, 2, 2, 1, 3}), 5121, 6, "SCALAR");
    }

    Gltf& with(const std::string& list, const std::string& items) {
        lists[list] = items;
        return *this;
    }

    Gltf& primitive(const std::string& members) {
        return with("meshes", R"({"primitives": [{)" + members + "}]}");
    }

    Gltf& view(const std::string& bytes, const std::string& members = "") {
        append("bufferViews", sb::text(R"("buffer": 0, "byteOffset": )", buffer.size(),
                                       R"(, "byteLength": )", bytes.size(), members));
        buffer += bytes + std::string(3 - (bytes.size() + 3) % 4, '\0');
        return *this;
    }

    Gltf& accessor(const std::string& bytes, int type, int count, const char* shape,
                   const std::string& members = "", const std::string& view_members = "") {
        const std::string& views = lists["bufferViews"];
        const std::string place =
            sb::text(R"(, "bufferView": )", std::count(views.begin(), views.end(), '{'));
        append("accessors",
               sb::text(R"("componentType": )", type, R"(, "count": )", count, R"(, "type": ")",
                        shape, "\"", members, bytes.empty() ? "" : place));
        return bytes.empty() ? *this : view(bytes, view_members);
    }

    void append(const std::string& list, const std::string& members) {
        lists[list] += (lists[list].empty() ? "{" : ", {") + members + "}";
    }

    [[nodiscard]] std::string json(const std::string& uri = "") const {
        std::string out =
            sb::text(R"({"asset": {"version": "2.0"}, "buffers": [{"byteLength": )", buffer.size(),
                     uri.empty() ? "" : R"(, "uri": ")" + uri + "\"", "}]", more);
        for (const auto& [name, items] : lists) {
            out += sb::text(",\n\"", name, "\": [", items, "]");
        }
        return out + "}";
    }

    [[nodiscard]] std::string glb() const {
        std::string head = json();
        head.resize(sb::round_up<std::size_t>(head.size(), 4), ' ');
        const auto size = [](std::size_t bytes) {
            return packed({static_cast<std::uint32_t>(bytes)});
        };
        return "glTF" + size(2) + size(28 + head.size() + buffer.size()) + size(head.size()) +
               "JSON" + head + size(buffer.size()) + std::string("BIN\0", 4) + buffer;
    }

    [[nodiscard]] sb::Model model() const { return Pak().model("a.glb", glb()); }
    [[nodiscard]] sb::Result<sb::Model> read() const { return Pak().read("a.glb", glb()); }
};

std::string data_uri(const std::string& kind, const std::string& bytes) {
    std::string uri = "data:" + kind + ";base64,";
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const unsigned pair = static_cast<std::uint8_t>(bytes[bit / 8]) * 256U +
                              static_cast<std::uint8_t>(bytes[bit / 8 + 1]);
        uri +=
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >>
                                                                                   (10 - bit % 8) &
                                                                               63U];
    }
    return uri + std::string((3 - bytes.size() % 3) % 3, '=');
}

Gltf textured_square(const std::string& image, const std::string& map_members = "") {
    return Gltf()
        .accessor(packed<float>({0, 0, 1, 0, 0, 1, 1, 1}), 5126, 4, "VEC2")
        .accessor(packed<std::uint8_t>({255, 0, 255, 0, 255, 0, 255, 0}), 5121, 4, "VEC2",
                  R"(, "normalized": true)")
        .view(png_row({sb::rgb(0x405060)}))
        .primitive(
            R"("attributes": {"POSITION": 0, "TEXCOORD_0": 2, "TEXCOORD_1": 3}, "indices": 1, "material": 0)")
        .with("materials", R"({"alphaMode": "MASK", "alphaCutoff": 0.25, "pbrMetallicRoughness": {
            "baseColorFactor": [0.5, 1, 0, 0.75], "baseColorTexture": {"index": 0)" +
                               map_members + "}}}")
        .with("textures", R"({"source": 0, "sampler": 0})")
        .with("samplers", R"({"magFilter": 9728, "wrapS": 33071, "wrapT": 33648})")
        .with("images", "{" + image + "}");
}

void require_box(const sb::Model& model, const sb::Point& lo, const sb::Point& hi) {
    const sb::Bounds bounds = sb::bounds_of(model.mesh.positions);
    REQUIRE(close_to(model.origin + sb::Point(bounds.lo), lo));
    REQUIRE(close_to(model.origin + sb::Point(bounds.hi), hi));
}

} // namespace

TEST_CASE("glTF: lists, strips and fans give the same square") {
    for (const char* members : {R"("attributes": {"POSITION": 0}, "indices": 1)",
                                R"("attributes": {"POSITION": 0}, "mode": 5)",
                                R"("attributes": {"POSITION": 0}, "mode": 6, "indices": 2)",
                                R"("attributes": {"POSITION": 3})"}) {
        const sb::Model model =
            Gltf()
                .accessor(packed<std::uint32_t>({0, 1, 3, 2}), 5125, 4, "SCALAR")
                .accessor(
                    packed<std::int8_t>({0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0}),
                    5120, 6, "VEC3")
                .primitive(members)
                .model();
        CHECK(areas_of(model) == std::vector{1.0});
        CHECK(model.mesh.normals == std::vector(4, sb::Vec3(0, 0, 1)));
        CHECK(model.materials[0].name == "default");
    }
}

TEST_CASE("glTF: the default scene is baked, and named nodes are sockets") {
    Gltf file;
    file.more = R"(, "scene": 1)";
    file.with("scenes", R"({"nodes": [4]}, {"nodes": [0]})").with("nodes", R"(
        {"name": "arm", "translation": [10, 0, 0], "rotation": [0, 0, 0.707, 0.707], "scale": [2, 3, 1], "children": [1, 2]},
        {"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1]},
        {"name": "Socket_hand", "mesh": 0, "translation": [1, 0, 0], "children": [3]},
        {"mesh": 0}, {"name": "elsewhere", "mesh": 0})");
    const sb::Model model = file.model();
    require_box(model, {7, 0, 5}, {10, 2, 5});
    REQUIRE(model.sockets.size() == 2);
    require_socket(model.sockets[0], "hand", {10, 2, 0}, {0, 1, 0}, {-1, 0, 0});
    require_socket(model.sockets[1], "arm", {10, 0, 0}, {0, 1, 0}, {-1, 0, 0});
    const sb::Model distant =
        Gltf().with("nodes", R"({"mesh": 0, "translation": [1e9, 0.1, 0]})").model();
    require_box(distant, {1e9, 0.1, 0}, {1e9 + 1, 1.1, 0});
}

TEST_CASE("glTF: normals and winding survive mirrors, stretching and any size") {
    for (const char* scale :
         {"-1, 1, 1", "1, 1, -1", "-2, -1, 5", "1e-20, 1e-20, -1e-20", "1e20, 1e20, 1e20"}) {
        const sb::Model model =
            Gltf()
                .accessor(packed<std::int16_t>(
                              {0, 0, 32767, 0, 0, 0, 32767, 0, 0, 0, 32767, 0, 0, 0, 0, 0}),
                          5122, 4, "VEC3", R"(, "normalized": true)", R"(, "byteStride": 8)")
                .primitive(R"("attributes": {"POSITION": 0, "NORMAL": 2}, "indices": 1)")
                .with("nodes", sb::text(R"({"name": "n", "children": [1], "scale": [)", scale,
                                        R"(]}, {"mesh": 0, "rotation": [0.1, 0.3, 0, 0.9]})"))
                .model();
        CHECK(is_flat_shaded(model));
        CHECK_FALSE(sb::math::mirrors(model.sockets[0].transform));
    }
}

TEST_CASE("glTF: sparse accessors, morph weights, colours and skins") {
    Gltf file;
    file.view(packed<std::uint16_t>({1, 3}))
        .view(packed<float>({4, 0, 0, 4, 0, 0}))
        .accessor("", 5126, 4, "VEC3", R"(, "sparse": {"count": 2, "values": {"bufferView": 3},
                                           "indices": {"bufferView": 2, "componentType": 5123}})")
        .accessor(packed<std::uint8_t>({255, 51, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}), 5121, 4, "VEC3",
                  R"(, "normalized": true)")
        .accessor(packed<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -5, 0, 1}), 5126, 1, "MAT4")
        .primitive(
            R"("attributes": {"POSITION": 0, "COLOR_0": 3}, "indices": 1, "targets": [{"POSITION": 2}])");
    CHECK(file.model().mesh.colors[0] == sb::Color{1, 0.2F, 0, 1});
    CHECK(file.model().materials[0].color == sb::Color{1, 1, 1, 1});
    require_box(file.model(), {0, 0, 0}, {1, 1, 0});
    require_box(file.with("nodes", R"({"mesh": 0, "weights": [0.5]})").model(), {0, 0, 0},
                {3, 1, 0});
    file.with("nodes", R"({"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"translation": [0, 7, 0]})")
        .with("skins", R"({"joints": [1], "inverseBindMatrices": 4})");
    require_box(file.model(), {0, 2, 0}, {1, 3, 0});

    file.with("nodes", R"({"mesh": 0, "skin": 0, "weights": [1], "children": [1]}, {"name": "a"})");
    Pak pak({{"a.glb", file.glb()}});
    require_damage_is_survived(pak, "a.glb", "a.glb");
}

TEST_CASE("glTF: buffers and images lie in the file, in URIs or beside it") {
    const std::string png = png_row({sb::rgb(0x405060)});
    Pak pak({{"art/a b+c.png", png}});
    std::shared_ptr<const sb::Texture> shared;
    for (const std::string& image :
         {std::string(R"("bufferView": 4)"), std::string(R"("uri": "a%20b+c.png")"),
          R"("uri": ")" + data_uri("image/png", png) + "\""}) {
        const Gltf file = textured_square(image);
        pak.files["art/é+.bin"] = file.buffer + "spare";
        for (const std::string& uri :
             {std::string("%C3%A9+.bin"), data_uri("application/octet-stream", file.buffer)}) {
            const sb::Material material = pak.model("art/a.gltf", file.json(uri)).materials[0];
            REQUIRE(material.texture != nullptr);
            CHECK(material.texture->levels()[0](0, 0) == sb::rgb(0x405060));
            shared = shared == nullptr ? material.texture : shared;
            CHECK(material.texture == shared);
        }
    }
    require_damage_is_survived(pak, "art/a.gltf", "art/a.gltf");
    CHECK_ERROR("a.gltf: buffers[0]: cannot find \"no.bin\"",
                pak.read("a.gltf", Gltf().json("no.bin")));
    CHECK_ERROR("is an address", pak.read("a.gltf", Gltf().json("https://example.invalid/a.bin")));
    pak.files["short.bin"] = "1234";
    CHECK_ERROR("short.bin is cut short", pak.read("a.gltf", Gltf().json("short.bin")));
    REQUIRE_OK(pak.read("a.glb", textured_square(R"("uri": "no.png")").glb()));
    CHECK(pak.warnings().starts_with("a.glb: images[0]: cannot find \"no.png\""));
}

TEST_CASE("glTF: materials, samplers and texture transforms") {
    const std::string image = R"("bufferView": 4)";
    const sb::Material material = textured_square(image).model().materials[0];
    CHECK(material.name == "material_0");
    CHECK(material.color == sb::Color{0.5F, 1, 0, 0.75F});
    CHECK((material.opacity == sb::Opacity::cutout && material.cutoff == 0.25F &&
           material.pixelated));
    CHECK(material.wrap == std::array{sb::Wrap::clamp, sb::Wrap::mirror});
    CHECK(textured_square(image, R"(, "texCoord": 1)").model().mesh.uvs ==
          std::vector(4, sb::Vec2(1, 0)));
    const sb::Mesh moved =
        textured_square(image, R"(, "texCoord": 1, "extensions": {"KHR_texture_transform":
        {"offset": [5, 7], "scale": [2, 3], "rotation": 1.5707963267948966, "texCoord": 0}})")
            .model()
            .mesh;
    CHECK(moved.uvs == std::vector<sb::Vec2>{{5, 7}, {5, 5}, {8, 7}, {8, 5}});
    const sb::Material older = textured_square(image)
                                   .with("materials", R"({"alphaMode": "BLEND", "extensions": {
        "KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 1, 0, 0.5], "diffuseTexture": {"index": 0}}}})")
                                   .model()
                                   .materials[0];
    CHECK(older.color == sb::Color{0, 1, 0, 0.5F});
    CHECK((older.opacity == sb::Opacity::blended && older.texture != nullptr));
}

TEST_CASE("glTF: faults are named with their place") {
    const auto nodes = [](const std::string& list) { return Gltf().with("nodes", list).read(); };
    CHECK_ERROR("a.glb: line 5: nodes[0].mesh is 1, which is out of range",
                nodes(R"({"mesh": 1})"));
    CHECK_ERROR("nodes[0].mesh must be a whole number", nodes(R"({"mesh": "0"})"));
    CHECK_ERROR("nodes[0].scale must be 3 numbers", nodes(R"({"scale": [1]})"));
    CHECK_ERROR("cycle", nodes(R"({"children": [1]}, {"children": [0]})"));
    CHECK_ERROR("nodes[2] is a child of both",
                nodes(R"({"children": [2]}, {"children": [2]}, {})"));
    CHECK_ERROR("the scene has no triangles", nodes("{}"));
    CHECK_ERROR("too large for a float", nodes(R"({"mesh": 0, "scale": [1e39, 1, 1]})"));
    CHECK_ERROR("nested too deeply", nodes(R"({"extras": )" + std::string(9999, '[')));

    const auto indices = [](const std::string& bytes, int type, int count,
                            const std::string& members = "") {
        return Gltf()
            .accessor(bytes, type, count, "SCALAR", members)
            .primitive(R"("attributes": {"POSITION": 0}, "indices": 2)")
            .read();
    };
    CHECK_ERROR("primitives[0]: indices[2] is 4, which is out of range",
                indices("\1\2\4", 5121, 3));
    CHECK_ERROR("accessors[2]: it runs past the end",
                indices("\1\2\3", 5121, 3, R"(, "byteOffset": 1)"));
    CHECK_ERROR("not three for each triangle", indices("\1\2\3\1", 5121, 4));
    CHECK_ERROR("not unsigned integers", indices("\1\2\3", 5120, 3));
    CHECK_ERROR("where 3 are needed", Gltf().primitive(R"("attributes": {"POSITION": 1})").read());
    CHECK_ERROR("NORMAL: it has 3 elements for 4 positions",
                Gltf()
                    .accessor("", 5126, 3, "VEC3")
                    .primitive(R"("attributes": {"POSITION": 0, "NORMAL": 2}, "mode": 5)")
                    .read());
    for (const char* name :
         {"KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_texture_basisu"}) {
        CHECK_ERROR(name, Gltf().with("extensionsRequired", sb::text("\"", name, "\"")).read());
    }
    CHECK_ERROR("cut short", Pak().read("a.glb", Gltf().glb().substr(0, 99)));
    CHECK_ERROR("not a GLB file", Pak().read("a.glb", "solid cube"));
}

TEST_CASE("glTF: a tree may be deep, but instances may not multiply without end") {
    std::string chain;
    for (int i = 1; i < 20'000; ++i) {
        chain += sb::text(R"({"mesh": 0, "children": [)", i, "]},");
    }
    Gltf file;
    CHECK(file.with("nodes", chain + "{}").model().mesh.triangle_count() == 2 * 19'999);
    file.accessor("", 5126, 30'000, "VEC3").primitive(R"("attributes": {"POSITION": 2})");
    CHECK_ERROR("too many triangles", file.read());
}
