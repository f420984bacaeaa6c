// The feature points of cellular noise, and the search that is sure to find the nearest two. It
// grows a box of cells, a face at a time, until no point outside could be near enough.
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
#include <type_traits>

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
            name = select(distance < first, its_name, name);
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

/// Calls `body.operator()<Kept>(gauge)`, with as little work as the options allow. Each case is a
/// copy of the body, so only `Lean` code has one for each need.
template <int N, bool Lean, class Body>
SEEDBED_INLINE void specialise(const CellularOptions& options, const Body& body) {
    const Needs needs = needs_of(options.output);
    if (options.metric > Metric::squared) {
        body.template operator()<Needs::name>(Gauge<N>(options.metric));
    } else if (!Lean || needs == Needs::name) {
        body.template operator()<Needs::name>(RoundGauge<N>());
    } else if constexpr (Lean) {
        if (needs == Needs::one) {
            body.template operator()<Needs::one>(RoundGauge<N>());
        } else {
            body.template operator()<Needs::two>(RoundGauge<N>());
        }
    }
}

/// N points on the lattice. Only the axes in use are set.
template <int N>
using Spots = std::array<Spot<N>, 4>;

/// From N points to their nearest feature point and to their second nearest.
template <int N>
using Offsets = std::array<std::array<simd::Floats<N>, 4>, 2>;

/// The cells along one axis, from the nearest outwards. Each lane has its own order.
template <int N>
struct Ladder {
    struct Rung {
        simd::Uints<N> plane;
        simd::Floats<N> centre;
    };

    /// No second-nearest point is more than five cells away, in any metric.
    std::array<Rung, 12> rungs;
    /// The cells behind and ahead that the last rungs reach.
    std::array<simd::Uints<N>, 2> ends;
    /// The least part of a distance that a point on the last rung can have. It never falls.
    simd::Floats<N> least;
    /// The rungs before the last are in the box.
    std::size_t last;
    std::size_t made;

    SEEDBED_INLINE void extend(const Axis& axis, const Spot<N>& spot, const Gauge<N>& gauge,
                               float jitter) {
        if (made == 0) {
            ends = {spot.cell, spot.cell};
        } else if (made % 2 == 1) {
            ends = {axis.neighbour(ends[0], -1), axis.neighbour(ends[1], 1)};
        }
        const auto ahead = (spot.fraction >= 0.5F) ^ (made % 2 == 1 ? 0 : -1);
        const simd::Floats<N> steps = static_cast<float>((made + 1) >> 1U);
        const auto centre = to_centre(spot.fraction, select(ahead, steps, -steps));
        rungs[made++] = {axis.hash(select(ahead, ends[1], ends[0])), centre};
        least = gauge.part(larger(abs(centre) - jitter / 2, 0));
    }
};

/// Meets the cells on the last rung of the ladder `grown`, and in the box along the other axes.
template <int N, std::size_t D, bool Slopes>
SEEDBED_INLINE void meet_face(Nearest<N>& found, Offsets<N>* offsets, std::size_t grown,
                              const std::array<Ladder<N>, D>& ladders, const Gauge<N>& gauge,
                              float jitter) {
    using Floats = simd::Floats<N>;
    std::array<std::size_t, D> at{};
    at[grown] = ladders[grown].last;
    for (std::size_t carried = 0; carried < D;) {
        simd::Uints<N> name = 0;
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            name ^= ladders[axis].rungs[at[axis]].plane;
        }
        Floats distance;
        std::array<Floats, D> offset;
        SEEDBED_UNROLL
        for (std::size_t turn = 0; turn < D; ++turn) {
            const std::size_t axis = axis_in_turn<D>(turn);
            offset[axis] =
                draw(name, axis) * (jitter * 0x1p-32F) + ladders[axis].rungs[at[axis]].centre;
            const Floats part = gauge.part(offset[axis]);
            distance = turn == 0 ? part : gauge.join(distance, part);
        }
        for (std::size_t axis = 0; Slopes && axis < D; ++axis) {
            Floats& first = (*offsets)[0][axis];
            Floats& second = (*offsets)[1][axis];
            second = select(distance < found.first, first,
                            select(distance < found.second, offset[axis], second));
            first = select(distance < found.first, offset[axis], first);
        }
        found.name = select(distance == found.first, larger(name, found.name), found.name);
        found.template meet<Needs::name>(distance, name);
        for (carried = 0; carried < D; ++carried) {
            if (carried != grown) {
                if (++at[carried] < ladders[carried].last) {
                    break;
                }
                at[carried] = 0;
            }
        }
    }
}

