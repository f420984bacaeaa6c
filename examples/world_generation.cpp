// Generates a chunk of the default landscape, and one of floating islands from a field in C++.
#include <seedbed/noise.hpp>
#include <seedbed/world.hpp>

#include <cstdio>

namespace sb = seedbed;

int main() {
    sb::world::Recipe recipe;
    recipe.seed = sb::Seed{"valley"};
    const auto landscape = sb::world::Generator::create<sb::noise::Perlin>(recipe);
    const sb::world::Chunk home = landscape->make_chunk({0, 0}).value();

    const auto [x, y, z] = sb::noise::coordinates<3>();
    const auto lumps = sb::noise::fractal(sb::noise::Perlin{recipe.seed}, {.frequency = 1.0 / 64});
    recipe.sea_level = 0;
    const auto islands = sb::world::Generator::create(recipe, absolute(y - 70) + 4 -
                                                                  80 * sb::noise::field<3>(lumps));
    const sb::world::Chunk distant = islands->make_chunk({-7'812'500'000, 12}).value();

    std::printf("%zu and %zu bytes\n", home.memory_bytes(), distant.memory_bytes());
}
