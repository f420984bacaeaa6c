// The feature points of cellular noise, and the search that is sure to find the nearest two. It
// walks outwards, and turns back where no point of a cell could be near enough.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/noise/cellular_options.hpp>
#include <seedbed/noise/octave.hpp>
#include <seedbed/noise/tracks.hpp>
#include <seedbed/simd.hpp>

#include <array>
#include <cfloat>
#include <cstddef>
#include <cstdint>

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

/// A feature point is named by the XOR of its cell's planes. This is one of its random numbers,
/// within 2^31 of 0: its place along an axis, or, after the four axes, its value.
template <int N>
SEEDBED_INLINE simd::Floats<N> draw(const simd::Uints<N>& name, std::size_t which) {
    constexpr std::array<std::uint32_t, 5> mixers = {0x2C1B'3C6DU, 0x9E37'79B1U, 0x85EB'CA6BU,
                                                     0xC2B2'AE35U, 0x297A'2D39U};
    return simd::convert<float>(simd::as<std::int32_t>(name * mixers[which]));
}

/// From N coordinates to the centre of the cell `steps` on from theirs.
template <int N>
SEEDBED_INLINE simd::Floats<N> to_centre(const simd::Floats<N>& fraction,
                                         const std::type_identity_t<simd::Floats<N>>& steps) {
    return (steps + 0.5F) - fraction;
}

/// Adds up a distance an axis at a time. The straight distance stays squared until the end.
template <int N>
struct RoundGauge {
    using Floats = simd::Floats<N>;

    SEEDBED_INLINE Floats part(const Floats& offset) const { return offset * offset; }
    SEEDBED_INLINE Floats join(const Floats& sum, const Floats& part) const { return sum + part; }
};

/// Any metric, without a branch. It gives the bits of RoundGauge where that applies.
template <int N>
struct Gauge {
    using Floats = simd::Floats<N>;

    Floats square;
    Floats linear;
    Floats carried;

    SEEDBED_INLINE explicit Gauge(Metric metric)
        : square(metric == Metric::manhattan || metric == Metric::chebyshev ? 0.0F : 1.0F),
          linear(metric > Metric::squared ? 1.0F : 0.0F),
          carried(metric == Metric::chebyshev ? 0.0F : 1.0F) {}

    SEEDBED_INLINE Floats part(const Floats& offset) const {
        return abs(offset) * (abs(offset) * square + linear);
    }
    SEEDBED_INLINE Floats join(const Floats& sum, const Floats& part) const {
        return larger(sum * carried + part, sum);
    }
};

/// How much of the nearest points an output needs.
enum class Needs { one, two, name };

constexpr Needs needs_of(CellOutput output) {
    return output == CellOutput::nearest ? Needs::one
                                         : (output == CellOutput::value ? Needs::name : Needs::two);
}

template <int N>
struct Nearest {
    simd::Floats<N> first = FLT_MAX;
    simd::Floats<N> second = FLT_MAX;
    /// Of the first.
    simd::Uints<N> name = 0;

    template <Needs Kept>
    SEEDBED_INLINE void meet(const simd::Floats<N>& distance, const simd::Uints<N>& its_name) {
        if constexpr (Kept == Needs::name) {
            name = choose(distance < first, its_name, name);
        }
        if constexpr (Kept != Needs::one) {
            second = smaller(second, larger(first, distance));
        }
        first = smaller(first, distance);
    }

    /// The distance past which a point changes nothing.
    SEEDBED_INLINE simd::Floats<N> horizon(Needs needs) const {
        return needs == Needs::two ? second : first;
    }
};

/// N points on the lattice. Only the axes in use are set.
template <int N>
using Spots = std::array<Spot<N>, 4>;

/// From N points to their nearest feature point and to their second nearest.
template <int N>
using Offsets = std::array<std::array<simd::Floats<N>, 4>, 2>;

/// The cells along one axis, from the nearest outwards. Each lane has its own order.
template <int N>
class Ladder {
public:
    struct Rung {
        simd::Uints<N> plane;
        simd::Floats<N> centre;
        /// The least part of a distance that a point of the cell can have. It never falls.
        simd::Floats<N> least;
    };

    /// No second-nearest point is more than four cells away, in any metric.
    std::array<Rung, 11> rungs;
    std::size_t count;

    SEEDBED_INLINE void start(const Spot<N>& spot) {
        count = 0;
        ends_ = {spot.cell, spot.cell};
    }

    SEEDBED_INLINE void extend(const Octave& octave, std::size_t axis, const Spot<N>& spot,
                               const Gauge<N>& gauge, float jitter) {
        if (count % 2 == 1) {
            ends_ = {neighbour(octave, axis, ends_[0], -1), neighbour(octave, axis, ends_[1], 1)};
        }
        const auto ahead = (spot.fraction >= 0.5F) ^ (count % 2 == 1 ? 0 : -1);
        const auto steps = static_cast<float>((count + 1) >> 1U);
        const auto centre = to_centre(spot.fraction, choose<float, N>(ahead, steps, -steps));
        rungs[count++] = {hash_plane(octave, axis, choose(ahead, ends_[1], ends_[0])), centre,
                          gauge.part(larger(abs(centre) - jitter / 2, 0))};
    }

private:
    std::array<simd::Uints<N>, 2> ends_;
};

