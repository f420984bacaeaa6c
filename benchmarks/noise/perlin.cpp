#include "support/bench.hpp"

#include <seedbed/noise.hpp>
#include <seedbed/random.hpp>

#define STB_PERLIN_IMPLEMENTATION
#include <stb_perlin.h>
#ifdef SEEDBED_HAVE_FASTNOISE2
#include <FastNoise/FastNoise.h>
#endif
#if __has_include(<FastNoiseLite.h>)
#include <FastNoiseLite.h>
#define SEEDBED_HAVE_FASTNOISELITE
#endif

#include <array>
#include <vector>

namespace {

struct Noise {
    double period;
    int octaves;

    [[nodiscard]] auto ours() const {
        return sb::noise::fractal(sb::noise::Perlin{sb::Seed{7}},
                                  {.frequency = 1 / period, .octaves = octaves});
    }

#ifdef SEEDBED_HAVE_FASTNOISE2
    [[nodiscard]] FastNoise::SmartNode<> fastnoise2() const {
        auto perlin = FastNoise::New<FastNoise::Perlin>();
        perlin->SetScale(static_cast<float>(period));
        if (octaves == 1) {
            return perlin;
        }
        auto sum = FastNoise::New<FastNoise::FractalFBm>();
        sum->SetSource(perlin);
        sum->SetOctaveCount(octaves);
        return sum;
    }
#endif

    [[nodiscard]] float stb(float x, float y, float z) const {
        const auto scale = static_cast<float>(1 / period);
        return stb_perlin_fbm_noise3(x * scale, y * scale, z * scale, 2, 0.5F, octaves);
    }

