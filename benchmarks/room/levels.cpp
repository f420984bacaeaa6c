// Whole levels, with walls, floors and props. They have no peer; the sizes show how the cost grows.
#include "support/bench.hpp"

#include <seedbed/room.hpp>

namespace {

template <class Build>
void add_level_job(const std::string& name, sb::room::Style (*style)(), const Build& build) {
    bench::Job(name).ours([=](benchmark::State& state, sb::Context& ctx) {
        const auto decor = sb::room::Decor::create(style());
        sb::room::Level level;
        build(level, *decor, ctx).value();
        for ([[maybe_unused]] auto turn : state) {
            build(level, *decor, ctx).value();
        }
    });
}

const bench::Suite levels([] {
    for (const int side : {16, 128, 1024}) {
        const sb::Extent2 size = {side, side};
        add_level_job(
            sb::text("room, walled and furnished, ", size), sb::room::dungeon_style,
            [options = sb::room::Options{.size = size}](auto& level, auto& decor, auto& ctx) {
                return sb::room::build_room(level, options, decor, ctx);
            });
    }
    for (const sb::Extent2 size : {sb::Extent2{48, 36}, {480, 360}, {1024, 1024}}) {
        add_level_job(sb::text("dungeon, walled and furnished, ", size), sb::room::dungeon_style,
                      [=](auto& level, auto& decor, auto& ctx) {
                          return sb::room::build_dungeon(level, {.size = size}, decor, ctx);
                      });
        add_level_job(sb::text("cave, furnished, ", size), sb::room::cave_style,
                      [=](auto& level, auto& decor, auto& ctx) {
                          return sb::room::build_cave(level, {.size = size}, decor, ctx);
                      });
    }
});

} // namespace
