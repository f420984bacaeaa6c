// Writes a mesh as binary glTF 2.0: one node with one primitive and a matte material.
#pragma once

#include <seedbed/io/mesh.hpp>
#include <seedbed/io/source/glb_file.hpp>

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
namespace seedbed::io {

Result<> encode_glb(Bytes& out, const Mesh& mesh) {
    SEEDBED_TRY(validate(mesh));
    detail::GlbFile file;
    if (!mesh.indices.empty()) {
        const detail::GlbRun run{
            mesh.triangle_count(),
            file.materials.add(text(
                R"({"name":"matte",)", detail::has_alpha(mesh) ? R"("alphaMode":"BLEND",)" : "",
                R"("pbrMetallicRoughness":{"metallicFactor":0,"roughnessFactor":1}})"))};
        file.nodes.add(text(R"({"mesh":)", file.add_mesh(mesh, {&run, 1}, {}), "}"));
    }
    return file.store(out);
}

} // namespace seedbed::io
// NOLINTEND(misc-definitions-in-headers)
