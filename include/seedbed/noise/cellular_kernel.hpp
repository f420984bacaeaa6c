// Cellular noise after Worley, "A Cellular Texture Basis Function" (1996), with one point per cell.
// The cells around a sample nearly always settle it. Where they cannot, the search goes on.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/noise/blocks.hpp>
#include <seedbed/noise/cellular_options.hpp>
#include <seedbed/noise/cellular_search.hpp>
#include <seedbed/noise/cellular_sweep.hpp>
#include <seedbed/noise/interval.hpp>
#include <seedbed/noise/layers.hpp>
#include <seedbed/noise/octave.hpp>
#include <seedbed/noise/tracks.hpp>
#include <seedbed/simd.hpp>

#include <array>
#include <cmath>
#include <cstddef>

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

/// The 3^D cells around N points.
template <int N, std::size_t D>
struct Neighbourhood {
    using Floats = simd::Floats<N>;

    std::array<std::array<simd::Uints<N>, 3>, D> planes;
    std::array<std::array<Floats, 3>, D> centres;

    template <class AnyGauge>
    SEEDBED_INLINE Nearest<N> nearest(const AnyGauge& gauge, float jitter) const {
        const Floats reach = jitter * 0x1p-32F;
        Nearest<N> found;
        for (std::size_t w = 0; w < (D > 3 ? 3 : 1); ++w) {
            for (std::size_t z = 0; z < (D > 2 ? 3 : 1); ++z) {
                for (std::size_t y = 0; y < 3; ++y) {
                    SEEDBED_UNROLL
                    for (std::size_t x = 0; x < 3; ++x) {
                        meet(found, {x, y, z, w}, gauge, reach);
                    }
                }
            }
        }
        return found;
    }

private:
    template <class AnyGauge>
    SEEDBED_INLINE void meet(Nearest<N>& found, const std::array<std::size_t, 4>& cell,
                             const AnyGauge& gauge, const Floats& reach) const {
        simd::Uints<N> name = 0;
        SEEDBED_UNROLL
        for (std::size_t axis = D; axis > 0; --axis) {
            name ^= planes[axis - 1][cell[axis - 1]];
        }
        Floats distance;
        SEEDBED_UNROLL
        for (std::size_t turn = 0; turn < D; ++turn) {
            const std::size_t axis = axis_in_turn<D>(turn);
            const Floats part = gauge.part(draw(name, axis) * reach + centres[axis][cell[axis]]);
            distance = turn == 0 ? part : gauge.join(distance, part);
        }
        found.template meet<Needs::name>(distance, name);
    }
};

struct CellularKernel {
    using Options = CellularOptions;

    static constexpr std::size_t fewest_dimensions = 2;
    static constexpr std::size_t most_dimensions = 4;
    static constexpr bool tiles = true;

    Options options;

    template <int N, std::size_t D>
    SEEDBED_INLINE simd::Floats<N> value(const Octave& octave, const Points<D>& points) const {
        Spots<N> spots;
        Neighbourhood<N, D> around;
        simd::Floats<N> gap = 2;
        for (std::size_t axis = 0; axis < D; ++axis) {
            const Spot<N> spot = find_spot<N>(octave, axis, points[axis]);
            spots[axis] = spot;
            around.planes[axis] = planes_around(octave, axis, spot.cell);
            around.centres[axis] = {to_centre(spot.fraction, -1), to_centre(spot.fraction, 0),
                                    to_centre(spot.fraction, 1)};
            gap = smaller(gap, beyond_neighbours(spot.fraction, options.jitter));
        }
        const Gauge<N> gauge(options.metric);
        Nearest<N> found = options.metric > Metric::squared
                               ? around.nearest(gauge, options.jitter)
                               : around.nearest(RoundGauge<N>(), options.jitter);
        if (in_doubt(found, needs_of(options.output), gauge.part(gap))) [[unlikely]] {
            Nearest<N> settled = found;
            finish_search<N, D>(settled, options, octave, spots);
            found = settled;
        }
        return spread(cell_output(found, options), 2 / cell_span(options, D), octave.amplitude);
    }

    template <int N, std::size_t D>
    SEEDBED_INLINE Sloped<N, D> sloped(const Octave& octave, const Points<D>& points) const {
        using Floats = simd::Floats<N>;
        Spots<N> spots;
        for (std::size_t axis = 0; axis < D; ++axis) {
            spots[axis] = find_spot<N>(octave, axis, points[axis]);
        }
        Nearest<N> found;
        Offsets<N> offsets{};
        search_outwards<N, D, true>(found, &offsets, 0, options, octave, spots);
        const Floats output = cell_output(found, options);
        const float gain = 2 / cell_span(options, D);
        Sloped<N, D> out{spread(output, gain, octave.amplitude), {}};
        const Floats rate = select(output * gain < 2, Floats(-gain * octave.amplitude), 0);
        const std::array<Floats, 2> distances = {length(found.first), length(found.second)};
        const std::array<Floats, 2> shares = output_slopes(distances[0], distances[1]);
        for (std::size_t k = 0; k < (options.output == CellOutput::nearest ? 1 : 2); ++k) {
            for (std::size_t axis = 0; axis < D; ++axis) {
                out.gradient[axis] += distance_slope(offsets[k][axis], distances[k]) * shares[k] *
                                      rate * static_cast<float>(octave.scale[axis]);
            }
        }
        return out;
    }

