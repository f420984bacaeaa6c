// Simplex noise at one point. The lanes run across the axes, and then across the kernels, with the
// two boxes taking turns.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/noise/octave.hpp>
#include <seedbed/noise/simplex_cell.hpp>
#include <seedbed/noise/simplex_lattice.hpp>
#include <seedbed/simd.hpp>

#include <array>
#include <cstddef>
#include <utility>

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

template <std::size_t D, bool Smooth>
struct SimplexPoint {
    static constexpr bool wide = true;

    static constexpr double density(std::size_t axis) { return 1 / simplex_side<D>(axis); }

    template <int N>
    SEEDBED_INLINE static float value(const Octave& octave, const Spot<4>& spot) {
        const auto strides = simd::Uints<4>::load(axis_strides.data());
        const auto keyed =
            repeated<N>(spot.cell * strides + simd::Uints<4>::load(octave.key.data()));
        const auto step = repeated<N>(strides);
        return sum<N>(repeated<N>(spot.fraction),
                      {scramble(keyed - step), scramble(keyed), scramble(keyed + step)}) *
               (simplex_shape<D, Smooth>.gain * octave.amplitude);
    }

    /// Of the kernels, before their gain. Lane k of every four is along axis k.
    template <int N>
    SEEDBED_INLINE static float sum(const simd::Floats<N>& fraction,
                                    const std::array<simd::Uints<N>, 3>& planes) {
        const auto sides = simd::Floats<N>::from(
            [](int i) SEEDBED_INLINE_LAMBDA { return simplex_side<D>(to_size(i) % 4 % D); });
        const auto boxes = straddle<N>(sides, fraction, planes);
        SimplexCell<N, D, Smooth> cell;
        cell.mixer = simd::Uints<N>::from(
            [](int i) SEEDBED_INLINE_LAMBDA { return simplex_mixers[to_size(i % 2)]; });
        [&]<int... Along>(std::integer_sequence<int, Along...>) SEEDBED_INLINE_LAMBDA {
            (by_turns<Along>(cell.axes[Along], boxes), ...);
        }
        (std::make_integer_sequence<int, D>{});

        constexpr int kernels = 2 * cell.corners;
        constexpr int used = smaller(N, kernels);
        // Adding to -0 changes nothing, so the compiler drops the first addition.
        float total = -0.0F;
        for (int first = 0; first < kernels; first += N) {
            const auto corners = (simd::Ints<N>::iota() + first) >> 1;
            const simd::Floats<N> values = cell.corner(corners).template kernel<Smooth>().value;
            SEEDBED_UNROLL
            for (int i = 0; i < used; ++i) {
                total += values[i];
            }
        }
        return total;
    }

private:
    template <int N, class T>
    SEEDBED_INLINE static simd::Lanes<T, N> repeated(const simd::Lanes<T, 4>& four) {
        return simd::shuffle_by<N>(four, four, [](int i) { return i % 4; });
    }

    /// Even lanes get the first box's planes along one axis, and odd lanes the second's.
    template <int Along, int N>
    SEEDBED_INLINE static void by_turns(Straddle<N>& out, const std::array<Straddle<N>, 2>& boxes) {
        const auto turns = [](const auto& a, const auto& b) SEEDBED_INLINE_LAMBDA {
            const auto pairs = simd::shuffle_by<N>(
                a, b, [](int i) { return i % 2 * N + i / 4 * 4 + Along / 2 * 2 + i % 4 / 2; });
            return simd::shuffle_by<N>(pairs, pairs,
                                       [](int i) { return i / 4 * 4 + Along % 2 * 2 + i % 2; });
        };
        SEEDBED_UNROLL
        for (std::size_t side = 0; side < 2; ++side) {
            out.offset[side] = turns(boxes[0].offset[side], boxes[1].offset[side]);
            out.plane[side] = turns(boxes[0].plane[side], boxes[1].plane[side]);
        }
    }
};

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
