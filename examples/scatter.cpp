// Plants one chunk of an endless forest: oaks and bushes that thin out towards a road at x = 0.
#include <seedbed/random.hpp>
#include <seedbed/scatter.hpp>

#include <cmath>
#include <cstdio>

namespace sb = seedbed;

int main() {
    const sb::scatter::PoissonOptions forest{
        .seed = sb::Seed{"mossy"}.child("forest"),
        .kinds = {{.footprint = 4, .share = 1}, {.footprint = 1, .share = 5}}};
    const sb::scatter::Box2 chunk{.origin = {-32, 7'000'000'000'000}, .hi = {32, 32}};
    const auto density = [&](const sb::scatter::Point2& point) {
        return std::abs(static_cast<double>(chunk.origin[0]) + point.position.x) / 20;
    };

    sb::Context ctx;
    std::vector<sb::scatter::Point2> plants;
    const auto planted = sb::scatter::poisson(plants, chunk, density, forest, ctx);
    if (!planted) {
        std::puts(planted.error().message.c_str());
        return 1;
    }

    for (const sb::scatter::Point2& plant : plants) {
        sb::random::Rng rng(plant.seed);
        std::printf("%s %d at %.2f, %.2f\n", plant.kind == 0 ? "oak" : "bush",
                    sb::random::integer(rng, 1, 3), plant.position.x, plant.position.y);
    }
}
