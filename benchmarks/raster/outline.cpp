#include "scenes.hpp"
#include "support/bench.hpp"

#include <seedbed/random.hpp>
#include <seedbed/raster.hpp>

#ifdef SEEDBED_HAVE_OPENCV
#include <opencv2/imgproc.hpp>
#endif

#include <algorithm>

namespace {

using Alpha = sb::Grid2<std::uint8_t>;

/// The silhouette of `count` by `count` icons.
Alpha icons(int side, int count) {
    const sb::Model model = scenes::icon_model();
    sb::raster::Scene scene = scenes::scene_of(model);
    scene.projection = sb::math::scaling({0.75, 0.75, -0.5});
    const int cell = side / count;
    const auto icon =
        sb::raster::make_image({cell, cell}, scene, {.outline = {.width = 0}}).value();
    Alpha alpha({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            alpha(x, y) = icon(x % cell, y % cell).a;
        }
    }
    return alpha;
}

/// Lone pixels, so that an edge runs through every vector: the slowest input.
Alpha specks(int side, int spacing) {
    Alpha alpha({side, side});
    sb::random::Rng rng(sb::Seed{1});
    std::generate(alpha.begin(), alpha.end(),
                  [&] { return rng() % static_cast<unsigned>(spacing * spacing) == 0 ? 200 : 0; });
    return alpha;
}

void add_outline(const char* kind, Alpha (*make)(int, int), int detail, int side, int radius,
                 double target) {
    bench::Job job(sb::text("outline ", side, " px, radius ", radius, ", ", kind), target);
    job.ours([=](benchmark::State& state, sb::Context& ctx) {
        const Alpha alpha = make(side, detail);
        Alpha out(alpha.extent());
        const auto width = static_cast<float>(radius);
        sb::raster::outline(out.view(), alpha.view(), width, ctx).value();
        for ([[maybe_unused]] auto iteration : state) {
            sb::raster::outline(out.view(), alpha.view(), width, ctx).value();
        }
    });
#ifdef SEEDBED_HAVE_OPENCV
    // Its time grows with the disc's area.
    if (radius <= 64) {
        job.peer("OpenCV", [=](benchmark::State& state) {
            cv::setNumThreads(1);
            Alpha alpha = make(side, detail);
            const cv::Mat in(side, side, CV_8U, alpha.data());
            const cv::Mat disc =
                cv::getStructuringElement(cv::MORPH_ELLIPSE, {2 * radius + 1, 2 * radius + 1});
            cv::Mat out = cv::Mat::zeros(in.size(), CV_8U);
            for ([[maybe_unused]] auto iteration : state) {
                cv::dilate(in, out, disc);
            }
        });
    }
#endif
}

const bench::Suite outline_suite([] {
    for (const auto& [radius, target] : {std::pair{4, 1}, {16, 4}}) {
        add_outline("one icon", icons, 1, 512, radius, target);
        add_outline("16 icons", icons, 4, 512, radius, 0);
        add_outline("specks", specks, 2 * radius, 512, radius, 0);
    }
    add_outline("one icon", icons, 1, 128, 4, 0);
    add_outline("one icon", icons, 1, 1024, 64, 0);
    for (const int radius : {250, 1000, 4096}) {
        add_outline("specks", specks, sb::smaller(2 * radius, 3000), 4096, radius, 0);
    }
});

} // namespace