/// Completes `found`, which has met the cells that are on the first `known` rungs of every axis.
/// Of two points at the same distance, the one with the higher name is first.
template <int N, std::size_t D, bool Slopes>
SEEDBED_INLINE void search_outwards(Nearest<N>& result, Offsets<N>* offsets, std::size_t known,
                                    const CellularOptions& options, const Octave& octave,
                                    const Spots<N>& spots) {
    using Floats = simd::Floats<N>;
    const Gauge<N> gauge(options.metric);
    const Needs needs = needs_of(options.output);
    const float jitter = options.jitter;
    Nearest<N> found = result;
    std::array<Ladder<N>, D> ladders;
    for (std::size_t axis = 0; axis < D; ++axis) {
        ladders[axis].start(spots[axis]);
    }
    std::array<std::size_t, D> at{};
    for (std::size_t moved = 0; moved < D;) {
        for (std::size_t axis = 0; axis < D; ++axis) {
            if (at[axis] == ladders[axis].count) {
                ladders[axis].extend(octave, axis, spots[axis], gauge, jitter);
            }
        }
        Floats least = 0;
        simd::Uints<N> name = 0;
        std::size_t highest = 0;
        SEEDBED_UNROLL
        for (std::size_t turn = 0; turn < D; ++turn) {
            const std::size_t axis = axis_in_turn<D>(turn);
            least = gauge.join(least, ladders[axis].rungs[at[axis]].least);
            name ^= ladders[axis].rungs[at[axis]].plane;
            highest = larger(highest, at[axis]);
        }
        if (highest + 1 == ladders[0].rungs.size() || !any(least <= found.horizon(needs))) {
            at[moved] = 0;
            if (++moved < D) {
                ++at[moved];
            }
            continue;
        }
        if (highest >= known) {
            Floats distance = 0;
            std::array<Floats, D> offset;
            SEEDBED_UNROLL
            for (std::size_t turn = 0; turn < D; ++turn) {
                const std::size_t axis = axis_in_turn<D>(turn);
                offset[axis] =
                    draw(name, axis) * (jitter * 0x1p-32F) + ladders[axis].rungs[at[axis]].centre;
                distance = gauge.join(distance, gauge.part(offset[axis]));
            }
            for (std::size_t axis = 0; Slopes && axis < D; ++axis) {
                Floats& first = (*offsets)[0][axis];
                Floats& second = (*offsets)[1][axis];
                second = select(distance < found.first, first,
                                select(distance < found.second, offset[axis], second));
                first = select(distance < found.first, offset[axis], first);
            }
            found.name = choose(distance == found.first, larger(name, found.name), found.name);
            found.template meet<Needs::name>(distance, name);
        }
        moved = 0;
        ++at[0];
    }
    result = found;
}

/// The least part of a distance that a point can have which is two or more cells along this axis.
template <int N>
SEEDBED_INLINE simd::Floats<N> beyond_neighbours(const simd::Floats<N>& fraction, float jitter) {
    return (1.9999F - jitter / 2) - abs(fraction - 0.5F);
}

/// The search, compiled once per width and kept out of the hot loops.
template <int N, std::size_t D>
SEEDBED_NOINLINE void finish_search(Nearest<N>& found, const CellularOptions& options,
                                    const Octave& octave, const Spots<N>& spots) {
    const auto body = [&]<int>() SEEDBED_INLINE_LAMBDA {
        // A tie among the neighbours went to whichever came first, so they are met again.
        const bool again = options.output == CellOutput::value && any(found.first == found.second);
        if (again) {
            found = {};
        }
        search_outwards<N, D, false>(found, nullptr, again ? 0 : 3, options, octave, spots);
    };
    simd::run_at<N>(body);
}

/// Whether `found`, which has met the cells around its own, may still change. No point of another
/// cell is nearer than `clear`.
template <int N>
SEEDBED_INLINE bool in_doubt(const Nearest<N>& found, Needs needs, const simd::Floats<N>& clear) {
    return any(found.horizon(needs) >= clear) ||
           (needs == Needs::name && any(found.first == found.second));
}

/// The output at N points, in cells: from 0 to about its span.
template <int N>
SEEDBED_INLINE simd::Floats<N> cell_output(const Nearest<N>& found,
                                           const CellularOptions& options) {
    using Floats = simd::Floats<N>;
    if (options.output == CellOutput::value) {
        return draw(found.name, 4) * 0x1p-32F + 0.5F;
    }
    const bool root = options.metric == Metric::euclidean;
    const Floats first = root ? sqrt(found.first) : found.first;
    if (options.output == CellOutput::nearest) {
        return first;
    }
    const Floats second = root ? sqrt(found.second) : found.second;
    switch (options.output) {
    case CellOutput::difference:
        return second - first;
    case CellOutput::sum:
        return first + second;
    case CellOutput::product:
        return first * second;
    case CellOutput::ratio:
        return first / larger(second, 0x1p-60F);
    default:
        return second;
    }
}

/// Spreads an output over the amplitude. `gain` is 2 over its span.
template <int N>
SEEDBED_INLINE simd::Floats<N> spread(const simd::Floats<N>& output, float gain, float amplitude) {
    return (smaller(output * gain, 2) - 1) * amplitude;
}

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
