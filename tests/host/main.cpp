// The library's best-known lines, under a host's macros, without exceptions or RTTI.
#include "engine.hpp"

int main() {
    sb::Context ctx;
    sb::Grid3<float> density({33, 33, 33});
    const auto hills =
        sb::noise::fractal(sb::noise::Perlin{sb::Seed{7}}, {.frequency = 1.0 / 128, .octaves = 5});
    auto filled = sb::noise::fill(density.view(), hills, {.origin = {0, 0, 1'000'000'000}}, ctx);
    sb::Mesh mesh;
    auto meshed = sb::surface::marching_cubes(mesh, density.view(), {.level = 0.0f}, ctx);
    sb::Grid2<std::uint8_t> mask({640, 480});
    sb::Grid2<float> distance({640, 480});
    auto measured = sb::distance::transform(distance.view(), mask.view(), {}, ctx);

    const bool worked = filled && meshed && measured &&
                        density(1, 2, 3) == hills(1, 2, 1'000'000'003) &&
                        noise_elsewhere(0.3, 9.1) == sb::noise::Perlin{sb::Seed{7}}(0.3, 9.1);
    // Errors need no exceptions.
    const bool refused = !sb::terrain::make_mesh({.size = {0, 1, 1}}) && !sb::io::parse_json("{");
    std::printf("jobs %s, errors %s\n", worked ? "ran" : "failed", refused ? "came" : "got lost");
    return worked && refused ? 0 : 1;
}
