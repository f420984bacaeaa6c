#include "properties.hpp"

#include <seedbed/noise.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace noise = sb::noise;

namespace {

double correlation(const sb::Grid2<float>& a, const sb::Grid2<float>& b) {
    double ab = 0;
    double aa = 0;
    double bb = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        ab += double{a.data()[i]} * b.data()[i];
        aa += double{a.data()[i]} * a.data()[i];
        bb += double{b.data()[i]} * b.data()[i];
    }
    return ab / std::sqrt(aa * bb);
}

/// The most that any choice of corners could give at a cell's centre, where the bound is tightest.
template <std::size_t D>
double highest_possible() {
    const auto& corners = noise::detail::corners<D>;
    double longest = 0;
    for (std::size_t index = 0; index < 8; ++index) {
        double squared = 0;
        for (const auto& axis : corners.gradients) {
            squared += double{axis[index]} * axis[index];
        }
        longest = std::max(longest, std::sqrt(squared));
    }
    return corners.height + longest * std::sqrt(D) / 2;
}

} // namespace

TEST_CASE("values stay within [-1, 1], and use much of it") {
    for (const double highest :
         {highest_possible<1>(), highest_possible<2>(), highest_possible<3>(),
          highest_possible<4>(), highest_possible<7>()}) {
        CHECK(highest < 0.99995);
    }
    for (const auto shape : {noise::Shape::fbm, noise::Shape::ridged, noise::Shape::billow}) {
        const auto field =
            noise::fractal(noise::Perlin{}, {.frequency = 0.237, .octaves = 1, .shape = shape});
        const auto line = noise::make_grid<1>({100'000}, field).value();
        const auto sheet = noise::make_grid<2>({1000, 1000}, field).value();
        for (const auto& [lo, hi] : {std::minmax_element(line.begin(), line.end()),
                                     std::minmax_element(sheet.begin(), sheet.end())}) {
            CHECK((*lo >= -1 && *lo < -0.8F));
            CHECK((*hi <= 1 && *hi > 0.8F));
        }
    }
}

TEST_CASE("gradients are of one length, and favour no direction") {
    const auto check_frame = [](const auto& corners) {
        const auto& axes = corners.gradients;
        const double length =
            std::inner_product(axes[0].begin(), axes[0].end(), axes[0].begin(), 0.0);
        for (const auto& a : axes) {
            CHECK(std::accumulate(a.begin(), a.end(), 0.0) == Approx(0).margin(1e-6));
            for (const auto& b : axes) {
                CHECK(std::inner_product(a.begin(), a.end(), b.begin(), 0.0) ==
                      Approx(&a == &b ? length : 0).margin(1e-6));
            }
        }
        for (std::size_t index = 0; index < 8; ++index) {
            double squared = 0;
            for (const auto& axis : axes) {
                squared += double{axis[index]} * axis[index];
            }
            CHECK(squared == Approx(length * static_cast<double>(axes.size()) / 8));
        }
    };
    using noise::detail::corners;
    std::apply([&](const auto&... tables) { (check_frame(tables), ...); },
               std::tie(corners<2>, corners<3>, corners<4>, corners<5>, corners<6>, corners<7>));
}

TEST_CASE("value noise fills [-1, 1] evenly on both sides") {
    const auto sheet = noise::make_grid<2>({1000, 1000}, noise::Value{sb::Seed{2}, 0.237}).value();
    const auto [lo, hi] = std::minmax_element(sheet.begin(), sheet.end());
    CHECK((*lo >= -1 && *lo < -0.99F));
    CHECK((*hi <= 1 && *hi > 0.99F));
    CHECK(std::abs(std::accumulate(sheet.begin(), sheet.end(), 0.0)) < 0.01 * 1000 * 1000);
}

TEST_CASE("noise is as strong on whole coordinates as between them") {
    const auto field = noise::fractal(noise::Perlin{sb::Seed{5}}, {.frequency = 1});
    const auto strength = [&](double shift) {
        double sum = 0;
        for (int i = 0; i < 20'000; ++i) {
            sum += std::pow(field(i % 200 + shift, sb::floor_div(i, 200) + shift), 2);
        }
        return std::sqrt(sum / 20'000);
    };
    for (const double shift : {0.125, 0.25, 0.5, 0.7}) {
        CHECK(strength(0) == Approx(strength(shift)).epsilon(0.25));
    }
}

TEST_CASE("slopes favour neither the axes nor the diagonals") {
    const auto grid =
        noise::make_grid<2>({1024, 1024}, noise::Perlin{sb::Seed{1}, 1 / 13.7}).value();
    double twofold = 0;
    double fourfold = 0;
    for (int y = 1; y < 1023; ++y) {
        for (int x = 1; x < 1023; ++x) {
            const double angle =
                std::atan2(grid(x, y + 1) - grid(x, y - 1), grid(x + 1, y) - grid(x - 1, y));
            twofold += std::cos(2 * angle) / (1022 * 1022);
            fourfold += std::cos(4 * angle) / (1022 * 1022);
        }
    }
    // Without the corners' heights, the second is 0.06.
    CHECK(std::abs(twofold) < 0.02);
    CHECK(std::abs(fourfold) < 0.04);
}

TEMPLATE_TEST_CASE("nothing repeats, and seeds are unrelated", "", noise::Perlin, noise::Value) {
    const auto patch = [](int seed, std::int64_t x, std::int64_t y) {
        return noise::make_grid<2>({256, 256}, TestType{sb::Seed{seed}}, {.origin = {x, y}})
            .value();
    };
    const auto home = patch(0, 0, 0);
    for (const std::int64_t far : {2, 3, 4, 16, 256, 289, 65536, 1 << 19, 1 << 20, 1 << 24}) {
        CHECK(std::abs(correlation(home, patch(0, far, 0))) < 0.03);
        CHECK(std::abs(correlation(home, patch(0, 0, far))) < 0.03);
        CHECK(std::abs(correlation(home, patch(0, far, -far))) < 0.03);
        CHECK(std::abs(correlation(home, patch(static_cast<int>(far), 0, 0))) < 0.03);
    }
}

TEST_CASE("noise keeps its detail far from the origin") {
    const noise::Perlin field{sb::Seed{7}};
    CHECK(std::abs(field(3e10, 0.5, 0.5)) <= 1);
    CHECK(field(0x1p24 + 0.25, 0.0) != field(0x1p24 + 0.5, 0.0));

    properties::detail_survives_far_out<1>(noise::Perlin{sb::Seed{7}, 1 / 100.3}, 1e-4F);
    properties::detail_survives_far_out<3>(noise::Perlin{sb::Seed{7}, 1 / 100.3}, 1e-4F);
    properties::detail_survives_far_out<2>(noise::Value{sb::Seed{7}, 1 / 100.3}, 1e-4F);
}

TEST_CASE("bad options and points are refused by name") {
    sb::Grid2<float> grid({4, 4});
    const auto attempt = [&](const noise::FractalOptions& options) {
        const auto field = noise::fractal(noise::Perlin{}, options);
        CHECK(std::isnan(field(1, 2)));
        return noise::fill(grid.view(), field);
    };
    CHECK_ERROR("octaves must be from 1 to 32, not 476", attempt({.octaves = 476}));
    CHECK_ERROR("octaves must be", attempt({.octaves = 0}));
    CHECK_ERROR("octaves reach a frequency", attempt({.octaves = 32, .lacunarity = 16}));
    CHECK_ERROR("frequency must be a finite", attempt({.frequency = std::nan("")}));
    CHECK_ERROR("weights[1] must be", attempt({.weights = {1, -1}}));
    CHECK_ERROR("3 entries for 2 octaves", attempt({.octaves = 2, .weights = {1, 1, 1}}));
    CHECK_ERROR("without amplitude", attempt({.gain = 0, .weights = {0}}));
    CHECK_ERROR("frequency must be above 0",
                noise::fill(grid.view(), noise::Perlin{sb::Seed{}, 0}));

    CHECK_ERROR("frequency must be above 0 and at most",
                noise::fractal(noise::Perlin{sb::Seed{}, 1e9}, {.frequency = 1}).validate());

    const noise::Perlin field;
    CHECK_ERROR("no cells", noise::make_grid<2>({0, 4}, field));
    CHECK_ERROR("past the limit", noise::make_grid<2>({1 << 20, 1 << 20}, field));
    CHECK_ERROR("origin[1] must be", noise::fill(grid.view(), field, {.origin = {0, INT64_MIN}}));
    CHECK_ERROR("origin[0] and step",
                noise::fill(grid.view(), field, {.origin = {1 << 30, 0}, .step = 1e9}));

    std::vector<sb::Vec2> points(5000, sb::Vec2(0));
    std::vector<float> values(5000);
    points[4321].y = std::nanf("");
    CHECK_ERROR("point 4321", noise::sample(values, field, points));
    CHECK(std::isnan(field(1e300, 0)));
    CHECK(std::isnan(noise::Perlin{sb::Seed{}, 1e-14}(1e17, 0)));
    points.pop_back();
    CHECK_ERROR("4999 points for 5000 values", noise::sample(values, field, points));
}
