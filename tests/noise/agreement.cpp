#include "oracle.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/contexts.hpp"

#include <seedbed/noise.hpp>
#include <seedbed/random.hpp>

#include <cstring>
#include <tuple>

namespace noise = sb::noise;
namespace rnd = sb::random;

namespace {

noise::FractalOptions random_fractal(rnd::Rng& rng) {
    return {.frequency = std::exp2(rnd::uniform(rng, -8.0, 1.5)),
            .octaves = rnd::integer(rng, 2, 4),
            .lacunarity = rnd::uniform(rng, 1.0, 3.0),
            .gain = rnd::uniform(rng, 0.2, 1.1),
            .shape = static_cast<noise::Shape>(rnd::below(rng, 3)),
            .weights = {static_cast<double>(rnd::below(rng, 3))}};
}

/// Sides around the lane counts and tile sizes are the likely places for a fault.
template <std::size_t D>
sb::Extent<D> random_extent(rnd::Rng& rng) {
    constexpr std::array sides = {1, 2, 3, 7, 8, 9, 16, 17, 18, 33, 34, 65, 81, 145, 4099};
    while (true) {
        sb::Extent<D> extent{};
        for (int& side : extent) {
            side = rnd::choose(rng, sides);
        }
        if (sb::cell_count(extent) <= (D < 4 ? 12'000 : 3000)) {
            return extent;
        }
    }
}

template <std::size_t D>
std::vector<sb::Extent<D>> cells_of(const sb::Extent<D>& extent) {
    sb::Extent<D> ones{};
    ones.fill(1);
    const sb::Tiling<D> singles(extent, ones);
    std::vector<sb::Extent<D>> cells(singles.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
        cells[i] = singles[i].corner;
    }
    return cells;
}

template <std::size_t D>
void compare_all_forms(rnd::Rng& rng) {
    const sb::Seed seed{rng()};
    const noise::FractalOptions options = random_fractal(rng);
    const auto field = noise::fractal(noise::Perlin{seed}, options);
    const sb::Extent<D> extent = random_extent<D>(rng);
    noise::FillOptions<D> region{.step = rnd::chance(rng, 0.5) ? 1 : rnd::uniform(rng, 0.1, 3.0)};
    for (std::int64_t& start : region.origin) {
        const std::int64_t reach = rnd::chance(rng, 0.5) ? 50 : 1'000'000'000'000;
        start = rnd::integer(rng, -reach, reach);
    }
    INFO(
        sb::text("extent ", extent, ", origin ", region.origin, ", frequency ", options.frequency));

    // The grid is a window in a wider one, whose rim must stay untouched.
    sb::Extent<D> padded = extent;
    padded[0] += 3;
    sb::Grid<float, D> expected(padded, 9);
    std::vector<std::array<double, D>> points;
    std::vector<float> values;
    for (const sb::Extent<D>& cell : cells_of(extent)) {
        auto& point = points.emplace_back();
        for (std::size_t axis = 0; axis < D; ++axis) {
            point[axis] = static_cast<double>(region.origin[axis] + cell[axis]) * region.step;
        }
        values.push_back(expected.view()[cell] = std::apply(field, point));
    }
    for (std::size_t i = 0; i < points.size(); i += 97) {
        REQUIRE(values[i] == Approx(oracle::fractal(seed, options, points[i])).margin(1e-5));
    }
    support::for_each_context([&](sb::Context& ctx) {
        INFO("lanes " << ctx.lane_limit);
        sb::Grid<float, D> filled(padded, 9);
        REQUIRE_OK(noise::fill(filled.view().part({}, extent), field, region, ctx));
        REQUIRE(std::memcmp(filled.data(), expected.data(), filled.size() * sizeof(float)) == 0);
        std::vector<float> sampled(points.size());
        REQUIRE_OK(noise::sample(sampled, field, points, ctx));
        REQUIRE(std::memcmp(sampled.data(), values.data(), values.size() * sizeof(float)) == 0);
    });
}

} // namespace

TEST_CASE("one point, scattered points and grids give the same bits, close to the oracle's") {
    rnd::Rng rng;
    for (int round = 0; round < 30; ++round) {
        compare_all_forms<1>(rng);
        compare_all_forms<2>(rng);
        compare_all_forms<3>(rng);
        compare_all_forms<3>(rng);
        compare_all_forms<4>(rng);
    }
}

TEST_CASE("the same template works in seven dimensions") {
    const noise::Perlin field{sb::Seed{3}, 0.37};
    for (int i = 0; i < 50; ++i) {
        const std::array<double, 7> point = {1.0 * i, 2, -3, 4.5, 0.1 * i, 6, -7e9};
        REQUIRE(std::apply(field, point) ==
                Approx(oracle::perlin(sb::Seed{3}.at(0), 0.37, point)).margin(1e-5));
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

TEST_CASE("a host's own callable fills a grid too") {
    const auto plane = [](double x, double y) { return x + 1000 * y; };
    const auto grid =
        noise::make_grid<2>({200, 70}, plane, {.origin = {-4, 2}, .step = 0.5}).value();
    for (const auto& [x, y] : cells_of(grid.extent())) {
        REQUIRE(grid(x, y) == plane((x - 4) * 0.5, (y + 2) * 0.5));
    }
}

TEST_CASE("a warm context allocates nothing, and scratch does not grow with the grid") {
    const auto field = noise::fractal(noise::Perlin{});
    support::for_each_context([&](sb::Context& ctx) {
        sb::Grid3<float> grid({400, 70, 40});
        CHECK(support::warm_allocations(
                  [&] { noise::fill(grid.view(), field, {}, ctx).value(); }) == 0);
        CHECK(ctx.scratch_bytes() < 400'000);
    });
}
