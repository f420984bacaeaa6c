// The shape of the surface, against formulas and brute force.
#include "distance/masks.hpp"
#include "shapes.hpp"
#include "support/catch.hpp"

#include <algorithm>
#include <cmath>

namespace {

using shapes::Branch;
using shapes::Field;
using shapes::Stages;

/// The worst errors on a straight branch, in pixels and degrees, from one pixel inside its edge.
struct Errors {
    double distance = 0;
    double radius = 0;
    double height = 0;
    double normal = 0;

    Errors(const Field& alpha, const Branch& branch, int margin) {
        const Stages got(alpha);
        int pixels = 0;
        for (int y = margin; y < alpha.height() - margin; ++y) {
            for (int x = margin; x < alpha.width() - margin; ++x) {
                if (branch(x, y) >= 1) {
                    add(got, branch, x, y);
                    ++pixels;
                }
            }
        }
        REQUIRE(pixels > 10);
    }

    void add(const Stages& got, const Branch& branch, int x, int y) {
        const double d = branch(x, y);
        const double r = branch.radius;
        const double h = std::sqrt(d * (2 * r - d));
        const sb::Vec3 n = got.normals(x, y);
        const double sideways = n.x * branch.across_x - n.y * branch.across_y;
        const double cosine = (sideways * branch.from_axis(x, y) + n.z * h) / r;
        distance = std::max(distance, std::abs(got.distance(x, y) - d));
        radius = std::max(radius, d > r / 2 ? std::abs(got.radius(x, y) - r) : 0);
        height = std::max(height, std::abs(got.height(x, y) - h));
        normal = std::max(normal, std::acos(std::min(cosine, 1.0)) * 180 / std::numbers::pi);
    }
};

template <class Check>
void for_each_branch(const Check& check_branch) {
    for (const double radius : {2.5, 4.0, 12.0, 30.0}) {
        for (const double degrees : {0, 2, 9, 25, 38, 45, 63, 84, 90, 117, 171}) {
            INFO("radius " << radius << " at " << degrees << " degrees");
            check_branch(Branch{80.3, 59.8, radius, degrees});
        }
    }
}

/// Tries the sphere at every pixel.
double highest_sphere(const Field& distance, int x, int y) {
    double squared = 0;
    for (int j = 0; j < distance.height(); ++j) {
        for (int i = 0; i < distance.width(); ++i) {
            const double d = std::max(distance(i, j), 0.0F);
            squared = std::max(squared, d * d - (i - x) * (i - x) - (j - y) * (j - y));
        }
    }
    return std::sqrt(squared);
}

/// Three round-ended branches of different thickness that meet, clear of the border.
auto random_fork(int seed) {
    sb::random::Rng rng(sb::Seed{seed});
    std::array<std::array<double, 3>, 3> tips{};
    for (auto& [x, y, radius] : tips) {
        x = masks::below(rng, 400) / 10.0 - 19.95;
        y = masks::below(rng, 400) / 10.0 - 19.95;
        radius = 2 + masks::below(rng, 70) / 10.0;
    }
    return [tips](double px, double py) {
        double depth = -100;
        for (const auto& [x, y, radius] : tips) {
            const double t =
                std::clamp(((px - 32) * x + (py - 32) * y) / (x * x + y * y), 0.0, 1.0);
            depth = std::max(depth, radius - std::hypot(px - 32 - t * x, py - 32 - t * y));
        }
        return depth;
    };
}

} // namespace

TEST_CASE("a straight branch is the circle sqrt(d(2r - d)), at any slant") {
    for_each_branch([](const Branch& branch) {
        const Errors errors(shapes::draw({160, 120}, branch), branch, 25);
        CHECK(errors.distance < 0.12);
        CHECK(errors.radius < 0.25);
        CHECK(errors.height < 0.15);
        CHECK(errors.normal < 7);
    });
}

TEST_CASE("a branch that the border cuts stays round up to the border") {
    for_each_branch([](const Branch& branch) {
        const Errors errors(shapes::draw({160, 120}, branch), branch, 0);
        CHECK(errors.distance < 0.2);
        CHECK(errors.height < 0.3);
        CHECK(errors.normal < 15);
    });
}

TEST_CASE("the stairs of hard alpha do not band a slanted branch") {
    for (const double degrees : {2, 9, 25, 63, 84}) {
        INFO(degrees << " degrees");
        const Branch branch{80.3, 59.8, 12, degrees};
        const Errors errors(shapes::draw({160, 120}, branch, 1), branch, 25);
        CHECK(errors.height < 0.2);
        CHECK(errors.normal < 5);
    }
}