    [[nodiscard]] std::string name() const {
        return sb::text(octaves, octaves == 1 ? " octave" : " octaves", ", period ", period);
    }
};

/// Each call fills another block, as a streaming world would, so no branch pattern repeats.
template <std::size_t D>
void add_grid(const sb::Extent<D>& extent, Noise noise, double target) {
    bench::Job job(sb::text("noise grid ", extent, ", ", noise.name()), target);
    job.ours([=](benchmark::State& state, sb::Context& ctx) {
        sb::Grid<float, D> grid(extent);
        const auto field = noise.ours();
        sb::noise::FillOptions<D> region;
        for (auto _ : state) {
            region.origin.fill((region.origin[0] + extent[0]) % 10'007);
            sb::noise::fill(grid.view(), field, region, ctx).value();
            benchmark::ClobberMemory();
        }
    });
#ifdef SEEDBED_HAVE_FASTNOISE2
    job.peer("FastNoise2", [=](benchmark::State& state) {
        sb::Grid<float, D> grid(extent);
        const auto field = noise.fastnoise2();
        int corner = 0;
        for (auto _ : state) {
            corner = (corner + extent[0]) % 10'007;
            const auto at = static_cast<float>(corner);
            if constexpr (D == 2) {
                field->GenUniformGrid2D(grid.data(), at, at, extent[0], extent[1], 1, 1, 7);
            } else if constexpr (D == 3) {
                field->GenUniformGrid3D(grid.data(), at, at, at, extent[0], extent[1], extent[2], 1,
                                        1, 1, 7);
            } else {
                field->GenUniformGrid4D(grid.data(), at, at, at, at, extent[0], extent[1],
                                        extent[2], extent[3], 1, 1, 1, 1, 7);
            }
            benchmark::ClobberMemory();
        }
    });
#endif
    if constexpr (D == 3) {
        if (sb::cell_count(extent) < 50'000) {
            job.peer("stb_perlin", [=](benchmark::State& state) {
                sb::Grid3<float> grid(extent);
                const auto field = [&](double x, double y, double z) {
                    return noise.stb(static_cast<float>(x), static_cast<float>(y),
                                     static_cast<float>(z));
                };
                for (auto _ : state) {
                    sb::noise::fill(grid.view(), field).value();
                    benchmark::ClobberMemory();
                }
            });
        }
    }
}

constexpr std::size_t point_count = 8192;

struct Cloud {
    std::array<std::vector<float>, 3> axes;
    std::vector<float> values = std::vector<float>(point_count);

    Cloud() {
        sb::random::Rng rng;
        for (auto& axis : axes) {
            while (axis.size() < point_count) {
                axis.push_back(sb::random::uniform(rng, -5000.0F, 5000.0F));
            }
        }
    }

    template <class Field>
    void one_by_one(benchmark::State& state, const Field& field) {
        for (auto _ : state) {
            for (std::size_t i = 0; i < point_count; ++i) {
                values[i] = field(axes[0][i], axes[1][i], axes[2][i]);
            }
            benchmark::ClobberMemory();
        }
    }
};

void add_points(Noise noise) {
    bench::Job scattered(sb::text("noise at 8192 3D points, ", noise.name()), 1);
    scattered.ours([=](benchmark::State& state, sb::Context& ctx) {
        Cloud cloud;
        const auto field = noise.ours();
        const sb::noise::Columns<float, 3> points = {cloud.axes[0], cloud.axes[1], cloud.axes[2]};
        for (auto _ : state) {
            sb::noise::sample(cloud.values, field, points, ctx).value();
            benchmark::ClobberMemory();
        }
    });
#ifdef SEEDBED_HAVE_FASTNOISE2
    scattered.peer("FastNoise2", [=](benchmark::State& state) {
        Cloud cloud;
        const auto field = noise.fastnoise2();
        for (auto _ : state) {
            field->GenPositionArray3D(cloud.values.data(), point_count, cloud.axes[0].data(),
                                      cloud.axes[1].data(), cloud.axes[2].data(), 0, 0, 0, 7);
            benchmark::ClobberMemory();
        }
    });
#endif

    bench::Job single(sb::text("noise one by one, 8192 points, ", noise.name()), 1);
    single.ours([=](benchmark::State& state, sb::Context& /*ctx*/) {
        Cloud().one_by_one(state, noise.ours());
    });
    single.peer("stb_perlin", [=](benchmark::State& state) {
        Cloud().one_by_one(state, [&](float x, float y, float z) { return noise.stb(x, y, z); });
    });
#ifdef SEEDBED_HAVE_FASTNOISELITE
    single.peer("FastNoiseLite", [=](benchmark::State& state) {
        FastNoiseLite field(7);
        field.SetNoiseType(FastNoiseLite::NoiseType_Perlin);
        field.SetFrequency(static_cast<float>(1 / noise.period));
        field.SetFractalType(noise.octaves > 1 ? FastNoiseLite::FractalType_FBm
                                               : FastNoiseLite::FractalType_None);
        field.SetFractalOctaves(noise.octaves);
        Cloud().one_by_one(state,
                           [&](float x, float y, float z) { return field.GetNoise(x, y, z); });
    });
#endif
}

const bench::Suite perlin_jobs([] {
    for (const int side : {16, 17, 32, 33, 64, 128}) {
        add_grid<3>({side, side, side}, {128, 5}, 10);
    }
    for (const int side : {16, 32, 128}) {
        add_grid<3>({side, side, side}, {32, 5}, 5);
    }
    add_grid<3>({100, 37, 59}, {91.3, 6}, 0);
    add_grid<3>({64, 64, 64}, {1.1, 1}, 1.3);
    add_grid<3>({64, 64, 64}, {0.3, 1}, 0);
    add_grid<3>({256, 1, 256}, {128, 5}, 0);
    add_grid<2>({256, 256}, {128, 1}, 4);
    add_grid<2>({256, 256}, {128, 5}, 4);
    add_grid<2>({2048, 2048}, {128, 5}, 4);
    add_grid<4>({32, 32, 32, 4}, {128, 5}, 0);
    add_points({128, 1});
    add_points({128, 5});
});

} // namespace
