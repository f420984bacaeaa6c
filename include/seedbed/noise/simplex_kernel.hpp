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

    static constexpr int corners = Smooth ? 1 << (D - 1) : (D == 4 ? 4 : 2);

    std::array<Straddle<N>, D> axes;
    simd::Uints<N> mixer;

    /// `index` is an int, or one per lane. Corner 0 is the nearest, and has no flips.
    template <class Index>
    SEEDBED_INLINE Flips corner(const Index& index) const {
        if constexpr (Smooth) {
            return nearer_of_opposites(index);
        } else if constexpr (D == 2) {
            return {bit(index, 0), 0};
        } else {
            return across_widest(index);
        }
    }

    /// A corner's kernel, and its gradient if `Slopes`.
    template <bool Slopes = false>
    SEEDBED_INLINE Sloped<N, D> kernel(const Flips& flips) const {
        std::array<Floats, D> offset;
        simd::Uints<N> hash = 0;
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            const Straddle<N>& sides = axes[axis];
            offset[axis] = select(flips[axis], sides.offset[1], sides.offset[0]);
            hash ^= select(flips[axis], sides.plane[1], sides.plane[0]);
        }
        hash *= mixer;
        const std::array<Floats, D> slope = simplex_gradient<D>(hash);
        Floats room = simplex_reach<D, Smooth>;
        Floats rise;
        SEEDBED_UNROLL
        for (std::size_t turn = 0; turn < D; ++turn) {
            const std::size_t axis = axis_in_turn<D>(turn);
            room -= offset[axis] * offset[axis];
            rise = turn == 0 ? slope[axis] * offset[axis] : rise + slope[axis] * offset[axis];
        }
        Sloped<N, D> out{falloff(room) * signed_by(hash, rise), {}};
        if constexpr (Slopes) {
            const Floats inside = larger(room, 0);
            const Floats cubed = signed_by(hash, inside * inside * inside);
            for (std::size_t axis = 0; axis < D; ++axis) {
                out.gradient[axis] = cubed * (inside * slope[axis] - 8 * rise * offset[axis]);
            }
        }
        return out;
    }

private:
    template <class Index>
    SEEDBED_INLINE static Ints bit(const Index& index, std::size_t place) {
        return -(index >> static_cast<int>(place) & 1);
    }

    /// The kernels of opposite corners do not meet.
    template <class Index>
    SEEDBED_INLINE Flips nearer_of_opposites(const Index& index) const {
        Floats excess;
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            // Crossing an axis costs the square of its side, less twice the side times the offset.
            const auto side = static_cast<float>(simplex_side<D>(axis));
            const Floats cost = (side / 2 - abs(axes[axis].offset[0])) * side;
            const Floats share = signed_by(simd::as<std::uint32_t>(~bit(index, axis)), cost);
            excess = axis == 0 ? share : excess + share;
        }
        Flips flips;
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            flips[axis] = (excess > 0) ^ bit(index, axis);
        }
        return flips;
    }

    /// Bit 0 of `index` crosses the axis with the largest offset, and bit 1 that with the next.
    template <class Index>
    SEEDBED_INLINE Flips across_widest(const Index& index) const {
        std::array<Floats, D> keys;
        Floats widest = 0;
        Floats next = 0;
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            keys[axis] = abs(axes[axis].offset[0]);
            // In 3D, every corner that a tie could mean is out of reach.
            if constexpr (D == 4) {
                const Ints bits = simd::as<std::int32_t>(keys[axis] + 1);
                keys[axis] = simd::as<float>((bits & ~3) | static_cast<std::int32_t>(axis));
                next = larger(next, smaller(widest, keys[axis]));
            }
            widest = axis == 0 ? keys[0] : larger(widest, keys[axis]);
        }
        Flips flips;
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            flips[axis] = (keys[axis] == widest) & bit(index, 0);
            if constexpr (D == 4) {
                flips[axis] |= (keys[axis] == next) & bit(index, 1);
            }
        }
        return flips;
    }
};

