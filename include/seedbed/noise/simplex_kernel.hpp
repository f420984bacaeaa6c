// Simplex noise after Perlin, "Noise Hardware" (2001): a sum of round kernels, each a ramp through
// its lattice point. Kernels that are out of reach add exactly 0, so any form may pass them over.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/noise/blocks.hpp>
#include <seedbed/noise/interval.hpp>
#include <seedbed/noise/layers.hpp>
#include <seedbed/noise/octave.hpp>
#include <seedbed/noise/simplex_lattice.hpp>
#include <seedbed/noise/simplex_sweep.hpp>
#include <seedbed/noise/tracks.hpp>
#include <seedbed/simd.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

/// The corners of one box's cell around N points, and which of them can be in reach.
template <int N, std::size_t D, bool Smooth>
struct SimplexCell {
    using Floats = simd::Floats<N>;
    using Ints = simd::Ints<N>;
    /// Names a corner: by axis, the lanes in which it lies on the farther plane.
    using Flips = std::array<Ints, D>;

    static constexpr std::size_t corners = Smooth ? 1U << (D - 1) : (D == 4 ? 4 : 2);

    std::array<Straddle<N>, D> axes;

    /// Corner 0 is the nearest.
    SEEDBED_INLINE Flips corner(std::size_t index) const {
        Flips flips{};
        if (index == 0) {
            return flips;
        }
        if constexpr (Smooth) {
            flips = nearer_of_opposites(index);
        } else if constexpr (D == 2) {
            flips[0] = -1;
        } else {
            flips = across_widest(index);
        }
        return flips;
    }

private:
    /// The kernels of opposite corners do not meet.
    SEEDBED_INLINE Flips nearer_of_opposites(std::size_t index) const {
        Floats excess = 0;
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            const auto& offset = axes[axis].offset;
            const Floats cost = offset[1] * offset[1] - offset[0] * offset[0];
            excess = (index >> axis & 1U) != 0 ? excess + cost : excess - cost;
        }
        Flips flips;
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            flips[axis] = (excess > 0) ^ -static_cast<std::int32_t>(index >> axis & 1U);
        }
        return flips;
    }

    /// Bit 0 of `index` crosses the axis with the largest offset, and bit 1 that with the next.
    SEEDBED_INLINE Flips across_widest(std::size_t index) const {
        std::array<Ints, D> keys;
        Ints widest = 0;
        Ints next = 0;
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            keys[axis] = simd::as<std::int32_t>(abs(axes[axis].offset[0]));
            if constexpr (D == 4) {
                // In 3D, every corner that a tie could mean is out of reach.
                keys[axis] = (keys[axis] & ~3) | static_cast<std::int32_t>(axis);
                next = larger(next, smaller(widest, keys[axis]));
            }
            widest = axis == 0 ? keys[0] : larger(widest, keys[axis]);
        }
        Flips flips;
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            flips[axis] = ((keys[axis] == widest) & -static_cast<std::int32_t>(index & 1U)) |
                          ((keys[axis] == next) & -static_cast<std::int32_t>(index >> 1U));
        }
        return flips;
    }
};

template <bool Smooth>
struct SimplexKernel {
    using Options = NoOptions;

    static constexpr std::size_t fewest_dimensions = 2;
    static constexpr std::size_t most_dimensions = 4;
    static constexpr bool tiles = true;

    Options options;

    template <int N, std::size_t D>
    SEEDBED_INLINE simd::Floats<N> value(const Octave& octave, const Points<D>& points) const {
        return add_kernels<N, D, false>(octave, points).value;
    }

    template <int N, std::size_t D>
    SEEDBED_INLINE Sloped<N, D> sloped(const Octave& octave, const Points<D>& points) const {
        return add_kernels<N, D, true>(octave, points);
    }

    template <std::size_t D>
    [[nodiscard]] Interval bounds(const Octave& octave, const Box<D>& box) const {
        // Fitting a period stretches the cells of the 2D lattice a second time.
        const Octave cells = simplex_cells<D>(octave);
        double stretch = 0;
        for (std::size_t axis = 0; axis < D; ++axis) {
            stretch =
                larger(stretch, cells.scale[axis] * simplex_side<D>(axis) / octave.scale[axis]);
        }
        return bounds_from_slope(*this, octave, box, {-1, 1},
                                 simplex_shape<D, Smooth>.slope * stretch);
    }

