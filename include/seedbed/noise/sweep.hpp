// Evaluates a field over one tile of a grid. Octaves add up in a column one vector wide, which
// stays in the first-level cache; finished columns then go out row by row.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/core/scratch.hpp>
#include <seedbed/core/view.hpp>
#include <seedbed/noise/layers.hpp>
#include <seedbed/noise/octave.hpp>
#include <seedbed/noise/ruler.hpp>
#include <seedbed/noise/tile.hpp>
#include <seedbed/simd.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

struct TileWorkspace {
    /// For each octave, y and z.
    std::array<Ruler, 2>* rulers;
    float* columns;

    static std::size_t ruler_bytes(std::size_t octaves) {
        return round_up<std::size_t>(octaves * 2 * sizeof(Ruler), 64);
    }

    /// One more vector per column keeps columns in different cache sets.
    template <std::size_t D>
    static std::size_t bytes(const Extent<D>& largest, std::size_t octaves) {
        const std::size_t rows = cell_count(largest) / to_size(largest[0]);
        return ruler_bytes(octaves) +
               round_up<std::size_t>(to_size(largest[0]), 16) * (rows + 1) * sizeof(float);
    }
};

template <int N, std::size_t D>
SEEDBED_INLINE void measure_rulers(const Tile<D>& tile, std::span<const Octave> octaves,
                                   std::array<Ruler, 2>* rulers) {
    for (std::size_t axis = 1; axis < smaller<std::size_t>(D, 3); ++axis) {
        std::array<double, Ruler::capacity> along;
        for (std::size_t i = 0; i < tile.side(axis); i += N) {
            tile.template coordinates<N>(axis, i, 1, &along[i]);
        }
        for (std::size_t i = 0; i < octaves.size(); ++i) {
            rulers[i][axis - 1].template measure<N>(octaves[i], axis, along.data(),
                                                    tile.side(axis));
        }
    }
}

/// Adds up the octaves over a column of vectors. Lanes run along x from sample `x`, and the column
/// sweeps y and z; or, if `AlongZ`, they run along z from sample `z`, and it sweeps y alone.
template <int N, bool AlongZ, std::size_t D, class Kernel>
SEEDBED_INLINE void sum_column(float* column, const Tile<D>& tile, std::size_t x, std::size_t z,
                               const Layers<Kernel>& layers, const std::array<Ruler, 2>* rulers) {
    using Floats = simd::Floats<N>;
    constexpr bool sweeps_z = D > 2 && !AlongZ;
    std::array<std::array<double, N>, D> point;
    for (std::size_t axis = 0; axis < D; ++axis) {
        const bool in_lanes = axis == (AlongZ ? 2 : 0);
        tile.template coordinates<N>(axis, axis == 0 ? x : (axis == 2 ? z : 0), in_lanes ? 1 : 0,
                                     point[axis].data());
    }
    const std::size_t height = tile.side(1);
    for (std::size_t row = 0, rows = height * (sweeps_z ? tile.side(2) : 1); row < rows; ++row) {
        Floats(0).store(column + row * N);
    }
    const simd::Uints<N> kept_bits = layers.folded() ? 0x7FFF'FFFFU : 0xFFFF'FFFFU;
    const auto add = [&](std::size_t row, const Floats& value) SEEDBED_INLINE_LAMBDA {
        const Floats term = simd::as<float>(simd::as<std::uint32_t>(value) & kept_bits);
        (Floats::load(column + row * N) + term).store(column + row * N);
    };
    for (const Octave& octave : layers.octaves) {
        std::array<Place<N>, D> places;
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            if (axis == 0 || axis > (sweeps_z ? 2 : 1)) {
                places[axis] = locate<N>(octave, axis, point[axis].data());
            }
        }
        const typename Kernel::template Blend<N, D> kernel(places, octave.amplitude);
        if constexpr (sweeps_z) {
            kernel.sweep((*rulers)[0], (*rulers)[1], height, add);
        } else {
            kernel.sweep((*rulers)[0], add);
        }
        ++rulers;
    }
}

/// Fills the first `width` samples of every row.
template <int N, std::size_t D, class Kernel>
SEEDBED_INLINE void fill_along_x(const Tile<D>& tile, std::size_t width,
                                 const Layers<Kernel>& layers, const TileWorkspace& workspace) {
    // The last column steps back to end with the row, so that every store is a whole vector.
    const std::size_t last = width > N ? width - N : 0;
    const std::size_t height = tile.side(1);
    const std::size_t depth = tile.side(2);
    const std::size_t pitch = (height * depth + 1) * N;
    float* const columns = workspace.columns;
    for (std::size_t x = 0; x < width; x += N) {
        sum_column<N, false>(columns + x / N * pitch, tile, smaller(x, last), 0, layers,
                             workspace.rulers);
    }

    const Tile<D> target = tile;
    const Finish<N> finish(layers.shape);
    for (std::size_t z = 0; z < depth; ++z) {
        for (std::size_t y = 0; y < height; ++y) {
            float* const row = target.row(y, z);
            const float* sum = columns + (z * height + y) * N;
            for (std::size_t x = 0; x < last; x += N, sum += pitch) {
                finish(simd::Floats<N>::load(sum)).store(row + x);
            }
            finish(simd::Floats<N>::load(sum)).store(row + last, static_cast<int>(width));
        }
    }
}

/// Fills the plane of samples at `x`.
template <int N, std::size_t D, class Kernel>
SEEDBED_INLINE void fill_along_z(const Tile<D>& tile, std::size_t x, const Layers<Kernel>& layers,
                                 const TileWorkspace& workspace) {
    const Tile<D> target = tile;
    const Finish<N> finish(layers.shape);
    float* const column = workspace.columns;
    for (std::size_t z = 0; z < target.side(2); z += N) {
        sum_column<N, true>(column, tile, x, z, layers, workspace.rulers);
        const std::size_t used = smaller<std::size_t>(N, target.side(2) - z);
        for (std::size_t y = 0; y < target.side(1); ++y) {
            finish(simd::Floats<N>::load(column + y * N)).store(column + y * N);
        }
        for (std::size_t lane = 0; lane < used; ++lane) {
            for (std::size_t y = 0; y < target.side(1); ++y) {
                target.row(y, z + lane)[x] = column[y * N + lane];
            }
        }
    }
}

template <int N, std::size_t D, class Kernel>
SEEDBED_INLINE void sweep_tile(const Tile<D>& tile, const Layers<Kernel>& layers,
                               const TileWorkspace& workspace) {
    std::size_t width = tile.side(0);
    if constexpr (D == 1) {
        for (std::size_t x = 0; x < width; x += N) {
            std::array<double, N> along;
            tile.template coordinates<N>(0, x, 1, along.data());
            evaluate<N, 1>(layers, {along.data()})
                .store(tile.out.data() + x, static_cast<int>(width - x));
        }
    } else {
        measure_rulers<N>(tile, layers.octaves, workspace.rulers);
        if constexpr (D > 2 && N > 4) {
            // Chunks are often 17 or 33 samples wide, and a column for the odd one wastes its
            // lanes.
            const std::size_t odd = width % N;
            if (odd * (ceil_div<std::size_t>(tile.side(2), N) + 5) <= tile.side(2)) {
                for (std::size_t left = odd; left > 0; --left) {
                    fill_along_z<N>(tile, --width, layers, workspace);
                }
            }
        }
        if (width > 0) {
            fill_along_x<N>(tile, width, layers, workspace);
        }
    }
}

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
