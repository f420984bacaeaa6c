#include "golden.hpp"

#include <seedbed/noise.hpp>

namespace {

/// Every operation, and the formulas, transforms and seeds that lead to them.
void digest_graph(golden::Digest& digest, sb::Context& ctx) {
    using sb::noise::NodeType;
    const sb::noise::Graph graph = {
        3,
        {{.name = "a", .type = NodeType::perlin, .frequency = 0.07, .octaves = 2},
         {.name = "b",
          .type = NodeType::warp,
          .input = "a",
          .by = "a",
          .amplitude = "9.1",
          .octaves = 2},
         {.name = "c",
          .type = NodeType::transform,
          .input = "b",
          .scale = {0.3},
          .degrees = 31,
          .axis = {1, 2, 3}},
         {.name = "d",
          .type = NodeType::curve,
          .input = "c",
          .points = {{-1, 0}, {0.1F, 0.3F}, {1, 2}}},
         {.name = "e",
          .type = NodeType::fractal,
          .input = "sin(7 * a)",
          .octaves = 2,
          .gain = 0.45}},
        "smooth_min(a, b, 0.3) * terrace(d, 0.11, 0.7) + blend(e, flat(e), hypot(a, c)) / (1.3 + "
        "a) - "
        "pow(b, 1.7 + a) * mod(y, 0.7) + smooth_max(sqrt(c), select(a, d, e, 0.1, 0.2), 0.9)"};
    const auto field = sb::noise::load<3, sb::noise::Perlin>(graph, sb::Seed{7}).value();
    const sb::noise::FillOptions<3> region = {.origin = {-1'000'000'007, -5, 3}, .step = 1.1};
    digest.add_all(sb::noise::make_grid<3>({17, 9, 5}, field, region, ctx).value());
    for (int i = 0; i < 20; ++i) {
        const double x = 3 * i;
        digest.add(sb::noise::slope_at(field, x, i, -7));
        digest.add(sb::noise::bounds<3>(field, {{x, 0, 0}, {x + 0.25, 0.125, 0.5}}).value());
    }
}

const golden::Case noise_graphs("noise/graphs", 0xEEC1FA9F2C4C93EDU, digest_graph);

} // namespace
