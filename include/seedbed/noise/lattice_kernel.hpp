// The kernel of every noise that blends the corners of a square lattice. `Kind` says what a corner
// holds: Perlin's gradients, or a plain height.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/noise/blend.hpp>
#include <seedbed/noise/blocks.hpp>
#include <seedbed/noise/lattice_bounds.hpp>
#include <seedbed/noise/layers.hpp>
#include <seedbed/noise/ruler.hpp>
#include <seedbed/noise/sweep.hpp>
#include <seedbed/simd.hpp>

#include <array>
#include <cstddef>

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

/// `wrap` for a block of coordinates.
inline void wrap_block(int lanes, const double* from, std::size_t count, double period,
                       double* to) {
    simd::dispatch(lanes, [=]<int N>() SEEDBED_INLINE_LAMBDA {
        for (std::size_t i = 0; i < round_up<std::size_t>(count, N); i += Doubles<N>::count) {
            wrap(Doubles<N>::load(from + i), period).store(to + i);
        }
    });
}

/// `values_at`, given `add_octave(octave, points, count, sums)` for up to 128 points.
template <std::size_t D, class Kernel, class AddOctave>
void sum_in_batches(int lanes, const Layers<Kernel>& layers, const Points<D>& points,
                    std::size_t count, float* out, const AddOctave& add_octave) {
    constexpr std::size_t batch = 128;
    std::array<std::array<double, batch>, 3> wrapped;
    for (std::size_t first = 0; first < count; first += batch) {
        const std::size_t used = smaller(batch, count - first);
        Points<D> some = advanced(points, first);
        for (std::size_t axis = 0; axis < smaller(D, wrapped.size()); ++axis) {
            if (layers.period[axis] > 0) {
                wrap_block(lanes, some[axis], used, layers.period[axis], wrapped[axis].data());
                some[axis] = wrapped[axis].data();
            }
        }
        alignas(64) std::array<float, batch> sums{};
        for (const Octave& octave : layers.octaves) {
            add_octave(octave, some, used, sums.data());
        }
        finish_rows(lanes, {out + first, {static_cast<int>(used), 1, 1}}, sums.data(), 0,
                    layers.shape);
    }
}

template <class Kind>
struct LatticeKernel {
    using Options = NoOptions;

    static constexpr std::size_t fewest_dimensions = 1;
    static constexpr std::size_t most_dimensions = dimension_limit;
    static constexpr bool tiles = true;

    Options options;

    template <int N, std::size_t D>
    SEEDBED_INLINE simd::Floats<N> value(const Octave& octave, const Points<D>& points) const {
        return Blend<Kind, N, D>(locate<N>(octave, points), octave.amplitude).value();
    }

    /// Carries the derivatives through the blend of each axis, by the product rule.
    template <int N, std::size_t D>
    SEEDBED_INLINE Sloped<N, D> sloped(const Octave& octave, const Points<D>& points) const {
        using Floats = simd::Floats<N>;
        std::array<Ruler, D> rulers;
        std::array<float, N> exact{};
        add_octave(N, octave, points, N, rulers, false, exact.data());

        std::array<Sloped<N, D>, std::size_t{1} << D> left;
        for (std::size_t index = 0; index < left.size(); ++index) {
            simd::Uints<N> hash = 0;
            for (std::size_t axis = 0; axis < D; ++axis) {
                hash ^= rulers[axis].template load<N>(0).plane[index >> axis & 1U];
            }
            const auto corner = Kind::template at<N, D>(hash * corner_multiplier);
            left[index].value = corner.with_sign(corner.height);
            for (std::size_t axis = 0; axis < D; ++axis) {
                const Floats offset = rulers[axis].template load<N>(0).fraction -
                                      static_cast<float>(index >> axis & 1U);
                left[index].gradient[axis] =
                    Kind::sloped ? corner.with_sign(corner.slope[axis]) : 0;
                left[index].value += left[index].gradient[axis] * offset;
            }
        }
        for (std::size_t axis = D; axis-- > 0;) {
            const Place<N> place = rulers[axis].template load<N>(0);
            const Floats bump = place.fraction * (1 - place.fraction);
            const std::size_t half = std::size_t{1} << axis;
            for (std::size_t index = 0; index < half; ++index) {
                Sloped<N, D>& below = left[index];
                const Sloped<N, D>& above = left[index + half];
                for (std::size_t k = 0; k < D; ++k) {
                    below.gradient[k] += place.fade * (above.gradient[k] - below.gradient[k]);
                }
                below.gradient[axis] += 30 * bump * bump * (above.value - below.value);
                below.value += place.fade * (above.value - below.value);
            }
        }
        Sloped<N, D> out{Floats::load(exact.data()), {}};
        for (std::size_t axis = 0; axis < D; ++axis) {
            out.gradient[axis] =
                left[0].gradient[axis] * static_cast<float>(octave.amplitude * octave.scale[axis]);
        }
        return out;
    }

    template <std::size_t D>
    [[nodiscard]] Interval bounds(const Octave& octave, const Box<D>& box) const {
        return lattice_bounds<Kind>(octave, box);
    }

    template <std::size_t D>
    requires(D > 1) static std::size_t
        tile_bytes(const Extent<D>& largest, std::size_t /*octaves*/) {
        return sweep_bytes(largest);
    }

    template <int N, std::size_t D>
    SEEDBED_INLINE static void fill(const Layers<LatticeKernel>& layers, const Tile<D>& tile,
                                    std::byte* room) {
        sweep_tile<Kind>(N, tile, layers.octaves, layers.shape, reinterpret_cast<float*>(room));
    }

    template <std::size_t D>
    static void values(int lanes, const Layers<LatticeKernel>& layers, const Points<D>& points,
                       std::size_t count, float* out) {
        std::array<Ruler, D> rulers;
        sum_in_batches(
            lanes, layers, points, count, out,
            [&](const Octave& octave, const Points<D>& some, std::size_t used, float* sums) {
                add_octave(lanes, octave, some, used, rulers, layers.folded(), sums);
            });
    }

private:
    /// Adds to whole vectors of `sums`, and leaves the points' places in `rulers`.
    template <std::size_t D>
    SEEDBED_NOINLINE static void
    add_octave(int lanes, const Octave& octave, const Points<D>& points, std::size_t count,
               std::array<Ruler, D>& rulers, bool folded, float* sums) {
        for (std::size_t axis = 0; axis < D; ++axis) {
            rulers[axis].measure(lanes, octave, axis, points[axis], count);
        }
        simd::dispatch(lanes, [&]<int N>() SEEDBED_INLINE_LAMBDA {
            const float amplitude = octave.amplitude;
            const simd::Uints<N> kept = folded ? 0x7FFF'FFFFU : 0xFFFF'FFFFU;
            const Ruler* const measured = rulers.data();
            float* const to = sums;
            for (std::size_t i = 0, end = count; i < end; i += N) {
                std::array<Place<N>, D> places;
                SEEDBED_UNROLL
                for (std::size_t axis = 0; axis < D; ++axis) {
                    places[axis] = measured[axis].template load<N>(i);
                }
                const auto bits =
                    simd::as<std::uint32_t>(Blend<Kind, N, D>(places, amplitude).value());
                (simd::Floats<N>::load(to + i) + simd::as<float>(bits & kept)).store(to + i);
            }
        });
    }
};

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
