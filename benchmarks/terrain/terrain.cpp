// Whole landscapes, which have no peer. The sizes show how the cost grows.
#include "support/bench.hpp"

#include <seedbed/terrain.hpp>

namespace {

const bench::Suite landscapes([] {
    for (const int side : {32, 256, 1024}) {
        const sb::terrain::Options options = {.size = {side, 80, side}};
        bench::Job(sb::text("terrain, painted mesh, ", options.size))
            .ours([options](benchmark::State& state, sb::Context& ctx) {
                sb::Mesh mesh;
                sb::terrain::generate(mesh, options, ctx).value();
                for ([[maybe_unused]] auto turn : state) {
                    sb::terrain::generate(mesh, options, ctx).value();
                }
            });
    }
});

} // namespace