/// Completes `result`, which has met no cell, or if `resumed` the 3^D around its own. Of two points
/// at the same distance, the one with the higher name is first.
template <int N, std::size_t D, bool Slopes>
SEEDBED_INLINE void search_outwards(Nearest<N>& result, Offsets<N>* offsets, bool resumed,
                                    const CellularOptions& options, const Octave& octave,
                                    const Spots<N>& spots) {
    const Gauge<N> gauge(options.metric);
    const Needs needs = needs_of(options.output);
    Nearest<N> found = result;
    std::array<Ladder<N>, D> ladders;
    // A box that is empty along x alone gains the first cell as its first face.
    for (std::size_t axis = 0; axis < D; ++axis) {
        ladders[axis].last = resumed ? 3 : (axis == 0 ? 0 : 1);
        ladders[axis].made = 0;
    }
    for (std::size_t axis = 0, settled = 0; settled < D; axis = axis + 1 < D ? axis + 1 : 0) {
        for (std::size_t k = 0; k < D; ++k) {
            while (ladders[k].made <= ladders[k].last) {
                ladders[k].extend(Axis(octave, k), spots[k], gauge, options.jitter);
            }
        }
        Ladder<N>& ladder = ladders[axis];
        if (ladder.made < ladder.rungs.size() && any(ladder.least <= found.horizon(needs))) {
            meet_face<N, D, Slopes>(found, offsets, axis, ladders, gauge, options.jitter);
            ++ladder.last;
            settled = 0;
        } else {
            ++settled;
        }
    }
    result = found;
}

/// The least part of a distance that a point can have which is two or more cells along this axis.
template <int N>
SEEDBED_INLINE simd::Floats<N> beyond_neighbours(const simd::Floats<N>& fraction, float jitter) {
    return (1.9999F - jitter / 2) - abs(fraction - 0.5F);
}

/// Whether `found`, which has met the cells around its own, may still change. No point of another
/// cell is nearer than `clear`, and a tie has gone to whichever point came first.
template <Needs Kept, int N>
SEEDBED_INLINE bool in_doubt(const Nearest<N>& found, Needs needs, const simd::Floats<N>& clear) {
    if (Kept == Needs::name && needs == Needs::name) {
        return any(found.first >= smaller(clear, found.second));
    }
    return any(found.horizon(Kept == Needs::name ? needs : Kept) >= clear);
}

/// Settles `found`, which is `in_doubt`, or has met no cell. It stays out of the hot loops.
template <int N, std::size_t D>
SEEDBED_NOINLINE void finish_search(Nearest<N>& found, const CellularOptions& options,
                                    const Octave& octave, const Spots<N>& spots) {
    simd::run_at<N>([&]<int>() SEEDBED_INLINE_LAMBDA {
        const bool anew = found.first[0] == FLT_MAX ||
                          (options.output == CellOutput::value && any(found.first == found.second));
        if (anew) {
            found = {};
        }
        search_outwards<N, D, false>(found, nullptr, !anew, options, octave, spots);
    });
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
SEEDBED_INLINE simd::Floats<N> spread(const simd::Floats<N>& output,
                                      const std::type_identity_t<simd::Floats<N>>& gain,
                                      const std::type_identity_t<simd::Floats<N>>& amplitude) {
    return (smaller(output * gain, 2) - 1) * amplitude;
}

/// Adds the outputs of `count` vectors to `sums`. It is compiled once for all dimensions.
template <int N>
SEEDBED_NOINLINE void add_outputs(const Nearest<N>* found, std::size_t count,
                                  const CellularOptions& options, float gain, float amplitude,
                                  const Sums& sums) {
    simd::run_at<N>([=]<int>() SEEDBED_INLINE_LAMBDA {
        const Sums to = sums;
        const CellularOptions chosen = options;
        const simd::Floats<N> gains = gain;
        const simd::Floats<N> amplitudes = amplitude;
        const Nearest<N>* const from = found;
        for (std::size_t i = 0, end = count; i < end; ++i) {
            to.add(i, spread(cell_output(from[i], chosen), gains, amplitudes));
        }
    });
}

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