/// Every form adds the kernels in one order: by corner, and then by box.
template <bool Smooth>
struct SimplexKernel {
    using Options = NoOptions;
    template <int N, std::size_t D>
    using Sweep = SimplexSweep<N, D, Smooth>;

    static constexpr std::size_t fewest_dimensions = 2;
    static constexpr std::size_t most_dimensions = 4;
    static constexpr bool tiles = true;

    Options options;

    template <std::size_t D>
    SEEDBED_INLINE static decltype(auto) lattice(const Octave& octave) {
        if constexpr (D == 2) {
            return triangular_cells(octave);
        } else {
            return (octave);
        }
    }

    /// One point, with a kernel in each lane.
    template <int N, std::size_t D>
    requires(N == 1)
        SEEDBED_INLINE simd::Floats<1> value(const Octave& octave, const Points<D>& points)
    const { return at<D>(octave, points); }

    template <std::size_t D>
    SEEDBED_NOINLINE [[SEEDBED_FLATTEN]] static float at(const Octave& octave,
                                                         const Points<D>& points) {
        const Octave& cells = lattice<D>(octave);
        const auto lane = simd::Ints<4>::iota();
        const auto second_box = -(lane & 1);
        SimplexCell<4, D, Smooth> cell;
        cell.mixer = select(second_box, simd::Uints<4>(simplex_mixers[1]), simplex_mixers[0]);
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            const auto around = Axis(cells, axis).around<1>(points[axis]);
            cell.axes[axis] = straddle_by_turns<D>(axis, around);
        }
        float sum = 0;
        for (int first = 0; first < cell.corners; first += 2) {
            const simd::Floats<4> four = cell.kernel(cell.corner((lane >> 1) + first)).value;
            sum = (((sum + four[0]) + four[1]) + four[2]) + four[3];
        }
        return sum * gain<D>(octave);
    }

    template <int N, std::size_t D>
    SEEDBED_INLINE void add_points(const Octave& octave, const std::array<Track, D>& tracks,
                                   const Sums sums) const {
        using Cell = SimplexCell<N, D, Smooth>;
        const simd::Floats<N> scale = gain<D>(octave);
        for (std::size_t i = 0, count = tracks[0].count; i < count; i += N) {
            std::array<Cell, 2> boxes;
            SEEDBED_UNROLL
            for (std::size_t axis = 0; axis < D; ++axis) {
                place(boxes, axis, tracks[axis].template load<N>(i));
            }
            simd::Floats<N> sum = boxes[0].kernel({}).value + boxes[1].kernel({}).value;
            if constexpr (D == 2 && !Smooth) {
                sum += third_corner(boxes).kernel({}).value;
            } else {
                for (int corner = 1; corner < Cell::corners; ++corner) {
                    SEEDBED_UNROLL
                    for (const Cell& box : boxes) {
                        sum += box.kernel(box.corner(corner)).value;
                    }
                }
            }
            sums.add(i / N, sum * scale);
        }
    }

    template <int N, std::size_t D>
    SEEDBED_INLINE Sloped<N, D> sloped(const Octave& octave, const Points<D>& points) const {
        using Cell = SimplexCell<N, D, Smooth>;
        const Octave& cells = lattice<D>(octave);
        std::array<Cell, 2> boxes;
        for (std::size_t axis = 0; axis < D; ++axis) {
            place(boxes, axis, measure_some<N>(cells, axis, points[axis]));
        }
        Sloped<N, D> sum{};
        for (int i = 0; i < 2 * Cell::corners; ++i) {
            const Cell& box = boxes[to_size(i % 2)];
            const Sloped<N, D> term = box.template kernel<true>(box.corner(i / 2));
            sum.value += term.value;
            for (std::size_t axis = 0; axis < D; ++axis) {
                const double per_unit = cells.scale[axis] * simplex_side<D>(axis);
                sum.gradient[axis] +=
                    term.gradient[axis] * static_cast<float>(gain<D>(octave) * per_unit);
            }
        }
        sum.value *= gain<D>(octave);
        return sum;
    }

    template <std::size_t D>
    [[nodiscard]] Interval bounds(const Octave& octave, const Box<D>& box) const {
        // Fitting a period stretches the cells of the 2D lattice a second time.
        const Octave& cells = lattice<D>(octave);
        double stretch = 0;
        for (std::size_t axis = 0; axis < D; ++axis) {
            stretch =
                larger(stretch, cells.scale[axis] * simplex_side<D>(axis) / octave.scale[axis]);
        }
        return bounds_from_slope(*this, octave, box, {-1, 1},
                                 simplex_shape<D, Smooth>.slope * stretch);
    }

    template <std::size_t D>
    static void values(int lanes, const Layers<SimplexKernel>& layers, const Points<D>& points,
                       std::size_t count, float* out) {
        values_by_tracks(lanes, layers, points, count, out);
    }

    template <std::size_t D>
    requires(D < 4) static std::size_t
        tile_bytes(const Extent<D>& largest, std::size_t /*octaves*/) {
        return track_bytes(largest, Sweep<fewest_lanes, D>::vectors_per_plane);
    }

    template <int N, std::size_t D>
    SEEDBED_INLINE static void fill(const Layers<SimplexKernel>& layers, const Tile<D>& tile,
                                    std::byte* room) {
        fill_by_tracks(N, layers, tile, room);
    }

