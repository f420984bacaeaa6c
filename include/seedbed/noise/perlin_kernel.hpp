// Gradient noise after Perlin, "Improving Noise" (2002), blended one axis at a time: x, then the
// highest axis down to y. Points and grids share every step, so they give the same bits.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/noise/corners.hpp>
#include <seedbed/noise/octave.hpp>
#include <seedbed/noise/ruler.hpp>
#include <seedbed/noise/source.hpp>
#include <seedbed/noise/sweep.hpp>
#include <seedbed/simd.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

/// What is left of the corners once some axes are blended: a linear function of axes 1 to K - 1.
/// Entry 0 is its value on the lattice, and entry k its slope along axis k.
template <int N, std::size_t K>
using Ramp = std::array<simd::Floats<N>, K>;

/// The ramps on both sides of a cell along axis K - 1, ready to be blended at any fraction.
template <int N, std::size_t K>
struct Crossing {
    Ramp<N, K> below;
    /// The ramp above, measured from the plane below, less the ramp below.
    Ramp<N, K> change;

    SEEDBED_INLINE Crossing(const Ramp<N, K>& lower, const Ramp<N, K>& upper) {
        SEEDBED_UNROLL
        for (std::size_t k = 0; k < K; ++k) {
            below[k] = lower[k];
            change[k] = (k == 0 ? upper[0] - upper[K - 1] : upper[k]) - lower[k];
        }
    }

    SEEDBED_INLINE Ramp<N, K - 1> at(const simd::Floats<N>& fraction,
                                     const simd::Floats<N>& fade) const {
        Ramp<N, K - 1> out;
        out[0] =
            (below[0] + below[K - 1] * fraction) + fade * (change[0] + change[K - 1] * fraction);
        SEEDBED_UNROLL
        for (std::size_t k = 1; k < K - 1; ++k) {
            out[k] = below[k] + fade * change[k];
        }
        return out;
    }
};

template <int N, std::size_t D>
class PerlinBlend {
public:
    using Floats = simd::Floats<N>;
    using Uints = simd::Uints<N>;

    /// `places` is borrowed. A sweep does not read those of the axes that it sweeps.
    SEEDBED_INLINE PerlinBlend(const std::array<Place<N>, D>& places, float amplitude)
        : places_(places) {
        weights_[1] = places[0].fade * amplitude;
        weights_[0] = amplitude - weights_[1];
    }

    SEEDBED_INLINE Floats at() const { return ramp<1>(0U)[0]; }

    /// Calls `emit(i, value)` for each sample i along y.
    template <class Emit>
    SEEDBED_INLINE void sweep(const Ruler& y, const Emit& emit) const {
        Rows<2> rows;
        ramps_on_rows(rows, y, 0);
        sweep_rows(rows, y, 0, emit);
    }

    /// Calls `emit(i + height * k, value)` for each sample i along y and k along z.
    template <class Emit>
    SEEDBED_INLINE void sweep(const Ruler& y, const Ruler& z, std::size_t height,
                              const Emit& emit) const {
        std::array<Rows<3>, 2> sides;
        Rows<2> rows;
        std::size_t slice = 0;
        std::size_t planes_done = 0;
        for (std::size_t run = 0; run < z.run_count; ++run) {
            const auto [end, plane] = z.runs[run];
            for (; planes_done < plane + 2; ++planes_done) {
                ramps_on_rows(sides[planes_done % 2], y, z.planes[planes_done]);
            }
            const Rows<3>& lower = sides[plane % 2];
            const Rows<3>& upper = sides[1 - plane % 2];
            for (; slice < end; ++slice) {
                const Floats fraction = z.fraction[slice];
                const Floats fade = z.fade[slice];
                for (std::size_t row = 0, count = y.plane_count; row < count; ++row) {
                    rows[row] = Crossing<N, 3>(lower[row], upper[row]).at(fraction, fade);
                }
                sweep_rows(rows, y, slice * height, emit);
            }
        }
    }

private:
    /// One ramp per lattice plane of y.
    template <std::size_t K>
    using Rows = std::array<Ramp<N, K>, 2 * Ruler::capacity>;

