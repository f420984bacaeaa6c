#include "golden.hpp"

#include <seedbed/room.hpp>

namespace {

void digest_levels(golden::Digest& digest, sb::Context& ctx) {
    const auto decor = sb::room::Decor::create(sb::room::dungeon_style());
    sb::room::Level level;
    const auto add_level = [&] {
        digest.add_all(level.cells);
        for (const sb::Instances& batch : level.instances) {
            digest.add_all(batch.transforms);
        }
        for (const sb::room::Spawn& spawn : level.spawns) {
            digest.add(spawn.cell);
        }
    };
    sb::room::build_dungeon(level, {.size = {40, 30}}, *decor, ctx).value();
    add_level();
    sb::room::build_room(level, {.size = {12, 9}, .origin = {-7, 3}}, *decor, ctx).value();
    const sb::room::Path path = {{{0, 0, 0}, {9, 1, -3}, {15, 0, 3}, {4, 0, 9}}, true, true, {{5}}};
    sb::room::lay_walls(level.instances, path, decor->pieces, sb::Seed{3}, ctx).value();
    add_level();
    sb::room::build_cave(level, {.size = {30, 20}},
                         *sb::room::Decor::create(sb::room::cave_style()), ctx)
        .value();
    add_level();
    sb::Mesh rock;
    sb::room::mesh_rock(rock, level, sb::Seed{4}, {}, ctx).value();
    digest.add_all(rock.positions);
    digest.add_all(rock.colors);
}

const golden::Case room_levels("room/levels", 0x925192289D9FE3ECU, digest_levels);

} // namespace
