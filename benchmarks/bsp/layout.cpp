#include "support/bench.hpp"

#include <seedbed/bsp.hpp>

namespace {

const bench::Suite suite([] {
    for (const sb::Extent2& size : {sb::Extent2{48, 36}, {256, 256}, {1024, 1024}, {4096, 4096}}) {
        bench::Job(sb::text("dungeon layout ", size))
            .ours([=](benchmark::State& state, sb::Context& ctx) {
                sb::bsp::Options options{.size = size};
                sb::bsp::Layout layout = *sb::bsp::make_layout(options, ctx);
                for ([[maybe_unused]] auto iteration : state) {
                    options.seed = options.seed.at(0);
                    sb::bsp::lay_out(layout, options, ctx).value();
                }
            });
    }
});

} // namespace