    template <std::size_t D>
    static std::size_t tile_bytes(const Extent<D>& largest,
                                  std::size_t /*octaves*/) requires(D < 4) {
        return track_bytes(largest, SimplexSweep<1, D, Smooth>::vectors_per_plane);
    }

    template <int N, std::size_t D>
    SEEDBED_INLINE static void fill(const Layers<SimplexKernel>& layers, const Tile<D>& tile,
                                    std::byte* room) {
        if constexpr (N == 1) {
            fill_by_points(N, layers, tile);
        } else {
            fill_by_tracks<SimplexSweep<N, D, Smooth>, N>(layers, tile, room);
        }
    }

private:
    template <int N, std::size_t D, bool Slopes>
    SEEDBED_INLINE static void add_kernel(Sloped<N, D>& sum, const SimplexCell<N, D, Smooth>& cell,
                                          std::size_t box, std::size_t corner) {
        using Floats = simd::Floats<N>;
        const auto flips = cell.corner(corner);
        std::array<Floats, D> offset;
        simd::Uints<N> hash = 0;
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            const Straddle<N>& sides = cell.axes[axis];
            offset[axis] = choose(flips[axis], sides.offset[1], sides.offset[0]);
            hash ^= choose(flips[axis], sides.plane[1], sides.plane[0]);
        }
        hash *= simplex_mixers[box];
        std::array<Floats, D> slope;
        Floats room = simplex_reach<D, Smooth>;
        Floats rise;
        SEEDBED_UNROLL
        for (std::size_t turn = 0; turn < D; ++turn) {
            const std::size_t axis = axis_in_turn<D>(turn);
            slope[axis] = lookup(simplex_gradients<D>[axis], hash >> 28);
            room -= offset[axis] * offset[axis];
            rise = turn == 0 ? slope[axis] * offset[axis] : rise + slope[axis] * offset[axis];
        }
        sum.value += falloff(room) * signed_by(hash, rise);
        if constexpr (Slopes) {
            const Floats inside = larger(room, 0);
            const Floats cubed = signed_by(hash, inside * inside * inside);
            for (std::size_t axis = 0; axis < D; ++axis) {
                sum.gradient[axis] += cubed * (inside * slope[axis] - 8 * rise * offset[axis]);
            }
        }
    }

    template <int N, std::size_t D, bool Slopes>
    SEEDBED_INLINE static Sloped<N, D> add_kernels(const Octave& octave, const Points<D>& points) {
        using Cell = SimplexCell<N, D, Smooth>;
        const Octave cells = simplex_cells<D>(octave);
        std::array<Cell, 2> boxes;
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            const Spot<N> spot = find_spot<N>(cells, axis, points[axis]);
            const auto sides =
                straddle<N, D>(axis, spot.fraction, planes_around(cells, axis, spot.cell));
            boxes[0].axes[axis] = sides[0];
            boxes[1].axes[axis] = sides[1];
        }
        Sloped<N, D> sum{};
        if constexpr (D < 4 && !Slopes) {
            SEEDBED_UNROLL
            for (std::size_t i = 0; i < 2 * Cell::corners; ++i) {
                add_kernel<N, D, Slopes>(sum, boxes[i / Cell::corners], i / Cell::corners,
                                         i % Cell::corners);
            }
        } else {
            for (std::size_t i = 0; i < 2 * Cell::corners; ++i) {
                add_kernel<N, D, Slopes>(sum, boxes[i / Cell::corners], i / Cell::corners,
                                         i % Cell::corners);
            }
        }
        const float gain = simplex_shape<D, Smooth>.gain * octave.amplitude;
        sum.value *= gain;
        for (std::size_t axis = 0; Slopes && axis < D; ++axis) {
            sum.gradient[axis] *=
                gain * static_cast<float>(cells.scale[axis] * simplex_side<D>(axis));
        }
        return sum;
    }
};

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
