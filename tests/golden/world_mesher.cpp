#include "../world/meshing.hpp"
#include "golden.hpp"

namespace {

void digest_section_meshes(golden::Digest& digest, sb::Context& ctx) {
    meshing::Block block({3, 3, 2}, meshing::hills);
    block.on_floor = true;
    meshing::for_each_cell({}, {3, 3, 2}, [&](const sb::Extent3& at) {
        block.levels.view()[at] = static_cast<std::uint8_t>((at[0] * at[1] + 2 * at[2]) % 4);
    });
    for (const bool smooth : {true, false}) {
        const sb::world::Mesher mesher(meshing::layout(smooth), {.blend = true});
        block.for_each_mesh(mesher, ctx,
                            [&](const sb::Extent3& /*at*/, const sb::world::SectionMesh& made) {
                                digest.add_all(made.mesh.positions);
                                digest.add_all(made.mesh.normals);
                                digest.add_all(made.mesh.colors);
                                digest.add_all(made.mesh.indices);
                                digest.add_all(made.materials);
                                digest.add_all(made.occlusion);
                            });
    }
}

const golden::Case section_meshes("world/meshes", 0x446C3825287DE02BU, digest_section_meshes);

} // namespace