TEST_CASE("soft alpha places an edge to a fraction of a pixel") {
    for (int tenths = 0; tenths < 10; ++tenths) {
        const Branch branch{0, 15 + tenths / 10.0, 6.25, 0};
        const auto blurred = [&](int y) { return std::clamp(0.5 + branch(0, y) / 4, 0.0, 1.0); };
        Field wide_ramp({20, 32});
        for (int y = 0; y < 32; ++y) {
            std::fill_n(wide_ramp.view().row(y), 20, static_cast<float>(blurred(y)));
        }
        CHECK(Errors(shapes::draw({20, 32}, branch, 40), branch, 0).distance < 0.02);
        CHECK(Errors(wide_ramp, branch, 0).distance < 0.02);
        CHECK(Stages(wide_ramp, {.threshold = 0.75F}).distance(9, 13) ==
              Approx(branch(0, 13) - 1).margin(0.15));
    }
}

TEST_CASE("normals do not band along a branch that is nearly level") {
    const Branch branch{150, 30.4, 20, 1.5};
    const Stages got(shapes::draw({300, 60}, branch));
    double worst = 0;
    for (int y = 0; y < 60; ++y) {
        for (int x = 3; x < 297; ++x) {
            const sb::Vec3 n = got.normals(x, y);
            const double lengthwise = n.x * branch.across_y + n.y * branch.across_x;
            worst = std::max(worst, branch(x, y) > 1 ? std::abs(lengthwise) : 0);
        }
    }
    CHECK(worst < 2 / 127.5);
}

TEST_CASE("a disc is a hemisphere") {
    const auto disc = [](double x, double y) { return 30 - std::hypot(x - 40.3, y - 39.6); };
    const Field alpha = shapes::draw({80, 80}, disc);
    for (const auto& [smoothing, tolerance] : {std::pair{0.0F, 0.5}, {0.5F, 0.7}}) {
        const Stages got(alpha, {.smoothing = smoothing});
        double worst = 0;
        for (int y = 0; y < 80; ++y) {
            for (int x = 0; x < 80; ++x) {
                if (const double d = disc(x, y); d > 2) {
                    worst = std::max(worst, std::abs(got.height(x, y) - std::sqrt(d * (60 - d))));
                }
            }
        }
        CHECK(worst < tolerance);
    }
}

TEST_CASE("without smoothing, forks are the union of their inscribed spheres") {
    for (int seed = 0; seed < 12; ++seed) {
        INFO("seed " << seed);
        const auto fork = random_fork(seed);
        const Stages got(shapes::draw({64, 64}, fork, 8), {.smoothing = 0});
        // The oracle's centres are a quarter of a pixel apart, as ridges run between pixels.
        const auto enlarged = [&](double x, double y) { return 4 * fork(x / 4, y / 4); };
        const Field fine = Stages(shapes::draw({256, 256}, enlarged, 4), {.smoothing = 0}).distance;
        double below = 0;
        double apart = 0;
        double outline = 0;
        for (int y = 0; y < 64; ++y) {
            for (int x = 0; x < 64; ++x) {
                if (got.distance(x, y) >= 1.5F) {
                    const double height = got.height(x, y);
                    outline = std::max<double>(
                        outline, std::abs(fine(4 * x, 4 * y) / 4 - got.distance(x, y)));
                    below = std::max(below, highest_sphere(got.distance, x, y) - height);
                    apart =
                        std::max(apart, std::abs(highest_sphere(fine, 4 * x, 4 * y) / 4 - height));
                }
            }
        }
        CHECK(below < 0.02);
        // A notch narrower than a pixel is deeper in the enlarged outline.
        CHECK(apart < 0.45 + outline);
    }
}

TEST_CASE("a thick branch leaves a thin one beside it alone") {
    const Branch thick{0, 30, 24.5, 0};
    const Branch thin{0, 59, 3.5, 0};
    const auto both = [&](double x, double y) { return std::max(thick(x, y), thin(x, y)); };
    const Field alpha = shapes::draw({90, 70}, both);
    CHECK(Errors(alpha, thick, 0).height < 0.05);
    CHECK(Errors(alpha, thin, 0).height < 0.05);
}

TEST_CASE("smoothing softens the crease between two spheres") {
    const Field alpha = shapes::draw({140, 81}, [](double x, double y) {
        return 35 - std::hypot(std::abs(x - 70) - 25, y - 40);
    });
    const auto turn = [&](float smoothing) {
        const Stages got(alpha, {.smoothing = smoothing});
        return got.normals(69, 40).x - got.normals(71, 40).x;
    };
    CHECK(turn(0) > 1.2);
    CHECK(turn(0.5F) < 0.3);
}
