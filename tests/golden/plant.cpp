#include "golden.hpp"

#include <seedbed/lsystem/turtle.hpp>
#include <seedbed/plant/model.hpp>

namespace {

void digest_plant(golden::Digest& digest, sb::Context& ctx) {
    const auto drawing = sb::lsystem::make_drawing(
        {"F/+F[&F[+~L]/^F~K][^F-F&~L{+f+f+f}]//&F[-F~L]F~L"}, {.angle = 37, .width = 0}, ctx);
    const sb::plant::Look look = {
        .leaf = {.shape = sb::plant::Shape::sprig, .bend = 50, .fold = 15}, .texture_size = 32};
    const sb::Model model = *sb::plant::make_model(*drawing, look, ctx);
    digest.add_all(model.mesh.positions);
    digest.add_all(model.mesh.normals);
    digest.add_all(model.mesh.colors);
    digest.add_all(model.mesh.uvs);
    digest.add_all(model.mesh.indices);
    for (const sb::Material& material : model.materials) {
        if (material.texture != nullptr) {
            digest.add_all(material.texture->levels()[0]);
        }
    }
}

const golden::Case plant_model("plant/model", 0xFE5A900952E8A048U, digest_plant);

} // namespace
