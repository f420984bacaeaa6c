// Builds a dungeon and a fence, and prints what an engine would draw.
#include <seedbed/room.hpp>

#include <cstdio>

namespace sb = seedbed;

sb::Result<> build(sb::room::Level& level) {
    const auto decor = sb::room::Decor::create(sb::room::dungeon_style());
    SEEDBED_TRY(decor);
    SEEDBED_TRY(
        sb::room::build_dungeon(level, {.seed = sb::Seed{"mossy"}, .size = {40, 24}}, *decor));

    const auto fence = sb::room::Pieces::create({.walls = {{"fence"}},
                                                 .corners = {{"fence_post"}},
                                                 .pillars = {{"fence_post"}},
                                                 .pillar_every = 1});
    SEEDBED_TRY(fence);
    const sb::room::Path path = {.points = {{0, 0, -2}, {15, 0, -6}, {40, 0, -2}}, .smooth = true};
    return sb::room::lay_walls(level.instances, path, *fence);
}

int main() {
    sb::room::Level level;
    if (const sb::Result<> built = build(level); !built) {
        std::puts(built.error().message.c_str());
        return 1;
    }
    for (int y = 0; y < level.cells.height(); ++y) {
        for (int x = 0; x < level.cells.width(); ++x) {
            std::putchar(sb::room::letter_of(level.cells(x, y)));
        }
        std::putchar('\n');
    }
    for (const sb::Instances& batch : level.instances) {
        std::printf("draw %s %zu times\n", batch.name.c_str(), batch.transforms.size());
    }
}
