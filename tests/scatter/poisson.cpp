#include "oracle.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/contexts.hpp"

#include <seedbed/core.hpp>
#include <seedbed/random.hpp>
#include <seedbed/scatter.hpp>

#include <atomic>
#include <cmath>
#include <limits>

namespace sc = sb::scatter;

namespace {

template <std::size_t D>
oracle::Points<D> scattered(const sc::Box<D>& box, const sc::PoissonOptions& options,
                            const std::type_identity_t<sc::Density<D>>& density = {}) {
    oracle::Points<D> points;
    sc::poisson(points, box, density, options).value();
    return points;
}

/// Checks the spacing, and that chunks give the very points of the whole. Returns those.
template <std::size_t D>
oracle::Points<D> checked(const sc::Box<D>& box, std::int64_t chunk,
                          const sc::PoissonOptions& options,
                          const std::type_identity_t<sc::Density<D>>& density = {}) {
    oracle::Points<D> whole = oracle::by_identity(scattered(box, options, density));
    sb::Context ctx;
    const auto find = [&](auto& out, const auto& part) {
        return sc::poisson(out, part, density, options, ctx);
    };
    CHECK((oracle::in_chunks(box, chunk, find) == whole));
    CHECK(oracle::crowded(whole, options) == 0);
    return whole;
}

double count_of(const oracle::Points<2>& points, std::uint32_t kind) {
    return static_cast<double>(std::count_if(
        points.begin(), points.end(), [&](const auto& point) { return point.kind == kind; }));
}

constexpr auto nearly_full = [](const auto& /*point*/) { return 0.95; };

} // namespace

TEST_CASE("chunks agree and keep their spacing, at any radius and origin") {
    sb::random::Rng rng(sb::Seed{5});
    const std::array<std::int64_t, 5> origins = {0, -17, 1'000'000'000'000'000, INT64_MIN,
                                                 INT64_MAX - 100'000'000};
    for (const double radius : {0.07, 0.5, 1.0, 6.0, 1234.5, 1e6}) {
        for (const std::int64_t x : origins) {
            INFO("radius " << radius << " at " << x);
            const double side = std::ceil(30 * radius);
            const sc::Box2 box{.origin = {x, sb::random::choose(rng, origins)}, .hi = {side, side}};
            const auto chunk =
                static_cast<std::int64_t>(1 + side * sb::random::uniform(rng, 0.05, 0.6));
            const sc::PoissonOptions options{.seed = sb::Seed{rng()}, .radius = radius};
            const auto count = static_cast<double>(checked(box, chunk, options).size());
            CHECK(count * radius * radius / (side * side) == Approx(0.64).margin(0.04));
            checked(box, 2 * chunk, options, nearly_full);
        }
    }
}

TEST_CASE("chunks agree in three dimensions") {
    const sc::Box3 box{.origin = {-9, INT64_MIN, 77}, .hi = {28, 28, 20}};
    const auto points = checked(box, 15, {.radius = 2});
    CHECK(static_cast<double>(points.size()) / (14 * 14 * 10) == Approx(0.6).margin(0.02));
    checked(box, 15, {.radius = 2, .density_levels = 2}, nearly_full);
    checked(box, 15, {.kinds = {{1, 9}, {2.5, 1}}});

    sc::Box3 upper = box;
    upper.origin[2] += 7;
    upper.hi[2] = 13;
    oracle::Points<3> expected;
    for (sc::Point3 point : points) {
        if (point.position.z -= 7; point.position.z >= 0) {
            expected.push_back(point);
        }
    }
    CHECK((oracle::by_identity(scattered(upper, {.radius = 2})) == expected));
}

TEST_CASE("a box is half open, to the last bit") {
    for (const double radius : {1e-6, 3.0}) {
        const sc::Box2 box{.origin = {-5, INT64_MAX},
                           .lo = {-7.3 * radius, 0.1 * radius},
                           .hi = {9.9 * radius, 12 * radius}};
        const auto whole = oracle::by_identity(scattered(box, {.radius = radius}));
        CHECK(oracle::closer_than(whole, radius) == 0);
        const sc::Point2 cut = whole.at(whole.size() / 2);
        sc::Box2 left = box;
        sc::Box2 right = box;
        left.hi[0] = right.lo[0] = cut.position.x;
        auto joined = scattered(right, {.radius = radius});
        CHECK(std::count(joined.begin(), joined.end(), cut) == 1);
        for (const sc::Point2& point : scattered(left, {.radius = radius})) {
            joined.push_back(point);
        }
        CHECK((oracle::by_identity(joined) == whole));
    }
    CHECK(scattered<2>({.hi = {0, 50}}, {}).empty());
}

