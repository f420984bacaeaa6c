// Fills a chunk of a world a trillion samples from the origin, and finds the same value again at
// one point.
#include <seedbed/noise.hpp>

#include <cstdio>

namespace sb = seedbed;

int main() {
    const auto hills =
        sb::noise::fractal(sb::noise::Perlin{sb::Seed{7}}, {.frequency = 1.0 / 128, .octaves = 5});

    sb::Context ctx;
    sb::Grid3<float> density({33, 33, 33});
    const auto filled =
        sb::noise::fill(density.view(), hills, {.origin = {0, 0, 1'000'000'000'000}}, ctx);
    if (!filled) {
        std::puts(filled.error().message.c_str());
        return 1;
    }

    std::printf("%.9g in the grid, %.9g at the point\n", density(1, 2, 3), hills(1, 2, 1e12 + 3));
}
