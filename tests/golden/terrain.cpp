#include "golden.hpp"

#include <seedbed/terrain.hpp>

namespace {

void digest_terrain(golden::Digest& digest, sb::Context& ctx) {
    const sb::terrain::Options options = {.size = {30, 80, 26}, .origin = {120, 0, 170}};
    sb::Grid2<std::uint16_t> map({7, 40});
    for (std::size_t i = 0; i < map.size(); ++i) {
        map.data()[i] = static_cast<std::uint16_t>(i % 7 * 9000 + i * 37);
    }
    std::array<sb::Mesh, 2> meshes;
    sb::terrain::generate(meshes[0], options, ctx).value();
    sb::terrain::generate(meshes[1], map.view(), options, ctx).value();
    for (const sb::Mesh& mesh : meshes) {
        digest.add_all(mesh.positions);
        digest.add_all(mesh.normals);
        digest.add_all(mesh.colors);
        digest.add_all(mesh.indices);
    }
}

const golden::Case terrain_meshes("terrain/meshes", 0xCE869584F2E9E37FU, digest_terrain);

} // namespace