    template <std::size_t D>
    [[nodiscard]] Interval bounds(const Octave& octave, const Box<D>& box) const {
        Spots<1> spots;
        std::array<float, 4> radii{};
        for (std::size_t axis = 0; axis < D; ++axis) {
            const double centre = (box.lo[axis] + box.hi[axis]) / 2;
            spots[axis] = find_spot<1>(octave, axis, &centre);
            const double far_out = larger(-box.lo[axis], box.hi[axis]) * 0x1p-47;
            const double radius =
                ((box.hi[axis] - box.lo[axis]) / 2 + far_out) * octave.scale[axis];
            if (radius > 2) {
                return {-octave.amplitude, octave.amplitude};
            }
            radii[axis] = static_cast<float>(radius) + 0x1p-16F;
        }
        // Bounds need both distances, whatever the output.
        Options both = options;
        both.output = CellOutput::second;
        Nearest<1> found;
        search_outwards<1, D, false>(found, nullptr, 0, both, octave, spots);
        return bounds_around(found, radii, 2 / cell_span(options, D), octave.amplitude);
    }

    template <std::size_t D>
    static std::size_t tile_bytes(const Extent<D>& largest,
                                  std::size_t /*octaves*/) requires(D < 4) {
        return track_bytes(largest, CellularSweep<1, D>::vectors_per_plane);
    }

    template <int N, std::size_t D>
    SEEDBED_INLINE static void fill(const Layers<CellularKernel>& layers, const Tile<D>& tile,
                                    std::byte* room) {
        if constexpr (N == 1) {
            fill_by_points(N, layers, tile);
        } else {
            fill_by_tracks<CellularSweep<N, D>, N>(layers, tile, room);
        }
    }

private:
    template <int N>
    SEEDBED_INLINE simd::Floats<N> length(const simd::Floats<N>& gauged) const {
        return larger(options.metric == Metric::euclidean ? sqrt(gauged) : gauged, 0x1p-60F);
    }

    /// How fast the output rises with the nearest distance, and with the second.
    template <int N>
    SEEDBED_INLINE std::array<simd::Floats<N>, 2>
    output_slopes(const simd::Floats<N>& first, const simd::Floats<N>& second) const {
        switch (options.output) {
        case CellOutput::nearest:
            return {1, 0};
        case CellOutput::second:
            return {0, 1};
        case CellOutput::difference:
            return {-1, 1};
        case CellOutput::sum:
            return {1, 1};
        case CellOutput::product:
            return {second, first};
        case CellOutput::ratio:
            return {1 / second, -first / second / second};
        default:
            return {0, 0};
        }
    }

    /// How fast `distance` rises with its `offset` along one axis.
    template <int N>
    SEEDBED_INLINE simd::Floats<N> distance_slope(const simd::Floats<N>& offset,
                                                  const simd::Floats<N>& distance) const {
        const simd::Floats<N> sign = select(offset < 0, simd::Floats<N>(-1), 1);
        switch (options.metric) {
        case Metric::euclidean:
            return offset / distance;
        case Metric::squared:
            return 2 * offset;
        case Metric::manhattan:
            return sign;
        case Metric::chebyshev:
            return select(abs(offset) == distance, sign, 0);
        default:
            return 2 * offset + sign;
        }
    }

    /// Bounds within `radii` cells of the place where the nearest points are `found`.
    [[nodiscard]] SEEDBED_NOINLINE Interval bounds_around(const Nearest<1>& found,
                                                          const std::array<float, 4>& radii,
                                                          float gain, float amplitude) const {
        const Gauge<1> gauge(options.metric);
        simd::Floats<1> reach = 0;
        float squared = 0;
        for (const float radius : radii) {
            reach = gauge.join(reach, gauge.part(radius));
            squared += radius * radius;
        }
        // A square grows by the square of the step, which is in `reach`, and by twice the product.
        const auto range = [&](const simd::Floats<1>& distance) {
            const auto product = 2 * sqrt(distance * squared) * gauge.square;
            const auto own = gauge.square * squared;
            const auto least = distance - product - (reach - 2 * own);
            const auto lo = select(distance > own, larger(least - 0x1p-16F, 0), 0);
            return std::array{lo, distance + product + reach + 0x1p-16F};
        };
        const auto first = range(found.first);
        const auto second = range(found.second);
        if (options.output == CellOutput::value && first[1][0] >= second[0][0]) {
            return {-amplitude, amplitude};
        }
        const auto at = [&](std::size_t first_end, std::size_t second_end) {
            const Nearest<1> ends = {first[first_end], second[second_end], found.name};
            return spread(larger(cell_output(ends, options), 0), gain, amplitude)[0];
        };
        switch (options.output) {
        case CellOutput::difference:
            return {at(1, 0), at(0, 1)};
        case CellOutput::ratio:
            return {at(0, 1), at(1, 0)};
        default:
            return {at(0, 0), at(1, 1)};
        }
    }
};

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
