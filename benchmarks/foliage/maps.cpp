#include "distance/masks.hpp"
#include "support/bench.hpp"

#include <seedbed/foliage.hpp>

namespace {

template <class Make>
void add_job(const char* kind, int side, Make make, const sb::foliage::Options& options = {}) {
    const sb::Extent2 extent{side, side};
    bench::Job(sb::text("foliage ", extent, " ", kind))
        .ours([=](benchmark::State& state, sb::Context& ctx) {
            const masks::Mask alpha = make(side);
            sb::foliage::Maps maps = sb::foliage::make_maps(alpha.view(), options, ctx).value();
            for ([[maybe_unused]] auto iteration : state) {
                maps.height_range = *sb::foliage::fill_maps(maps.height.view(), maps.normal.view(),
                                                            alpha.view(), options, ctx);
            }
        });
}

const bench::Suite suite([] {
    for (const int side : {64, 256, 1024, 2048}) {
        add_job("soft leaves", side, [](int n) {
            return masks::shrink(masks::leaves({4 * n, 4 * n}, 60, n / 2));
        });
    }
    for (const int side : {256, 2048}) {
        add_job("hard leaves", side, [](int n) { return masks::leaves({n, n}, 60, n / 8); });
        add_job("one disc", side, [](int n) { return masks::disc({n, n}); });
        add_job("noise", side, [](int n) { return masks::noise({n, n}, 50); });
    }
    // One picture at every size, to show that cost follows the pixels.
    for (const int side : {256, 1024, 4096}) {
        const auto plant = [](int n) { return masks::leaves({n, n}, 60, n / 8); };
        add_job("scaling spheres", side, plant);
        add_job("scaling poisson", side, plant, {.profile = sb::foliage::Profile::poisson});
    }
});

} // namespace
