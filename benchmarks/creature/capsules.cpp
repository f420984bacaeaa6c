// Flat, anti-aliased tapered segments with a colour gradient, on a cleared frame.
#include "support/bench.hpp"

#include <seedbed/core.hpp>
#include <seedbed/creature.hpp>
#include <seedbed/random.hpp>
#include <seedbed/raster/capsules.hpp>

#ifdef SEEDBED_HAVE_CAIRO
#include <cairo.h>
#endif

#include <cmath>
#include <numbers>
#include <vector>

namespace {

using Figure = std::vector<sb::raster::Capsule>;

/// Sixteen figures, each a tree about the middle of the frame. Radii are 2 to 9 128ths of the side.
std::vector<Figure> figures_of(int segments, int side) {
    sb::random::Rng rng(sb::Seed{1});
    const float unit = static_cast<float>(side) / 128;
    const auto between = [&](float lo, float hi) { return sb::random::uniform(rng, lo, hi); };
    std::vector<Figure> figures(16);
    for (Figure& figure : figures) {
        std::vector<sb::raster::Ball> balls = {{{64 * unit, 64 * unit, 0}, 9 * unit, {1, 0, 0}}};
        for (int i = 0; i < segments; ++i) {
            const sb::raster::Ball parent = balls[sb::random::below(rng, balls.size())];
            const float angle = between(0, 6.283F);
            const sb::Vec3 step = sb::Vec3(std::cos(angle), std::sin(angle), 0) * unit;
            balls.push_back({parent.center + step * between(12, 24),
                             between(2, 9) * unit,
                             {between(0, 1), between(0, 1), between(0, 1)}});
            figure.push_back({parent, balls.back()});
        }
    }
    return figures;
}

/// The posed segments of the first sixteen seeds' creatures, each at its own phase and heading.
std::vector<Figure> creature_figures(int side) {
    namespace cr = sb::creature;
    const cr::Look look = {.size = side};
    sb::Context ctx;
    std::vector<Figure> figures;
    for (int seed = 0; seed < 16; ++seed) {
        const cr::Rig rig = *cr::make_body({.seed = sb::Seed{seed}}).and_then(cr::make_rig);
        std::vector<cr::Joint> joints(rig.bones.size());
        cr::pose(joints, rig, cr::Animation::walk, seed * 0.1);
        const cr::detail::Lens lens(static_cast<float>(seed) * 45, look, *cr::fit(rig, look));
        sb::Scratch scratch(ctx);
        Figure& figure = figures.emplace_back();
        for (const auto& capsule : cr::detail::capsules_of(rig, joints, lens, scratch)) {
            figure.push_back({capsule.from, capsule.to});
        }
    }
    return figures;
}

#ifdef SEEDBED_HAVE_CAIRO
void fill_path(cairo_t* cairo, const sb::raster::Ball& a, const sb::raster::Ball& b) {
    const sb::Vec3 step = b.center - a.center;
    // A lone ball, or one that swallows the other, is a disc of one colour.
    if (std::hypot(step.x, step.y) <= std::abs(a.radius - b.radius)) {
        const sb::raster::Ball& disc = a.radius > b.radius ? a : b;
        cairo_arc(cairo, disc.center.x, disc.center.y, disc.radius, 0, 2 * std::numbers::pi);
        cairo_set_source_rgb(cairo, disc.color.r, disc.color.g, disc.color.b);
        cairo_fill(cairo);
        return;
    }
    const double along = std::atan2(step.y, step.x);
    const double half = std::acos((a.radius - b.radius) / std::hypot(step.x, step.y));
    cairo_arc(cairo, a.center.x, a.center.y, a.radius, along + half, along - half);
    cairo_arc(cairo, b.center.x, b.center.y, b.radius, along - half, along + half);
    cairo_pattern_t* paint =
        cairo_pattern_create_linear(a.center.x, a.center.y, b.center.x, b.center.y);
    cairo_pattern_add_color_stop_rgb(paint, 0, a.color.r, a.color.g, a.color.b);
    cairo_pattern_add_color_stop_rgb(paint, 1, b.color.r, b.color.g, b.color.b);
    cairo_set_source(cairo, paint);
    cairo_fill(cairo);
    cairo_pattern_destroy(paint);
}
#endif

void add_figures(const std::string& name, const std::vector<Figure>& figures, int side,
                 double target) {
    bench::Job job(sb::text("capsules, ", name, " in ", sb::Extent2{side, side}), target);
    job.ours([=](benchmark::State& state, sb::Context& ctx) {
        sb::Grid2<sb::Rgba8> out({side, side});
        std::size_t turn = 0;
        for ([[maybe_unused]] auto iteration : state) {
            sb::raster::draw_capsules(out.view(), figures[turn++ % 16], {}, ctx).value();
        }
    });
#ifdef SEEDBED_HAVE_CAIRO
    job.peer("Cairo", [=](benchmark::State& state) {
        cairo_surface_t* surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side);
        cairo_t* cairo = cairo_create(surface);
        std::size_t turn = 0;
        for ([[maybe_unused]] auto iteration : state) {
            cairo_set_operator(cairo, CAIRO_OPERATOR_CLEAR);
            cairo_paint(cairo);
            cairo_set_operator(cairo, CAIRO_OPERATOR_OVER);
            for (const sb::raster::Capsule& capsule : figures[turn++ % 16]) {
                fill_path(cairo, capsule.from, capsule.to);
            }
        }
        cairo_destroy(cairo);
        cairo_surface_destroy(surface);
    });
#endif
}

void add_segments(int segments, int side, double target) {
    add_figures(sb::text(segments), figures_of(segments, side), side, target);
}

const bench::Suite segments_suite([] {
    add_figures("a generated creature", creature_figures(128), 128, 15);
    add_segments(12, 128, 15);
    add_segments(12, 37, 0);
    add_segments(12, 1000, 0);
    add_segments(120, 128, 0);
});

} // namespace
