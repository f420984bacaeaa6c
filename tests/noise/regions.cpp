#include "properties.hpp"

namespace noise = sb::noise;
namespace rnd = sb::random;

namespace {

/// Whole numbers, with some axes left endless.
noise::Period random_period(rnd::Rng& rng) {
    constexpr std::array lengths = {0, 1, 7, 64, 100, 1023};
    noise::Period period{};
    for (double& length : period) {
        length = rnd::choose(rng, lengths);
    }
    return period;
}

template <class Source>
auto random_field(rnd::Rng& rng, bool tiled) {
    const Source source{sb::Seed{rng()}};
    const noise::Period period = tiled ? random_period(rng) : noise::Period{};
    return noise::fractal(source.tiled(period), properties::random_fractal(rng));
}

} // namespace

TEMPLATE_TEST_CASE("lattice gradients match differences", "", noise::Perlin, noise::Value) {
    rnd::Rng rng;
    for (int round = 0; round < 12; ++round) {
        const auto field =
            noise::fractal(TestType{sb::Seed{round}}, properties::random_fractal(rng));
        const double creased = field.layers().folded() ? 0.04 : 0;
        properties::gradients_match_differences<2>(field, rng, creased);
        properties::gradients_match_differences<3>(field, rng, creased);
        properties::gradients_match_differences<4>(field, rng, creased);
    }
    properties::gradients_match_differences<3>(TestType{sb::Seed{1}, 0.3}.tiled({8, 0, 4}), rng);
}

TEMPLATE_TEST_CASE("lattice bounds hold", "", noise::Perlin, noise::Value) {
    rnd::Rng rng;
    for (int round = 0; round < 1500; ++round) {
        const auto field = random_field<TestType>(rng, round % 3 == 0);
        properties::bounds_hold<2>(field, rng);
        properties::bounds_hold<3>(field, rng);
        properties::bounds_hold<4>(field, rng);
        properties::bounds_hold<3>(TestType{sb::Seed{round}, 1e4}, rng);
    }
}

TEST_CASE("bounds let a voxel world skip most of its air and rock") {
    const auto hills = noise::fractal(noise::Perlin{sb::Seed{7}}, {.frequency = 1.0 / 128});
    int uniform = 0;
    int skipped = 0;
    for (const auto& [x, y, z] : properties::cells_of<3>({10, 16, 10})) {
        // The ground is where the noise, times 128, is above the height.
        const noise::FillOptions<3> region = {.origin = {x * 48, y * 16 - 128, z * 48}};
        const auto bottom = static_cast<float>(region.origin[1]);
        const auto section = noise::make_grid<3>({17, 17, 17}, hills, region).value();
        std::size_t solid = 0;
        for (std::size_t i = 0; i < section.size(); ++i) {
            solid += section.data()[i] * 128 > bottom + static_cast<float>(i / 17 % 17) ? 1U : 0U;
        }
        uniform += solid == 0 || solid == section.size() ? 1 : 0;
        const auto [lo, hi] = noise::bounds(hills, noise::box_of(section.extent(), region)).value();
        skipped += hi * 128 < bottom || lo * 128 > bottom + 16 ? 1 : 0;
    }
    CHECK(skipped > 0.7 * uniform);
}

TEMPLATE_TEST_CASE("tiled lattice noise repeats without a seam", "", noise::Perlin, noise::Value) {
    rnd::Rng rng;
    for (int round = 0; round < 20; ++round) {
        const auto field = random_field<TestType>(rng, true);
        properties::tiles_repeat<2>(field, rng, 8);
        properties::tiles_repeat<3>(field, rng, 8);
        properties::forms_agree<2>(field, rng);
        properties::forms_agree<3>(field, rng);
    }
}

TEST_CASE("tiling fits the nearest whole number of cells, and at least one") {
    const auto tiled = [](double frequency) {
        const auto field = noise::Perlin{sb::Seed{4}, frequency}.tiled({100, 100});
        return noise::make_grid<2>({100, 100}, field).value();
    };
    CHECK(properties::same_bits(tiled(0.034), tiled(0.026)));
    CHECK(!properties::same_bits(tiled(0.034), tiled(0.036)));
    CHECK(properties::same_bits(tiled(1e-6), tiled(0.01)));

    // Where the cells already fit, only those beside the seam change.
    const noise::Perlin endless{sb::Seed{4}, 1.0 / 16};
    CHECK(endless.tiled({256, 256})(100.5, 31) == endless(100.5, 31));
}

TEST_CASE("bad periods, boxes and points for slopes are refused by name") {
    const noise::Perlin field;
    CHECK_ERROR("period[1] must be", field.tiled({8, -8}).validate());
    CHECK_ERROR("period[0] must be", field.tiled({std::nan("")}).validate());
    CHECK(std::isnan(field.tiled({8, -8})(1, 2)));
    CHECK_ERROR("period[2] holds",
                noise::fractal(field.tiled({0, 0, 1e9}), {.frequency = 1}).validate());

    CHECK_ERROR("from 2 to 1 along axis 1", noise::bounds(field, noise::Box<2>{{0, 2}, {0, 1}}));
    CHECK_ERROR("along axis 0", noise::bounds(field, noise::Box<2>{{0, 0}, {std::nan(""), 1}}));
    CHECK_ERROR("frequency", noise::bounds(noise::Perlin{sb::Seed{}, -1}, noise::Box<2>{}));

    CHECK(std::isnan(noise::slope_at(field, 1e300, 0).gradient[1]));
    const std::vector<std::array<double, 2>> points = {{0, 0}, {0, 1e300}};
    std::vector<noise::Slope<2>> slopes(2);
    CHECK_ERROR("point 1", noise::sample_slopes(slopes, field, points));
}
