// seedbed room: one furnished room, or a wall along a path.
#include "level_output.hpp"

namespace cli {
namespace {

struct RoomRecipe : LevelRecipe<sb::room::Options> {
    sb::room::Path path{};

    RoomRecipe() : LevelRecipe{{}, {sb::room::dungeon_style()}} {}

    static void describe(auto field) {
        LevelRecipe::describe(field);
        field(&RoomRecipe::path,
              {.name = "path", .help = "With points, a wall to lay in place of the room"});
    }
};

sb::Result<> build_room_level(BuiltLevel& built, const RoomRecipe& recipe, sb::Context& ctx) {
    return built.build([&](sb::room::Level& level, const sb::room::Decor& decor) -> sb::Result<> {
        if (recipe.path.points.empty()) {
            return sb::room::build_room(level, recipe, decor, ctx);
        }
        level.cell_size = decor.cell_size;
        const auto laid =
            sb::room::lay_walls(level.instances, recipe.path, decor.pieces, recipe.seed, ctx);
        return laid ? laid : laid.error().within("path");
    });
}

sb::Result<> exhibit_room(Gallery& gallery, sb::Context& /*ctx*/) {
    gallery.section("Rooms and walls",
                    "Modules stretched to fit, and props that never block the way.",
                    "seedbed room --size 16x12 --set theme=library -o room.glb");
    RoomRecipe recipe;
    SEEDBED_TRY(show_level(gallery, "room", "A hall", recipe, build_room_level));
    recipe.path = {
        .points = {{0, 0, 0}, {9, 0, -3}, {15, 0, 3}, {11, 0, 11}, {5, 0, 9}, {-2, 0, 8}},
        .closed = true,
        .smooth = true,
        .doors = {{31}}};
    return show_level(gallery, "rampart", "A rampart through six points", recipe, build_room_level);
}

} // namespace

Command room_command() {
    return {.name = "room",
            .summary = "Write a furnished room, or a wall along a path",
            .formats = level_formats,
            .flags = {level_size_flag},
            .examples = {"-o room.png", "--size 9x8 --set theme=library -o library.glb",
                         "--set doors[0].side=north --set doors[0].at=3 -o room.tmj"},
            .recipe_help = sb::io::recipe_help(RoomRecipe{}),
            .run = [](Run& run) { return run_level(run, RoomRecipe{}, build_room_level); },
            .exhibit = exhibit_room};
}

} // namespace cli
