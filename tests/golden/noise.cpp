#include "golden.hpp"

#include <seedbed/noise.hpp>

namespace {

template <std::size_t D>
void digest_fractals(golden::Digest& digest, const sb::Extent<D>& extent, sb::Context& ctx) {
    using sb::noise::Shape;
    for (const Shape shape : {Shape::fbm, Shape::ridged, Shape::billow}) {
        const auto field = sb::noise::fractal(sb::noise::Perlin{sb::Seed{7}}, {.frequency = 0.031,
                                                                               .octaves = 3,
                                                                               .lacunarity = 2.7,
                                                                               .gain = 0.45,
                                                                               .shape = shape,
                                                                               .weights = {0.9}});
        const sb::noise::FillOptions<D> region = {.origin = {-1'000'000'000'007}, .step = 1.1};
        digest.add_all(sb::noise::make_grid(extent, field, region, ctx).value());
    }
}

const golden::Case noise_grids("noise/grids", 0x0A403A7248E66633U,
                               [](golden::Digest& digest, sb::Context& ctx) {
                                   digest_fractals<2>(digest, {150, 19}, ctx);
                                   digest_fractals<3>(digest, {17, 9, 20}, ctx);
                                   digest_fractals<4>(digest, {9, 5, 4, 3}, ctx);
                               });

const golden::Case noise_points("noise/points", 0x645BAF224154292AU,
                                [](golden::Digest& digest, sb::Context& ctx) {
                                    const auto field =
                                        sb::noise::fractal(sb::noise::Perlin{sb::Seed{"hills"}});
                                    std::vector<sb::Vec3> points;
                                    for (int i = 0; i < 203; ++i) {
                                        points.emplace_back(i * 37.3, i * -5.1, i * i);
                                        digest.add(field(points.back().x, points.back().y));
                                    }
                                    std::vector<float> values(points.size());
                                    sb::noise::sample(values, field, points, ctx).value();
                                    digest.add_all(values);
                                });

const golden::Case
    noise_tiles("noise/tiles", 0xB50AD2A3A3EB4C19U, [](golden::Digest& digest, sb::Context& ctx) {
        const auto source = sb::noise::Value{sb::Seed{3}}.tiled({100, 37.3});
        const auto field = sb::noise::fractal(source, {.frequency = 0.031, .lacunarity = 2.7});
        digest.add_all(sb::noise::make_grid<2>({70, 50}, field,
                                               {.origin = {-9, 1'000'000'007}, .step = 1.1}, ctx)
                           .value());
    });

const golden::Case noise_regions(
    "noise/regions", 0x43E9585668A863EEU, [](golden::Digest& digest, sb::Context& /*ctx*/) {
        const auto field =
            sb::noise::fractal(sb::noise::Perlin{sb::Seed{5}}, {.shape = sb::noise::Shape::ridged});
        for (int i = 0; i < 50; ++i) {
            digest.add(sb::noise::slope_at(field, i * 37.3, i * -5.1, i * i));
            const auto box = sb::noise::box_of<3>({9, 17, 3}, {.origin = {i * 41, -i, i * i}});
            digest.add(sb::noise::bounds(field, box).value());
        }
    });

} // namespace
