#include "golden.hpp"

#include <seedbed/creature.hpp>

namespace {

void digest_creature_bodies(golden::Digest& digest, sb::Context& /*ctx*/) {
    for (int seed = 0; seed < 55; ++seed) {
        const auto genome = sb::creature::mutate({.seed = sb::Seed{seed}}, {});
        const sb::creature::Body body = *sb::creature::make_body(genome);
        for (const sb::creature::Part& part : body.parts) {
            digest.add(part.position);
            digest.add(part.radius);
            digest.add(part.color);
            digest.add(part.walk);
            digest.add(part.idle);
        }
        digest.add(body.gait);
    }
}

void digest_creature_sheets(golden::Digest& digest, sb::Context& ctx) {
    const auto rig =
        sb::creature::make_body({.seed = sb::Seed{2}}).and_then(sb::creature::make_rig);
    for (const bool pixel_art : {false, true}) {
        const sb::raster::Sheet sheet =
            *sb::creature::make_sheet(*rig,
                                      {.look = {.size = 32, .pixel_art = pixel_art},
                                       .animations = {sb::creature::Animation::walk},
                                       .directions = 3,
                                       .frames = 1,
                                       .normals = pixel_art},
                                      ctx);
        digest.add_all(sheet.image);
        digest.add_all(sheet.normals);
        digest.add(sheet.tags[1].velocity);
    }
}

const golden::Case creature_bodies("creature/bodies", 0xD0E170C89A684D41U, digest_creature_bodies);
const golden::Case creature_sheets("creature/sheets", 0x64B7C7EF92107C05U, digest_creature_sheets);

} // namespace
