// The second stage: from distance to the local radius of the branch. The surface is the union of
// the spheres inscribed in the outline, h(p)² = max over q of d(q)² - |p - q|², and the radius is
// that of the round branch which has this height at this distance from its edge.
#pragma once

#include <seedbed/foliage/cuts.hpp>
#include <seedbed/foliage/lines.hpp>
#include <seedbed/foliage/options.hpp>
#include <seedbed/foliage/rows.hpp>
#include <seedbed/foliage/smoothing.hpp>

SEEDBED_EXACT_BEGIN
namespace seedbed::foliage {
namespace detail {

/// Spheres as upturned paraboloids. Only those on a ridge of the distance stick out of the others.
/// A ridge runs between pixels, and spheres at the nearest pixels would bead along a slanted
/// branch.
struct Spheres {
    static void find(const Lines& distance, int /*line*/, const float* cells, Envelope& envelope) {
        constexpr double least_kink = 0.05;
        const auto add = [&](double centre, double radius) SEEDBED_INLINE_LAMBDA {
            if (radius > 0) {
                envelope.add(centre, -radius * radius);
            }
        };
        const int last = distance.length - 1;
        add(0, cells[0]);
        for (int i = 0; i < last; ++i) {
            const double here = cells[i];
            const double next = cells[i + 1];
            const double rise_before = i > 0 ? here - cells[i - 1] : next - here;
            const double rise_after = i + 1 < last ? cells[i + 2] - next : next - here;
            const double kink = rise_before - rise_after;
            if (kink > least_kink) {
                const double t = clamp((next - here - rise_after) / kink, 0.0, 1.0);
                add(i + t, smaller(here + rise_before * t, next - rise_after * (1 - t)));
            }
        }
        add(last, cells[last]);
    }

    [[nodiscard]] SEEDBED_INLINE static bool matters(float /*distance*/, double least) {
        return least < 0;
    }
};

/// Writes the squared height of the union of spheres, and returns the largest distance.
inline Result<float> unite_spheres(View2<float> squared, View2<const float> distance,
                                   View2<float> spare, Context& ctx) {
    SEEDBED_TRY(lowest_paraboloid<Spheres>(ctx, "foliage: spheres", squared, distance, spare));
    SEEDBED_TRY(for_each_row(ctx, "foliage: union", distance.extent(), [&](int y) {
        const float* const depth = distance.row(y);
        float* const row = squared.row(y);
        float deepest = 0;
        for (int x = 0; x < distance.width(); ++x) {
            row[x] = depth[x] > 0 ? larger(-row[x], depth[x] * depth[x]) : 0;
            deepest = larger(deepest, depth[x]);
        }
        spare(0, y) = deepest;
    }));
    for_each_cut(distance, [&](const Cut& cut) { extend_spheres(squared, distance, cut); });
    float deepest = 0;
    for (int y = 0; y < distance.height(); ++y) {
        deepest = larger(deepest, spare(0, y));
    }
    return deepest;
}

} // namespace detail

/// Writes the radius, in pixels, of the branch at each pixel, and 0 outside the plant. `distance`
/// is as distance_map writes it, and is not `out`. Takes 4 bytes a pixel of scratch.
inline Result<> radius_map(View2<float> out, View2<const float> distance,
                           const Options& options = {}, Context& ctx = Context().self()) {
    SEEDBED_TRY(require_cells(out, "radius"));
    SEEDBED_TRY(detail::require_finite(distance, "distance", out.extent()));
    SEEDBED_TRY(validate(options));
    if (out.data() == distance.data()) {
        return invalid_input("radius must not share its memory with distance");
    }
    Scratch scratch(ctx);
    const View2<float> squared = scratch.grid<float>(out.extent());
    const Result<float> deepest = detail::unite_spheres(squared, distance, out, ctx);
    SEEDBED_TRY(deepest);
    SEEDBED_TRY(detail::smooth(squared, out, distance, *deepest, options.smoothing, ctx));
    return detail::for_each_row(ctx, "foliage: radius", out.extent(), [&](int y) {
        for (int x = 0; x < out.width(); ++x) {
            if (distance(x, y) <= 0) {
                out(x, y) = 0;
                continue;
            }
            // Dividing by a distance near zero would magnify every error, so the rim looks inward.
            const Extent2 pixel =
                distance(x, y) < 1 ? detail::deepest_around(distance, x, y) : Extent2{x, y};
            out(x, y) = (squared[pixel] / larger(distance[pixel], 0.25F) + distance[pixel]) / 2;
        }
    });
}

} // namespace seedbed::foliage
SEEDBED_EXACT_END
