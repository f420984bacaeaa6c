#include "oracle.hpp"
#include "properties.hpp"

namespace noise = sb::noise;
namespace rnd = sb::random;

namespace {

template <class Source, std::size_t D>
void compare_all_forms(rnd::Rng& rng) {
    const sb::Seed seed{rng()};
    const noise::FractalOptions options = properties::random_fractal(rng);
    const auto field = noise::fractal(Source{seed}, options);
    for (const auto& point : properties::forms_agree<D>(field, rng)) {
        REQUIRE(std::apply(field, point) ==
                Approx(oracle::fractal<Source>(seed, options, point)).margin(1e-5));
    }
}

} // namespace

TEST_CASE("one point, scattered points and grids give the same bits, close to the oracle's") {
    rnd::Rng rng;
    for (int round = 0; round < 30; ++round) {
        compare_all_forms<noise::Perlin, 1>(rng);
        compare_all_forms<noise::Perlin, 2>(rng);
        compare_all_forms<noise::Perlin, 3>(rng);
        compare_all_forms<noise::Perlin, 4>(rng);
        compare_all_forms<noise::Value, 2>(rng);
        compare_all_forms<noise::Value, 3>(rng);
        compare_all_forms<noise::Value, 4>(rng);
    }
}

TEST_CASE("the same template works in seven dimensions") {
    const noise::Perlin field{sb::Seed{3}, 0.37};
    for (int i = 0; i < 50; ++i) {
        const std::array<double, 7> point = {1.0 * i, 2, -3, 4.5, 0.1 * i, 6, -7e9};
        REQUIRE(
            std::apply(field, point) ==
            Approx(oracle::lattice<noise::Perlin>(sb::Seed{3}.at(0), 0.37, point)).margin(1e-5));
    }
}

TEST_CASE("points may be separate arrays of floats") {
    const noise::Perlin field{sb::Seed{3}, 0.1};
    std::vector<float> xs(301);
    std::vector<float> ys(301);
    std::vector<float> values(301);
    REQUIRE_OK(rnd::fill(xs, sb::Seed{1}));
    REQUIRE_OK(rnd::fill(ys, sb::Seed{2}));
    REQUIRE_OK(noise::sample(values, field, noise::Columns<float, 2>{xs, ys}));
    for (std::size_t i = 0; i < values.size(); ++i) {
        REQUIRE(values[i] == field(xs[i], ys[i]));
    }
}

TEST_CASE("a far point anywhere in a batch keeps its bits, and so do the others") {
    const auto field = noise::fractal(noise::Perlin{sb::Seed{3}}, {.octaves = 2});
    for (const std::size_t place : {0U, 5U, 127U, 130U}) {
        std::vector<std::array<double, 2>> points(144, {3.7, -20});
        points[place] = {-1e12, 0x1p26};
        support::for_each_context([&](sb::Context& ctx) {
            std::vector<float> values(points.size());
            REQUIRE_OK(noise::sample(values, field, points, ctx));
            for (std::size_t i = 0; i < points.size(); ++i) {
                REQUIRE(values[i] == std::apply(field, points[i]));
            }
        });
    }
}

TEST_CASE("a host's own callable fills a grid too") {
    const auto plane = [](double x, double y) { return x + 1000 * y; };
    const auto grid =
        noise::make_grid<2>({200, 70}, plane, {.origin = {-4, 2}, .step = 0.5}).value();
    for (const auto& [x, y] : properties::cells_of(grid.extent())) {
        REQUIRE(grid(x, y) == plane((x - 4) * 0.5, (y + 2) * 0.5));
    }
}

TEST_CASE("a warm context allocates nothing, and scratch does not grow with the grid") {
    properties::scratch_is_bounded<3>(noise::fractal(noise::Perlin{}), {400, 70, 40}, 250'000);
    properties::scratch_is_bounded<2>(noise::fractal(noise::Value{}), {1500, 700}, 100'000);
}
