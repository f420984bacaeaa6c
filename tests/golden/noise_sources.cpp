#include "golden.hpp"

#include <seedbed/noise.hpp>

namespace {

/// One point at a time is the cheapest form to compile, and the tests tie the others to it.
template <class Source>
void digest_every_dimension(golden::Digest& digest, const Source& source) {
    for (int i = -40; i < 40; ++i) {
        digest.add(source(i, i * i));
        digest.add(source(7 * i, 1'000'000'000'007 + i, -i));
        digest.add(source(i, 3 * i, -5 * i, 11));
    }
}

template <std::size_t D, class Source>
void digest_source_grid(golden::Digest& digest, const Source& source, const sb::Extent<D>& extent,
                        sb::Context& ctx) {
    digest.add_all(
        sb::noise::make_grid(extent, source, {.origin = {-9}, .step = 1.1}, ctx).value());
}

void digest_simplex(golden::Digest& digest, sb::Context& ctx) {
    const sb::noise::Simplex source{sb::Seed{7}, 0.31};
    digest_every_dimension(digest, source);
    digest_every_dimension(digest, source.tiled({20, 30, 0}));
    digest_every_dimension(digest, sb::noise::SmoothSimplex{sb::Seed{7}, 0.31});
    digest_source_grid<3>(digest, source, {17, 9, 10}, ctx);
    digest.add(sb::noise::slope_at(source, 3, 4));
}

void digest_cellular(golden::Digest& digest, sb::Context& ctx) {
    for (int kind = 0; kind < 35; ++kind) {
        const sb::noise::Cellular source{sb::Seed{7},
                                         0.31,
                                         {.output = static_cast<sb::noise::CellOutput>(kind / 5),
                                          .metric = static_cast<sb::noise::Metric>(kind % 5),
                                          .jitter = kind % 2 == 0 ? 1 : 0.9F}};
        digest_every_dimension(digest, source);
        digest_source_grid<2>(digest, source, {33, 20}, ctx);
        digest.add(sb::noise::slope_at(source, kind, 4));
    }
}

const golden::Case noise_simplex("noise/simplex", 0xBCDB4344FD3FA566U, digest_simplex);
const golden::Case noise_cellular("noise/cellular", 0x6B5ED3DEF83B1351U, digest_cellular);

} // namespace
