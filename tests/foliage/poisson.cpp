// The poisson profile against formulas and a slow solver, and the limit on thickness.
#include "distance/masks.hpp"
#include "shapes.hpp"
#include "support/catch.hpp"

#include <seedbed/foliage.hpp>

#include <algorithm>
#include <cmath>

namespace {

namespace foliage = sb::foliage;

constexpr foliage::Options poisson{.profile = foliage::Profile::poisson};

/// Over-relaxed Gauss-Seidel in doubles, until nothing moves.
sb::Grid2<double> slow_squares(const shapes::Field& distance, bool wrap) {
    sb::Grid2<double> u(distance.extent());
    for (double moved = 1; moved > 1e-5;) {
        moved = 0;
        for (int i = 0; i < u.width() * u.height(); ++i) {
            const int x = i % u.width();
            const int y = i / u.width();
            const double own = distance(x, y);
            if (own <= 0) {
                continue;
            }
            double sum = 2;
            double weight = 0;
            for (sb::Extent2 at : {sb::Extent2{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
                if (wrap) {
                    at = {sb::floor_mod(at[0], u.width()), sb::floor_mod(at[1], u.height())};
                }
                if (u.view().contains(at)) {
                    const double other = distance.view()[at];
                    sum += u.view()[at];
                    weight += other > 0 ? 1 : (own - other) / own;
                }
            }
            const double change = 1.9 * (sum / weight - u(x, y));
            u(x, y) += change;
            moved = std::max(moved, std::abs(change));
        }
    }
    return u;
}

template <class Texel>
void check_against_slow_solver(const sb::Grid2<Texel>& alpha) {
    for (const foliage::Tile tile : {foliage::Tile::none, foliage::Tile::both}) {
        INFO(sb::text(alpha.extent(), " tiling ", static_cast<int>(tile)));
        const foliage::Options options{.tile = tile};
        shapes::Field distance(alpha.extent());
        shapes::Field squared(alpha.extent());
        sb::Context ctx;
        REQUIRE_OK(foliage::distance_map(distance.view(), alpha.view(), options));
        CHECK(foliage::detail::inflate(squared.view(), distance.view(), options, ctx).value() <= 9);
        const sb::Grid2<double> slow = slow_squares(distance, tile == foliage::Tile::both);
        double worst = 0;
        for (std::size_t i = 0; i < slow.size(); ++i) {
            const double gap = std::sqrt(std::abs(slow.data()[i])) - std::sqrt(squared.data()[i]);
            worst = std::abs(gap) <= worst ? worst : std::abs(gap);
        }
        CHECK(worst < 0.05);
    }
}

} // namespace

TEST_CASE("poisson gives the same circle on a straight branch") {
    for (const double degrees : {0, 17, 45, 90}) {
        for (const double radius : {3.3, 12.0}) {
            INFO(degrees << " degrees, radius " << radius);
            const shapes::Branch branch{60.2, 59.7, radius, degrees};
            const shapes::Stages got(shapes::draw({121, 120}, branch), poisson);
            for (int i = 0; i < 40 * 40; ++i) {
                const int x = 40 + i % 40;
                const int y = 40 + i / 40;
                if (const double off = branch.from_axis(x, y); branch(x, y) > 1) {
                    REQUIRE(got.height(x, y) ==
                            Approx(std::sqrt(radius * radius - off * off)).margin(0.15));
                    REQUIRE(got.normals(x, y).x ==
                            Approx(off / radius * branch.across_x).margin(0.04));
                }
            }
        }
    }
}

TEST_CASE("poisson has no crease between concave corners, where spheres have one") {
    const auto alpha = shapes::draw({140, 80}, [](double x, double y) {
        return 32 - std::hypot(std::abs(x - 70) - 24, y - 40);
    });
    const auto sharpest = [&](const foliage::Options& options) {
        const shapes::Stages got(alpha, options);
        float turn = 0;
        for (int x = 50; x < 90; ++x) {
            turn = std::max(turn, std::abs(got.normals(x + 1, 40).x - got.normals(x, 40).x));
        }
        return turn;
    };
    CHECK(sharpest(poisson) < 0.03);
    CHECK(sharpest({.smoothing = 0}) > 0.3);
}

TEST_CASE("multigrid agrees with a slow solver in a few cycles, however intricate the outline") {
    check_against_slow_solver(masks::leaves({97, 75}, 9, 40));
    check_against_slow_solver(masks::noise({64, 48}, 3));
    check_against_slow_solver(masks::noise({63, 65}, 200));
    check_against_slow_solver(masks::one_zero({33, 17}, {20, 3}));
    check_against_slow_solver(masks::one_zero({1, 40}));
    check_against_slow_solver(masks::one_zero({47, 2}));
    const auto spiral = [](double x, double y) {
        const double turn = std::atan2(y - 40, x - 40) / (2 * std::numbers::pi);
        return 7 * std::abs(std::remainder(std::hypot(x - 40, y - 40) / 7 - turn, 1.0)) - 0.6;
    };
    check_against_slow_solver(shapes::draw({81, 80}, spiral, 2));
}

TEST_CASE("thickness levels off what is broad, and spares what is thin") {
    const auto alpha = shapes::draw({30, 160}, [](double, double y) {
        return std::max(60 - std::abs(y - 70), 2.5 - std::abs(y - 145));
    });
    for (const auto profile : {foliage::Profile::spheres, foliage::Profile::poisson}) {
        const shapes::Stages got(alpha, {.profile = profile, .thickness = 10});
        CHECK(*std::max_element(got.height.begin(), got.height.end()) <= 10.001F);
        CHECK(got.height(15, 70) == Approx(10).margin(0.01));
        CHECK(got.height(15, 145) == Approx(2.5).margin(0.12));
        CHECK(got.normals(15, 13).y > 0.4);
        for (int y = 14; y < 70; ++y) {
            REQUIRE(got.normals(15, y).y == Approx(got.normals(15, y + 1).y).margin(0.11));
        }
    }
    CHECK_ERROR("thickness must be 0 or", foliage::make_maps(alpha.view(), {.thickness = 1}));
}
