// Writes a mesh as binary glTF 2.0: one node with one primitive and a matte material.
#pragma once

#include <seedbed/core/bounds.hpp>
#include <seedbed/io/mesh.hpp>
#include <seedbed/io/source/bytes.hpp>

#include <algorithm>
#include <cstring>
#include <string>
#include <string_view>

SEEDBED_EXACT_BEGIN
namespace seedbed::io::detail {

/// glTF forbids normals of any other length. One that is near enough keeps its bits.
inline std::uint8_t* store_unit_normals(std::uint8_t* to, const std::vector<Vec3>& normals) {
    for (const Vec3& normal : normals) {
        const float square = math::dot(normal, normal);
        to = store_little(to,
                          square > 0.9995F && square < 1.0005F ? normal : math::normalize(normal));
    }
    return to;
}

} // namespace seedbed::io::detail
SEEDBED_EXACT_END

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
namespace seedbed::io {
namespace detail {

/// The accessors of a GLB file, each with its own view of the one buffer.
struct GlbArrays {
    // glTF names these by OpenGL's numbers.
    static constexpr int uint16 = 5123;
    static constexpr int uint32 = 5125;
    static constexpr int float32 = 5126;
    static constexpr int vertex_buffer = 34962;
    static constexpr int index_buffer = 34963;

    std::string accessors{};
    std::string views{};
    std::string attributes{};
    std::size_t count = 0;
    std::uint64_t size = 0;

    void add_attribute(std::string_view name, std::size_t elements, std::size_t floats,
                       std::string_view bounds = {}) {
        if (elements > 0) {
            attributes += text(count > 0 ? "," : "", "\"", name, "\":", count);
            add(text("VEC", floats), float32, elements, 4 * floats, vertex_buffer, bounds);
        }
    }

    void add(std::string_view type, int component, std::size_t elements, std::size_t element_size,
             int target, std::string_view bounds = {}) {
        const char* comma = count > 0 ? "," : "";
        const std::uint64_t length = std::uint64_t{elements} * element_size;
        accessors += text(comma, R"({"bufferView":)", count, R"(,"componentType":)", component,
                          R"(,"count":)", elements, R"(,"type":")", type, "\"", bounds, "}");
        views += text(comma, R"({"buffer":0,"byteOffset":)", size, R"(,"byteLength":)", length,
                      R"(,"target":)", target, "}");
        size += round_up<std::uint64_t>(length, 4);
        ++count;
    }
};

struct GlbPlan {
    std::string json{};
    std::uint64_t binary_size = 0;
    bool translucent = false;
    bool short_indices = false;
};

inline std::string glb_bounds(const Mesh& mesh) {
    // As doubles, so that readers which compare in double precision find them exact too.
    const auto list = [](const Vec3& v) {
        return text("[", double{v.x}, ",", double{v.y}, ",", double{v.z}, "]");
    };
    const Bounds bounds = bounds_of(mesh.positions);
    return text(R"(,"min":)", list(bounds.lo), R"(,"max":)", list(bounds.hi));
}

inline GlbPlan plan_glb(const Mesh& mesh) {
    GlbPlan plan{
        R"({"asset":{"version":"2.0","generator":"seedbed"},"scene":0,"scenes":[{"nodes":[0]}],)"};
    // glTF has no empty mesh, so a node without one stands for it.
    if (mesh.indices.empty()) {
        plan.json += R"("nodes":[{}]})";
        return plan;
    }
    plan.translucent = std::any_of(mesh.colors.begin(), mesh.colors.end(),
                                   [](const Color& color) { return color.a < 1; });
    // The index 65535 is reserved in 16-bit buffers.
    plan.short_indices = mesh.positions.size() <= 65535;
    GlbArrays arrays;
    arrays.add_attribute("POSITION", mesh.positions.size(), 3, glb_bounds(mesh));
    arrays.add_attribute("NORMAL", mesh.normals.size(), 3);
    arrays.add_attribute("TEXCOORD_0", mesh.uvs.size(), 2);
    arrays.add_attribute("COLOR_0", mesh.colors.size(), plan.translucent ? 4 : 3);
    arrays.add("SCALAR", plan.short_indices ? GlbArrays::uint16 : GlbArrays::uint32,
               mesh.indices.size(), plan.short_indices ? 2 : 4, GlbArrays::index_buffer);
    plan.binary_size = arrays.size;
    plan.json +=
        text(R"("nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{)", arrays.attributes,
             R"(},"indices":)", arrays.count - 1, R"(,"material":0}]}],)",
             R"("materials":[{"name":"matte",)", plan.translucent ? R"("alphaMode":"BLEND",)" : "",
             R"("pbrMetallicRoughness":{"metallicFactor":0,"roughnessFactor":1}}],)",
             R"("accessors":[)", arrays.accessors, R"(],"bufferViews":[)", arrays.views,
             R"(],"buffers":[{"byteLength":)", arrays.size, "}]}");
    return plan;
}

template <class T>
std::uint8_t* store_all(std::uint8_t* to, const std::vector<T>& values) {
    return std::copy_n(reinterpret_cast<const std::uint8_t*>(values.data()),
                       values.size() * sizeof(T), to);
}

inline void store_glb_arrays(std::uint8_t* to, const Mesh& mesh, const GlbPlan& plan) {
    to = store_all(to, mesh.positions);
    to = store_unit_normals(to, mesh.normals);
    to = store_all(to, mesh.uvs);
    for (const Color& color : mesh.colors) {
        for (const float channel : {color.r, color.g, color.b}) {
            to = store_little(to, clamp(channel, 0.0F, 1.0F));
        }
        if (plan.translucent) {
            to = store_little(to, clamp(color.a, 0.0F, 1.0F));
        }
    }
    if (!plan.short_indices) {
        store_all(to, mesh.indices);
        return;
    }
    for (const std::uint32_t index : mesh.indices) {
        to = store_little(to, static_cast<std::uint16_t>(index));
    }
}

inline std::uint8_t* store_glb_chunk_header(std::uint8_t* to, std::uint64_t size,
                                            std::string_view type) {
    return store_bytes(store_little(to, static_cast<std::uint32_t>(size)), as_bytes(type));
}

} // namespace detail

Result<> encode_glb(Bytes& out, const Mesh& mesh) {
    SEEDBED_TRY(validate(mesh));
    detail::GlbPlan plan = detail::plan_glb(mesh);
    plan.json.resize(round_up<std::size_t>(plan.json.size(), 4), ' ');
    const std::uint64_t size =
        20 + plan.json.size() + (plan.binary_size > 0 ? 8 + plan.binary_size : 0);
    if (size > UINT32_MAX) {
        return limit_exceeded("the mesh takes ", size, " bytes, but a GLB file holds at most ",
                              UINT32_MAX, ": write it in parts");
    }
    out.assign(to_size(size), 0);
    std::uint8_t* to = detail::store_bytes(out.data(), as_bytes("glTF"));
    to = detail::store_little(to, std::uint32_t{2});
    to = detail::store_little(to, static_cast<std::uint32_t>(size));
    to = detail::store_glb_chunk_header(to, plan.json.size(), "JSON");
    to = detail::store_bytes(to, as_bytes(plan.json));
    if (plan.binary_size > 0) {
        to = detail::store_glb_chunk_header(to, plan.binary_size, {"BIN\0", 4});
        detail::store_glb_arrays(to, mesh, plan);
    }
    return {};
}

} // namespace seedbed::io
// NOLINTEND(misc-definitions-in-headers)