TEST_CASE("seeds and identities differ") {
    const auto points = oracle::by_identity(scattered<2>({.hi = {400, 400}}, {}));
    const auto same = [](const auto& a, const auto& b) { return a.seed == b.seed; };
    CHECK((std::adjacent_find(points.begin(), points.end(), same) == points.end()));
    CHECK(
        (scattered<2>({.hi = {9, 9}}, {}) != scattered<2>({.hi = {9, 9}}, {.seed = sb::Seed{1}})));
}

TEST_CASE("footprints of 1 and 5 keep apart across four chunks, at any scale") {
    std::vector<std::array<double, 2>> counts;
    for (const std::int64_t scale : {1, 100}) {
        const auto unit = static_cast<double>(scale);
        const auto points =
            checked<2>({.origin = {-80 * scale, -80 * scale}, .hi = {160 * unit, 160 * unit}},
                       80 * scale, {.kinds = {{unit, 10}, {5 * unit, 1}}});
        counts.push_back({count_of(points, 0), count_of(points, 1)});
    }
    CHECK(counts[0][1] > 100);
    CHECK(counts[0][0] == Approx(counts[1][0]).epsilon(0.05));
    CHECK(counts[0][1] == Approx(counts[1][1]).epsilon(0.05));
}

TEST_CASE("any list of kinds keeps its spacing, and chunks agree") {
    sb::random::Rng rng(sb::Seed{8});
    for (int trial = 0; trial < 24; ++trial) {
        INFO("trial " << trial);
        sc::PoissonOptions options{.seed = sb::Seed{trial}, .kinds = {{0.5, 1}}};
        const double widest = std::array{1.5, 8.0, 256.0}[sb::to_size(trial % 3)];
        for (int i = 0; i < trial * 2; ++i) {
            const double size = std::pow(widest, sb::random::unit<double>(rng));
            options.kinds.push_back({size / 2, sb::random::below(rng, 4) / (size * size)});
        }
        const auto points = checked<2>({.origin = {-trial, trial}, .hi = {60, 60}}, 23, options);
        CHECK(std::none_of(points.begin(), points.end(), [&](const auto& point) {
            return options.kinds[point.kind].share == 0;
        }));
    }
}

TEST_CASE("kinds come in their shares") {
    using Kinds = std::vector<sc::Kind>;
    for (const Kinds& kinds :
         {Kinds{{0.5, 0.5}, {2, 0.5}}, Kinds{{2.5, 0.05}, {0.5, 0.95}},
          Kinds{{0.5, 0.1}, {0.6, 0.9}}, Kinds{{0.5, 0.2}, {0.5, 0.3}, {0.51, 0.5}},
          Kinds{{0.5, 0.7}, {1, 0.2}, {2, 0.1}}}) {
        const auto points = scattered<2>({.hi = {300, 300}}, {.kinds = kinds});
        double covered = 0;
        for (std::uint32_t kind = 0; kind < kinds.size(); ++kind) {
            const double count = count_of(points, kind);
            CHECK(count / static_cast<double>(points.size()) ==
                  Approx(kinds[kind].share).epsilon(0.1));
            covered += count * sb::math::pi * kinds[kind].footprint * kinds[kind].footprint;
        }
        CHECK(covered / (300 * 300) > 0.47);
    }
}

TEST_CASE("a density keeps its part of the points, evenly spread, and never moves one") {
    const sc::Box2 box{.hi = {120, 120}};
    oracle::Points<2> sparser;
    for (const double density : {-1.0, 0.0, 0.05, 0.11, 0.2, 0.4, 0.7, 1.0, 9.0}) {
        INFO("density " << density);
        const auto points =
            oracle::by_identity(scattered(box, {}, [&](const auto&) { return density; }));
        CHECK(static_cast<double>(points.size()) ==
              Approx(0.64 * 120 * 120 * sb::clamp(density, 0.0, 1.0)).epsilon(0.06));
        CHECK(std::includes(
            points.begin(), points.end(), sparser.begin(), sparser.end(),
            [](const auto& a, const auto& b) { return a.seed.value() < b.seed.value(); }));
        if (density > 0 && density < 0.5) {
            CHECK(oracle::closer_than(points, 0.67 / std::sqrt(density)) == 0);
        }
        sparser = points;
    }
}

