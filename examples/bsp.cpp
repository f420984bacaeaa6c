// Lays out a dungeon, and prints it with treasure in each room that has only one door.
#include <seedbed/bsp.hpp>

#include <algorithm>
#include <cstdio>

namespace sb = seedbed;

int main() {
    const auto layout = sb::bsp::make_layout({.seed = sb::Seed{"old keep"}, .size = {64, 28}});
    if (!layout) {
        std::puts(layout.error().message.c_str());
        return 1;
    }

    sb::Grid2<char> map(layout->cells.extent());
    std::transform(layout->cells.begin(), layout->cells.end(), map.begin(),
                   [](sb::Cell cell) { return "#.+"[static_cast<int>(cell)]; });
    for (const sb::bsp::Room& room : layout->rooms) {
        if (room.degree == 1 && room.depth > 0) {
            map.view()[room.floor.corner] = '$';
        }
    }
    map.view()[layout->entrance] = '<';
    map.view()[layout->exit] = '>';

    for (int y = 0; y < map.height(); ++y) {
        std::printf("%.*s\n", map.width(), &map(0, y));
    }
}
