// Builds the density of a voxel world from noises, and fills only the sections that its surface may
// cross. Then it loads the same graph from a recipe.
#include <seedbed/io.hpp>
#include <seedbed/noise.hpp>

#include <cstdio>

namespace sb = seedbed;
namespace noise = sb::noise;

constexpr std::string_view written = R"json({
  "dimensions": 3,
  "nodes": {
    "hills":  {"type": "perlin", "frequency": 0.008, "octaves": 5},
    "swirl":  {"type": "perlin", "frequency": 0.02},
    "crags":  {"type": "perlin", "frequency": 0.05, "octaves": 2},
    "warped": {"type": "warp", "input": "hills", "by": "swirl", "amplitude": 12},
    "height": "40 + terrace(60 * warped, 8, 0.5)"
  },
  "output": "y - flat(height) + 4 * crags"
})json";

int main() {
    const sb::Seed seed{7};
    const auto perlin = [&](const char* name, double frequency, int octaves) {
        return noise::fractal(noise::Perlin{seed.child(name)}, {frequency, octaves});
    };
    const noise::Field hills = noise::field<2>(perlin("hills", 0.008, 5));
    const noise::Field swirl = noise::field<2>(perlin("swirl", 0.02, 1));
    const noise::Field crags = noise::field<3>(perlin("crags", 0.05, 2));
    const noise::Field warped = noise::domain_warp(hills, swirl, 12);
    const noise::Field height = 40 + noise::terrace(60 * warped, 8, 0.5);
    const noise::Field density = noise::plane({0, 1, 0}) - noise::flat(height) + 4 * crags;

    sb::Context ctx;
    sb::Grid3<float> section({17, 17, 17});
    int filled = 0;
    for (std::int64_t y = -128; y < 128; y += 16) {
        const noise::FillOptions<3> place = {.origin = {1'000'000'000, y, 0}};
        if (noise::bounds(density, noise::box_of(section.extent(), place))->contains(0)) {
            noise::fill(section.view(), density, place, ctx).value();
            ++filled;
        }
    }
    std::printf("%d of 16 sections needed filling\n", filled);

    noise::Graph graph;
    sb::io::parse_recipe(graph, written).value();
    const noise::Field loaded = noise::load<3, noise::Perlin>(graph, seed).value();
    const noise::Slope<3> slope = noise::slope_at(loaded, 10.5, 3, 20);
    std::printf("%g, rising by %g along x\n", slope.value, slope.gradient[0]);
    return slope.value == density(10.5, 3, 20) ? 0 : 1;
}
