// What cellular noise measures, how, and which measures it spreads over [-1, 1].
#pragma once

#include <seedbed/core/fields.hpp>

#include <array>
#include <cstddef>
#include <string_view>

namespace seedbed::noise {

enum class Metric {
    euclidean, ///< The straight distance: cones, and cells with straight walls.
    squared,   ///< Its square: the same cells, as bowls.
    manhattan, ///< The sum over the axes: diamonds.
    chebyshev, ///< The largest over the axes: squares.
    hybrid,    ///< `squared` plus `manhattan`: cells with curved walls.
};

constexpr auto names_of(Metric /*tag*/) {
    return std::to_array<std::string_view>(
        {"euclidean", "squared", "manhattan", "chebyshev", "hybrid"});
}

/// In terms of the distances to the nearest feature point and to the second nearest.
enum class CellOutput {
    nearest,
    second,
    difference, ///< The second less the nearest: lowest on the walls between cells.
    sum,
    product,
    ratio, ///< The nearest over the second: 1 on the walls.
    value, ///< A random number that belongs to the nearest point: flat cells.
};

constexpr auto names_of(CellOutput /*tag*/) {
    return std::to_array<std::string_view>(
        {"nearest", "second", "difference", "sum", "product", "ratio", "value"});
}

struct CellularOptions {
    CellOutput output = CellOutput::nearest;
    Metric metric = Metric::euclidean;
    float jitter = 1;

    static void describe(auto field) {
        using O = CellularOptions;
        field(&O::output,
              {.name = "output", .help = "What is made of the two nearest feature points"});
        field(&O::metric, {.name = "metric", .help = "How distance is measured"});
        field(&O::jitter, {.name = "jitter",
                           .lo = 0,
                           .hi = 1,
                           .help = "0 keeps feature points on a grid; 1 lets each roam its cell"});
    }
};

/// The output, in cells, that becomes 1 in `dimensions` from 2 to 4; 0 becomes -1. Fewer than one
/// sample in a thousand would be higher, and those are 1 too. `ratio` and `value` have a span of 1.
[[nodiscard]] inline float cell_span(const CellularOptions& options, std::size_t dimensions) {
    // By dimensions, metric and output: the 99.97th percentile at full jitter.
    static constexpr float spans[3][5][5] = {
        {{1.03F, 1.25F, 1.06F, 2.12F, 1.12F},
         {1.05F, 1.54F, 1.43F, 2.26F, 1.25F},
         {1.36F, 1.59F, 1.31F, 2.77F, 1.92F},
         {0.91F, 1.15F, 0.97F, 1.87F, 0.87F},
         {2.39F, 3.12F, 2.70F, 5.03F, 6.24F}},
        {{1.04F, 1.16F, 0.89F, 2.12F, 1.12F},
         {1.08F, 1.33F, 1.12F, 2.24F, 1.25F},
         {1.55F, 1.71F, 1.30F, 3.17F, 2.51F},
         {0.85F, 0.95F, 0.72F, 1.72F, 0.74F},
         {2.62F, 3.03F, 2.38F, 5.42F, 7.34F}},
        {{1.03F, 1.10F, 0.80F, 2.09F, 1.08F},
         {1.07F, 1.21F, 0.98F, 2.18F, 1.17F},
         {1.71F, 1.85F, 1.30F, 3.51F, 3.06F},
         {0.79F, 0.85F, 0.59F, 1.60F, 0.64F},
         {2.78F, 3.08F, 2.30F, 5.69F, 8.09F}},
    };
    return options.output >= CellOutput::ratio
               ? 1
               : spans[dimensions - 2][static_cast<std::size_t>(options.metric)]
                      [static_cast<std::size_t>(options.output)];
}

} // namespace seedbed::noise
