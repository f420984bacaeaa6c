// The lowest of many paraboloids whose centres lie on the lines of the pixel grid, but anywhere
// along them. A centre on a row is exact if rows are swept first, and one on a column if columns
// are, so this sweeps in both orders and keeps the lower result.
#pragma once

#include <seedbed/core/parallel.hpp>
#include <seedbed/core/view.hpp>
#include <seedbed/distance/envelope.hpp>
#include <seedbed/foliage/rows.hpp>
#include <seedbed/simd/transpose.hpp>

#include <cfloat>
#include <cstddef>
#include <string_view>

SEEDBED_EXACT_BEGIN
namespace seedbed::foliage::detail {

using Envelope = distance::Envelope<double>;

/// An image as `count` parallel lines of `length` cells, in any of its orientations.
struct Lines {
    const float* data;
    std::ptrdiff_t along;
    std::ptrdiff_t across;
    int length;
    int count;

    [[nodiscard]] SEEDBED_INLINE float at(int cell, int line) const {
        return data[cell * along + line * across];
    }
};

[[nodiscard]] inline Lines lines_along(std::size_t axis, View2<const float> image) {
    return {image.data(), image.pitches()[axis], image.pitches()[1 - axis], image.extent()[axis],
            image.extent()[1 - axis]};
}

/// `to` is as wide as `from` is tall.
template <int N>
SEEDBED_INLINE void transpose(View2<float> to, View2<const float> from) {
    for (int y = 0; y < from.height(); y += N) {
        for (int x = 0; x < from.width(); x += N) {
            if (y + N > from.height() || x + N > from.width()) {
                for (int i = x; i < smaller(x + N, from.width()); ++i) {
                    for (int j = y; j < smaller(y + N, from.height()); ++j) {
                        to(j, i) = from(i, j);
                    }
                }
                continue;
            }
            simd::Square<float, N> tile;
            SEEDBED_UNROLL
            for (int i = 0; i < N; ++i) {
                tile[to_size(i)] = simd::Floats<N>::load(&from(x, y + i));
            }
            simd::transpose<float, N>(tile);
            SEEDBED_UNROLL
            for (int i = 0; i < N; ++i) {
                tile[to_size(i)].store(&to(y, x + i));
            }
        }
    }
}

/// Writes an envelope's values, or FLT_MAX if it is empty. It may overrun by up to N cells.
template <int N>
SEEDBED_INLINE void evaluate(float* least, int length, Envelope& envelope) {
    int reached = 0;
    envelope.drain([&](int start, int end, double centre, double value) SEEDBED_INLINE_LAMBDA {
        for (int i = start; i < end; i += N) {
            const auto offset = simd::convert<float>(simd::Ints<N>::iota() + (i - start)) +
                                static_cast<float>(start - centre);
            (offset * offset + static_cast<float>(value)).store(least + i);
        }
        reached = end;
    });
    for (int i = reached; i < length; i += N) {
        simd::Floats<N>(FLT_MAX).store(least + i);
    }
}

/// For each line of `in` along `axis`, `Pass::find<N>(lines, line, cells, envelope)` adds
/// parabolas, and `Pass::keep(cell, least)` gives what to write from their envelope. With `merge`,
/// which works on rows only, what `out` holds stays where it is lower.
template <class Pass>
Result<> sweep(Context& ctx, std::string_view stage, std::size_t axis, View2<float> out,
               View2<const float> in, bool merge = false) {
    const Lines lines = lines_along(axis, in);
    // Columns are copied out in batches, which are narrow in a narrow image to spare memory.
    const int batch = axis == 0 ? 16 : clamp(lines.count / 8, 1, 64);
    struct Memory {
        Envelope envelope;
        float* least;
        View2<float> columns;
    };
    const auto make_memory = [&](Scratch& scratch) {
        // An odd number of cache lines keeps adjacent copies in different cache sets.
        const int pitch = round_up(lines.length, 32) + 16;
        return Memory{{scratch, lines.length},
                      scratch.take<float>(to_size(pitch)).data(),
                      scratch.grid<float>(Extent2{pitch, axis == 0 ? 0 : batch})};
    };
    const auto run = [&](std::size_t task, const Memory& memory) {
        const int first = static_cast<int>(task) * batch;
        const int count = smaller(batch, lines.count - first);
        simd::dispatch(ctx, [&]<int N>() SEEDBED_INLINE_LAMBDA {
            using Floats = simd::Floats<N>;
            Envelope envelope = memory.envelope;
            float* const least = memory.least;
            const int length = lines.length;
            if (axis == 1) {
                transpose<N>(memory.columns, in.part({first, 0}, {count, length}));
            }
            for (int line = 0; line < count; ++line) {
                float* const to = axis == 0 ? out.row(first + line) : memory.columns.row(line);
                const float* const cells = axis == 0 ? in.row(first + line) : to;
                Pass::template find<N>(lines, first + line, cells, envelope);
                evaluate<N>(least, length, envelope);
                for (int i = 0, left = length; left > 0; i += N, left -= N) {
                    const Floats kept =
                        Pass::keep(Floats::load(cells + i, left), Floats::load(least + i));
                    (merge ? simd::smaller(kept, Floats::load(to + i, left)) : kept)
                        .store(to + i, left);
                }
            }
            if (axis == 1) {
                transpose<N>(out.part({first, 0}, {count, length}),
                             memory.columns.part({0, 0}, {length, count}));
            }
        });
    };
    return parallel_for(ctx, stage, to_size(ceil_div(lines.count, batch)), make_memory, run);
}

/// The second sweep: each result of the first is a parabola at its own cell.
struct Across {
    template <int N>
    SEEDBED_INLINE static void find(const Lines& lines, int /*line*/, const float* cells,
                                    Envelope& envelope) {
        for_each_match<N>(
            0, lines.length,
            [&](int i, int left)
                SEEDBED_INLINE_LAMBDA { return simd::Floats<N>::load(cells + i, left) < FLT_MAX; },
            [&](int i) SEEDBED_INLINE_LAMBDA { envelope.add(i, cells[i]); });
    }

    template <class Floats>
    SEEDBED_INLINE static Floats keep(const Floats& /*cell*/, const Floats& least) {
        return least;
    }
};

/// Writes the least `value + |pixel - centre|²` over the paraboloids that the pass `Source` finds
/// in `field`, or FLT_MAX for none. Its `keep` gives FLT_MAX for results that cannot be of use.
template <class Source>
Result<> lowest_paraboloid(Context& ctx, std::string_view stage, View2<float> out,
                           View2<const float> field, View2<float> spare) {
    SEEDBED_TRY(sweep<Source>(ctx, stage, 0, spare, field));
    SEEDBED_TRY(sweep<Across>(ctx, stage, 1, out, spare));
    SEEDBED_TRY(sweep<Source>(ctx, stage, 1, spare, field));
    return sweep<Across>(ctx, stage, 0, out, spare, true);
}

} // namespace seedbed::foliage::detail
SEEDBED_EXACT_END
