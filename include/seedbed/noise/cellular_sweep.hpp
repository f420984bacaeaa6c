// Cellular noise over a grid. Each feature point is placed once per column, its distance along x
// and z is measured once per slice, and a sample adds only that along y.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/noise/cellular_options.hpp>
#include <seedbed/noise/cellular_search.hpp>
#include <seedbed/noise/octave.hpp>
#include <seedbed/noise/tracks.hpp>
#include <seedbed/simd.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

template <int N, std::size_t D>
class CellularSweep {
    using Floats = simd::Floats<N>;
    using Uints = simd::Uints<N>;

    /// The planes of z that a sample looks at.
    static constexpr std::size_t layers = D > 2 ? 3 : 1;

    /// The feature points on one plane of y: by their plane of z modulo 3, and by step along x.
    struct Row {
        using Each = std::array<Floats, 3 * layers>;
        Each part_xz;
        /// From the centres of their cells.
        Each shift_y;
        Each shift_z;
        Each part_x;
        std::array<Uints, 3 * layers> name;
    };

public:
    static constexpr std::size_t vectors_per_plane = sizeof(Row) / sizeof(Floats);

    SEEDBED_INLINE static Octave lattice(const Octave& octave) { return octave; }

    SEEDBED_INLINE CellularSweep(const auto& kernel, const Octave& octave,
                                 const std::array<Track, D - 1>& tracks, std::byte* room)
        : gauge_(kernel.options.metric), options_(kernel.options),
          gain_(2 / cell_span(options_, D)), octave_(octave), tracks_(tracks),
          rows_(reinterpret_cast<Row*>(room)) {
        for (std::size_t y = 0; y < tracks[0].count; y += N) {
            const Floats fraction = Floats::load(&tracks[0].fraction[y]);
            gauge_.part(beyond_neighbours(fraction, options_.jitter)).store(&clear_y_[y]);
            SEEDBED_UNROLL
            for (std::size_t k = 0; k < 3; ++k) {
                to_centre(fraction, static_cast<float>(k) - 1).store(&centres_y_[k][y]);
            }
        }
    }

    SEEDBED_INLINE void start(const Spot<N>& x) {
        spots_[0] = x;
        held_.fill(UINT32_MAX);
    }

    SEEDBED_INLINE void add_slice(std::size_t z, const Strip<N>& sums) {
        Floats gap = beyond_neighbours(spots_[0].fraction, options_.jitter);
        if constexpr (D > 2) {
            spots_[2] = {tracks_[1].cell[z], tracks_[1].fraction[z]};
            gap = smaller(gap, beyond_neighbours(spots_[2].fraction, options_.jitter));
        }
        for (std::uint32_t k = 0; k < layers; ++k) {
            cut(z, k);
        }
        const Needs needs = needs_of(options_.output);
        if (options_.metric > Metric::squared) {
            sweep<Needs::name>(gauge_);
        } else if (needs == Needs::one) {
            sweep<Needs::one>(RoundGauge<N>());
        } else if (needs == Needs::two) {
            sweep<Needs::two>(RoundGauge<N>());
        } else {
            sweep<Needs::name>(RoundGauge<N>());
        }
        const Floats clear = gauge_.part(gap);
        const Strip<N> strip = sums;
        const CellularOptions options = options_;
        const float gain = gain_;
        const float amplitude = octave_.amplitude;
        for (std::size_t y = 0, height = tracks_[0].count; y < height; ++y) {
            if (in_doubt(found_[y], needs, smaller(clear, clear_y_[y]))) [[unlikely]] {
                spots_[1] = {tracks_[0].cell[y], tracks_[0].fraction[y]};
                finish_search<N, D>(found_[y], options_, octave_, spots_);
            }
            strip.add(y, spread(cell_output(found_[y], options), gain, amplitude));
        }
    }

private:
    /// Readies the points on the `k`th plane of z around the slice.
    SEEDBED_INLINE void cut(std::size_t z, std::uint32_t k) {
        const std::uint32_t plane = D > 2 ? tracks_[D - 2].slot[z] + k : 0;
        const std::size_t layer = plane % 3;
        if (held_[layer] != plane) {
            held_[layer] = plane;
            place_points(layer, D > 2 ? tracks_[D - 2].planes[plane] : 0);
        }
        if constexpr (D > 2) {
            const Gauge<N> gauge = gauge_;
            const Floats centre = to_centre(spots_[2].fraction, static_cast<float>(k) - 1);
            for (Row *row = rows_, *const end = row + tracks_[0].plane_count; row != end; ++row) {
                SEEDBED_UNROLL
                for (std::size_t step = 0; step < 3; ++step) {
                    const std::size_t i = 3 * layer + step;
                    row->part_xz[i] =
                        gauge.join(row->part_x[i], gauge.part(row->shift_z[i] + centre));
                }
            }
        }
    }

    SEEDBED_INLINE void place_points(std::size_t layer, std::uint32_t z_plane) {
        const Gauge<N> gauge = gauge_;
        const Floats reach = options_.jitter * 0x1p-32F;
        const auto planes = planes_around(octave_, 0, spots_[0].cell);
        const Track& track = tracks_[0];
        Row* const rows = rows_;
        for (std::size_t step = 0; step < 3; ++step) {
            const Uints line = planes[step] ^ z_plane;
            const Floats centre = to_centre(spots_[0].fraction, static_cast<float>(step) - 1);
            const std::size_t i = 3 * layer + step;
            for (std::size_t y = 0, count = track.plane_count; y < count; ++y) {
                const Uints name = line ^ track.planes[y];
                Row& row = rows[y];
                row.name[i] = name;
                (D > 2 ? row.part_x : row.part_xz)[i] = gauge.part(draw(name, 0) * reach + centre);
                row.shift_y[i] = draw(name, 1) * reach;
                if constexpr (D > 2) {
                    row.shift_z[i] = draw(name, 2) * reach;
                }
            }
        }
    }

    template <Needs Kept, class AnyGauge>
    SEEDBED_INLINE void sweep(const AnyGauge& given) {
        const AnyGauge gauge = given;
        const Row* const rows = rows_;
        const Track& track = tracks_[0];
        for (std::size_t y = 0, height = track.count; y < height; ++y) {
            Nearest<N> found;
            const Row* const around = rows + track.slot[y];
            for (std::size_t i = 0; i < 3 * layers; ++i) {
                SEEDBED_UNROLL
                for (std::size_t k = 0; k < 3; ++k) {
                    const Row& row = around[k];
                    const Floats part = gauge.part(row.shift_y[i] + centres_y_[k][y]);
                    found.template meet<Kept>(gauge.join(row.part_xz[i], part), row.name[i]);
                }
            }
            found_[y] = found;
        }
    }

    Gauge<N> gauge_;
    Spots<N> spots_;
    std::array<Nearest<N>, Track::capacity> found_;
    const CellularOptions& options_;
    float gain_;
    const Octave& octave_;
    const std::array<Track, D - 1>& tracks_;
    Row* rows_;
    std::array<std::array<float, Track::capacity>, 3> centres_y_;
    std::array<float, Track::capacity> clear_y_;
    /// The plane of z that `rows_` holds in each layer.
    std::array<std::uint32_t, layers> held_;
};

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
