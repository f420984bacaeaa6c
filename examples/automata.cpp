// Digs a cave, then grows patches of moss on its floor with a rule of its own.
#include <seedbed/automata.hpp>

#include <cstdio>

namespace sb = seedbed;
namespace ca = sb::automata;

int main() {
    const sb::Seed seed{"damp hollow"};
    const auto cave = ca::make_cave({.seed = seed, .size = {72, 32}, .passage_width = 2});
    if (!cave) {
        std::puts(cave.error().message.c_str());
        return 1;
    }

    ca::BitGrid moss(cave->cells.extent());
    ca::fill(moss.view(), seed.child("moss"), 0.36F).value();
    const ca::Rule rule = ca::parse_rule("B678/S345678").value();
    ca::step(moss.view(), rule, {.steps = 6, .border = ca::Border::mirror}).value();

    for (int y = 0; y < moss.height(); ++y) {
        for (int x = 0; x < moss.width(); ++x) {
            const char ground = moss(x, y) ? '"' : '.';
            std::putchar(sb::walkable(cave->cells(x, y)) ? ground : '#');
        }
        std::putchar('\n');
    }
    std::printf("%zu chambers, %zu passages\n", cave->chambers.size(), cave->passages.size());
}