TEST_CASE("a density map is stretched over the box") {
    const sc::Box2 box{.lo = {-40, 10}, .hi = {40, 50}};
    const std::array<std::uint8_t, 8> bytes = {0, 0, 255, 255, 0, 0, 51, 51};
    const auto formula = [](const sc::Point2& point) {
        return sb::clamp(point.position.x / 20 + 0.5, 0.0, 1.0) *
               (1 - 0.8 * sb::clamp(point.position.y / 20 - 1, 0.0, 1.0));
    };
    const auto expected = scattered(box, {}, formula);
    CHECK(expected.size() > 500);
    CHECK((scattered(box, {}, sb::View2<const std::uint8_t>(bytes.data(), {4, 2})) == expected));

    const auto only_first = [](const sc::Point2& point) { return point.kind == 0; };
    const auto kinds = scattered(box, {.kinds = {{1}, {2}}}, only_first);
    CHECK(count_of(kinds, 0) > 50);
    CHECK(count_of(kinds, 1) == 0);
}

TEST_CASE("tiles, threads and lanes leave no mark") {
    const sc::Box2 box{.origin = {-100, 3}, .hi = {400, 200}};
    for (const sc::PoissonOptions& options :
         {sc::PoissonOptions{}, {.kinds = {{0.5, 9}, {1.5, 1}}}}) {
        const auto expected = scattered(box, options);
        const auto find = [&](auto& out, const auto& part) {
            return sc::poisson(out, part, options);
        };
        CHECK((oracle::in_chunks(box, 77, find) == oracle::by_identity(expected)));
        support::for_each_context([&](sb::Context& ctx) {
            oracle::Points<2> points(3);
            REQUIRE_OK(sc::poisson(points, box, options, ctx));
            CHECK((points == expected));
        });
    }
}

TEST_CASE("scratch stays small, and a warm context allocates nothing") {
    sb::Context ctx;
    oracle::Points<2> points;
    const sc::PoissonOptions options{.kinds = {{3, 5}, {7, 1}}};
    CHECK(support::warm_allocations([&] {
              sc::poisson(points, {.hi = {128, 128}}, nearly_full, options, ctx).value();
          }) == 0);
    CHECK(ctx.scratch_bytes() < 250'000);
    REQUIRE_OK(sc::poisson(points, {.hi = {700, 700}}, {}, ctx));
    CHECK(ctx.scratch_bytes() < 4'000'000);
}

TEST_CASE("bad input is refused, and the output is left alone") {
    static constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    oracle::Points<2> points(3);
    const auto attempt = [&](const sc::PoissonOptions& options,
                             const sc::Box2& box = {.hi = {100, 100}}) {
        return sc::poisson(points, box, options);
    };
    CHECK_ERROR("radius must be from 1e-06", attempt({.radius = 0}));
    CHECK_ERROR("radius must be a finite number", attempt({.radius = nan}));
    CHECK_ERROR("the limit is 50000000", attempt({.radius = 1e-3}));
    CHECK_ERROR("the limit is 50000000", attempt({}, {.lo = {-1e308, 0}, .hi = {1e308, 1e-9}}));
    CHECK_ERROR("move the origin", attempt({}, {.lo = {1e12, 0}, .hi = {1e12 + 1, 1}}));
    CHECK_ERROR("from 0 to nan along y", attempt({}, {.hi = {1, nan}}));
    CHECK_ERROR("from 2 to 1 along x", attempt({}, {.lo = {2, 0}, .hi = {1, 1}}));
    CHECK_ERROR("kinds[1].footprint", attempt({.kinds = {{1}, {-1}}}));
    CHECK_ERROR("the limit of their ratio is 256", attempt({.kinds = {{1}, {257}}}));
    CHECK_ERROR("at least one share", attempt({.kinds = {{1, 0}}}));
    CHECK_ERROR("from 1e-09 up", attempt({.kinds = {{1, 1e-300}}}));
    CHECK_ERROR("the limit is 1024", attempt({.kinds = std::vector<sc::Kind>(1025)}));
    CHECK_ERROR("the density map has no cells",
                sc::poisson(points, {.hi = {9, 9}}, sb::View2<float>(), {}));
    CHECK(points.size() == 3);
    CHECK_ERROR("the density is not finite at",
                sc::poisson(points, {.hi = {9, 9}}, [](const auto&) { return nan; }, {}));

    const std::atomic<bool> stop = true;
    sb::Context ctx;
    ctx.cancel = &stop;
    CHECK_ERROR("cancelled", sc::poisson(points, {.hi = {9, 9}}, {}, ctx));
    CHECK_ERROR("cancelled", sc::jittered(points, {.hi = {9, 9}}, {}, ctx));
}
