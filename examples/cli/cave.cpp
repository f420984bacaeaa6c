// seedbed cave: chambers from a cellular automaton, joined by passages.
#include "level_output.hpp"

namespace cli {
namespace {

struct CaveRecipe : LevelRecipe<sb::automata::CaveOptions> {
    sb::room::RockOptions stone{};

    CaveRecipe() : LevelRecipe{{}, {sb::room::cave_style()}} {}

    static void describe(auto field) {
        // A cave has no use for walls and floor tiles.
        LevelRecipe::describe([&](auto member, const sb::FieldInfo& info) {
            if (info.name != "kit") {
                field(member, info);
            }
        });
        field(&CaveRecipe::stone, {.name = "stone", .help = "The mesh of the rock"});
    }
};

sb::Result<> build_cave_level(BuiltLevel& built, const CaveRecipe& recipe, sb::Context& ctx) {
    return built.build(
        [&](sb::room::Level& level, const sb::room::Decor& decor) {
            return sb::room::build_cave(level, recipe, decor, ctx);
        },
        [&recipe, &ctx](sb::Mesh& mesh, const sb::room::Level& level) {
            return sb::room::mesh_rock(mesh, level, recipe.seed, recipe.stone, ctx);
        });
}

sb::Result<> exhibit_cave(Gallery& gallery, sb::Context& /*ctx*/) {
    gallery.section("Caves", "Chambers grown by a cellular automaton, and joined by passages.",
                    "seedbed cave --set passage_width=3 -o cave.glb");
    return show_level(gallery, "cave", "64 by 48 cells", CaveRecipe{}, build_cave_level);
}

} // namespace

Command cave_command() {
    return {.name = "cave",
            .summary = "Write a cave of joined chambers",
            .formats = level_formats,
            .flags = {level_size_flag},
            .examples = {"-o cave.png", "--size 120x80 --set passage_width=3 -o cave.tmj",
                         "--set rule=B678/S345678 --set rock=0.5 -o cave.json"},
            .recipe_help = sb::io::recipe_help(CaveRecipe{}),
            .run = [](Run& run) { return run_level(run, CaveRecipe{}, build_cave_level); },
            .exhibit = exhibit_cave};
}

} // namespace cli