private:
    template <std::size_t D>
    SEEDBED_INLINE static float gain(const Octave& octave) {
        return simplex_shape<D, Smooth>.gain * octave.amplitude;
    }

    template <int N, std::size_t D>
    SEEDBED_INLINE static void place(std::array<SimplexCell<N, D, Smooth>, 2>& boxes,
                                     std::size_t axis, const Around<N>& around) {
        const auto sides = straddle<N, D>(axis, around.fraction, around.planes);
        SEEDBED_UNROLL
        for (std::size_t box = 0; box < 2; ++box) {
            boxes[box].axes[axis] = sides[box];
            boxes[box].mixer = simplex_mixers[box];
        }
    }

    /// Of the two boxes' corners across x, only the nearer can be in reach. It becomes corner 0.
    template <int N>
    SEEDBED_INLINE static auto third_corner(const std::array<SimplexCell<N, 2, Smooth>, 2>& boxes) {
        const auto square = [&](std::size_t box) SEEDBED_INLINE_LAMBDA {
            const auto& [x, y] = boxes[box].axes;
            return x.offset[1] * x.offset[1] + y.offset[0] * y.offset[0];
        };
        const auto first = square(0) < square(1);
        SimplexCell<N, 2, Smooth> cell{{}, select(first, boxes[0].mixer, boxes[1].mixer)};
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const Straddle<N>& a = boxes[0].axes[axis];
            const Straddle<N>& b = boxes[1].axes[axis];
            cell.axes[axis].offset[0] = select(first, a.offset[1 - axis], b.offset[1 - axis]);
            cell.axes[axis].plane[0] = select(first, a.plane[1 - axis], b.plane[1 - axis]);
        }
        return cell;
    }

    /// One point's `straddle`, with the two boxes taking turns in the lanes.
    template <std::size_t D>
    SEEDBED_INLINE static Straddle<4> straddle_by_turns(std::size_t axis, const Around<1>& around) {
        const auto& planes = around.planes;
        const auto boxes =
            straddle<4, D>(axis, around.fraction[0], {planes[0][0], planes[1][0], planes[2][0]});
        Straddle<4> out;
        SEEDBED_UNROLL
        for (std::size_t side = 0; side < 2; ++side) {
            out.offset[side] =
                simd::shuffle<0, 4, 1, 5>(boxes[0].offset[side], boxes[1].offset[side]);
            out.plane[side] = simd::shuffle<0, 4, 1, 5>(boxes[0].plane[side], boxes[1].plane[side]);
        }
        return out;
    }
};

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
