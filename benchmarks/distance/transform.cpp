#include "distance/masks.hpp"
#include "support/bench.hpp"

#include <seedbed/distance.hpp>

#ifdef SEEDBED_HAVE_OPENCV
#include <opencv2/imgproc.hpp>
#endif

#include <memory>

namespace {

template <class Make>
void add_job(const char* kind, const sb::Extent2& extent, double target, Make make) {
    // Made on first use, so that a filtered run pays only for its own masks.
    const auto mask = [=, kept = std::make_shared<masks::Mask>()]() -> masks::Mask& {
        return kept->empty() ? *kept = make(extent) : *kept;
    };
    bench::Job job(sb::text("distance ", extent, " ", kind), target);
    job.ours([=](benchmark::State& state, sb::Context& ctx) {
        sb::Grid2<float> out(extent);
        const auto run = [&] {
            sb::distance::transform(out.view(), mask().view(), {}, ctx).value();
        };
        run();
        for ([[maybe_unused]] auto iteration : state) {
            run();
        }
    });
#ifdef SEEDBED_HAVE_OPENCV
    job.peer("OpenCV", [=](benchmark::State& state) {
        cv::setNumThreads(1);
        const cv::Mat in(extent[1], extent[0], CV_8U, mask().data());
        cv::Mat out = cv::Mat::zeros(in.size(), CV_32F);
        for ([[maybe_unused]] auto iteration : state) {
            cv::distanceTransform(in, out, cv::DIST_L2, cv::DIST_MASK_PRECISE);
        }
    });
#endif
}

void add_jobs(const sb::Extent2& size, double target) {
    using Size = const sb::Extent2&;
    add_job("leaves", size, target, [](Size e) { return masks::leaves(e, 60, e[1] / 6); });
    add_job("one disc", size, target, [](Size e) { return masks::disc(e); });
    add_job("one far edge", size, target, [](Size e) { return masks::edge(e); });
    add_job("noise, 1 in 2", size, target, [](Size e) { return masks::noise(e, 2); });
    add_job("noise, 1 in 50", size, target, [](Size e) { return masks::noise(e, 50); });
    add_job("points, 1 in 2000", size, target, [](Size e) { return masks::noise(e, 2000); });
    add_job("one far zero", size, target, [](Size e) { return masks::one_zero(e); });
}

const bench::Suite suite([] {
    for (const int side : {256, 2000, 2048}) {
        add_jobs({side, side}, 5);
    }
    add_jobs({61, 47}, 0);
    for (const sb::Extent2& extent : {sb::Extent2{300, 8000}, {500, 30000}}) {
        add_job("standoff", extent, 0, masks::standoff);
    }
    add_job("points, 1 in 2000", {100'000, 3}, 0,
            [](const sb::Extent2& extent) { return masks::noise(extent, 2000); });
});

} // namespace