    /// Blends the two corners of the lattice edge along x that `edge` names.
    SEEDBED_INLINE Ramp<N, D> along_x(const Uints& edge) const {
        const Place<N>& x = places_[0];
        Ramp<N, D> sum;
        SEEDBED_UNROLL
        for (std::size_t side = 0; side < 2; ++side) {
            // The top bit picks the corner's sign, and the next three its gradient.
            const Uints corner = (edge ^ x.plane[side]) * 0x2C1B'3C6DU;
            const Uints direction = corner >> 28;
            const Floats weight =
                simd::as<float>(simd::as<std::uint32_t>(weights_[side]) ^ (corner & 0x8000'0000U));
            const Floats offset = side == 0 ? x.fraction : x.fraction - 1;
            SEEDBED_UNROLL
            for (std::size_t k = 0; k < D; ++k) {
                const Floats slope = lookup(corners<D>.gradients[k], direction);
                const Floats term = (k == 0 ? corners<D>.height + slope * offset : slope) * weight;
                sum[k] = side == 0 ? term : sum[k] + term;
            }
        }
        return sum;
    }

    /// Blends x and the axes from K up, on the lattice planes of the other axes that `hash` names.
    template <std::size_t K>
    SEEDBED_INLINE Ramp<N, K> ramp(const Uints& hash) const {
        if constexpr (K == D) {
            return along_x(hash);
        } else {
            const Place<N>& place = places_[K];
            std::array<Ramp<N, K + 1>, 2> sides;
            if constexpr (D - K <= 3) {
                sides = {ramp<K + 1>(hash ^ place.plane[0]), ramp<K + 1>(hash ^ place.plane[1])};
            } else {
                // A real loop keeps the code from doubling with every dimension.
                for (std::size_t side = 0; side < 2; ++side) {
                    sides[side] = ramp<K + 1>(hash ^ place.plane[side]);
                }
            }
            return Crossing<N, K + 1>(sides[0], sides[1]).at(place.fraction, place.fade);
        }
    }

    template <std::size_t K>
    SEEDBED_INLINE void ramps_on_rows(Rows<K>& rows, const Ruler& y, std::uint32_t z_plane) const {
        for (std::size_t row = 0, count = y.plane_count; row < count; ++row) {
            rows[row] = ramp<K>(Uints(y.planes[row]) ^ z_plane);
        }
    }

    template <class Emit>
    SEEDBED_INLINE static void sweep_rows(const Rows<2>& rows, const Ruler& y, std::size_t first,
                                          const Emit& emit) {
        std::size_t i = 0;
        for (std::size_t run = 0, count = y.run_count; run < count; ++run) {
            const auto [end, plane] = y.runs[run];
            const Crossing<N, 2> cell(rows[plane], rows[plane + 1]);
            do {
                emit(first + i, cell.at(y.fraction[i], y.fade[i])[0]);
            } while (++i < end);
        }
    }

    const std::array<Place<N>, D>& places_;
    /// The shares of the corners below and above along x, with the amplitude in them.
    std::array<Floats, 2> weights_;
};

struct PerlinKernel {
    using Options = NoOptions;
    template <int N, std::size_t D>
    using Blend = PerlinBlend<N, D>;

    static constexpr std::size_t fewest_dimensions = 1;
    static constexpr std::size_t most_dimensions = dimension_limit;
    static constexpr bool tiles = true;

    Options options;

    template <int N, std::size_t D>
    SEEDBED_INLINE simd::Floats<N> value(const Octave& octave, const Points<D>& points) const {
        return Blend<N, D>(locate<N>(octave, points), octave.amplitude).at();
    }

    template <int N, std::size_t D>
    SEEDBED_INLINE Sloped<N, D> sloped(const Octave& octave, const Points<D>& points) const {
        using Floats = simd::Floats<N>;
        const auto places = locate<N>(octave, points);
        Sloped<N, D> out{Blend<N, D>(places, octave.amplitude).at(), {}};
        for (std::size_t corner = 0; corner < 1U << D; ++corner) {
            simd::Uints<N> hash = 0;
            for (std::size_t k = 0; k < D; ++k) {
                hash ^= places[k].plane[corner >> k & 1U];
            }
            hash *= 0x2C1B'3C6DU;
            Floats height = corners<D>.height;
            for (std::size_t k = 0; k < D; ++k) {
                height += lookup(corners<D>.gradients[k], hash >> 28) *
                          (places[k].fraction - static_cast<float>(corner >> k & 1U));
            }
            for (std::size_t axis = 0; axis < D; ++axis) {
                Floats term = select(simd::as<std::int32_t>(hash), Floats(-1), 1) *
                              (octave.amplitude * static_cast<float>(octave.scale[axis]));
                for (std::size_t k = 0; k < D; ++k) {
                    const bool above = (corner >> k & 1U) != 0;
                    const Floats weight = above ? places[k].fade : 1 - places[k].fade;
                    const Floats bump = places[k].fraction * (1 - places[k].fraction);
                    term *= k != axis ? weight
                                      : weight * lookup(corners<D>.gradients[k], hash >> 28) +
                                            height * bump * bump * (above ? 30.0F : -30.0F);
                }
                out.gradient[axis] += term;
            }
        }
        return out;
    }

    template <std::size_t D>
    [[nodiscard]] Interval bounds(const Octave& octave, const Box<D>& box) const {
        // Along an axis: a corner's slope, and the steepest fade between two corners' ramps.
        return bounds_from_slope(*this, octave, box, {-1, 1}, 9.5 * math::sqrt(D));
    }

    template <std::size_t D>
    static std::size_t tile_bytes(const Extent<D>& largest, std::size_t octaves) {
        return TileWorkspace::bytes(largest, octaves);
    }

    template <int N, std::size_t D>
    SEEDBED_INLINE static void fill(const Layers<PerlinKernel>& layers, const Tile<D>& tile,
                                    std::byte* room) {
        sweep_tile<N>(
            tile, layers,
            {reinterpret_cast<std::array<Ruler, 2>*>(room),
             reinterpret_cast<float*>(room + TileWorkspace::ruler_bytes(layers.octaves.size()))});
    }
};

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
