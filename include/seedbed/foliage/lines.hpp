// The lowest of many paraboloids whose centres lie on the lines of the pixel grid, but anywhere
// along them. A centre on a row is exact if rows are swept first, and one on a column if columns
// are, so this sweeps in both orders and keeps the lower result.
#pragma once

#include <seedbed/core/parallel.hpp>
#include <seedbed/core/view.hpp>
#include <seedbed/distance/envelope.hpp>

#include <algorithm>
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

/// Calls `body(line, from, to, envelope)` for each line along `axis`, with that line of `in` and
/// of `out` as adjacent floats. Columns are copies, so there `body` must write all of `to`.
template <class Body>
Result<> sweep(Context& ctx, std::string_view stage, std::size_t axis, View2<float> out,
               View2<const float> in, const Body& body) {
    constexpr int batch = 16;
    const Lines lines = lines_along(axis, in);
    struct Memory {
        Envelope envelope;
        View2<float> from;
        View2<float> to;
    };
    const auto make_memory = [&](Scratch& scratch) {
        // An odd length keeps the copies of adjacent columns in different cache sets.
        const Extent2 copies{axis == 0 ? 0 : (lines.length | 16), smaller(batch, lines.count)};
        return Memory{
            {scratch, lines.length}, scratch.grid<float>(copies), scratch.grid<float>(copies)};
    };
    const auto run = [&](std::size_t task, const Memory& memory) {
        Envelope envelope = memory.envelope;
        const int first = static_cast<int>(task) * batch;
        const int count = smaller(batch, lines.count - first);
        for (int y = 0; axis == 1 && y < lines.length; ++y) {
            for (int i = 0; i < count; ++i) {
                memory.from(y, i) = in(first + i, y);
            }
        }
        for (int i = 0; i < count; ++i) {
            body(first + i, axis == 0 ? in.row(first + i) : memory.from.row(i),
                 axis == 0 ? out.row(first + i) : memory.to.row(i), envelope);
        }
        for (int y = 0; axis == 1 && y < lines.length; ++y) {
            for (int i = 0; i < count; ++i) {
                out(first + i, y) = memory.to(y, i);
            }
        }
    };
    return parallel_for(ctx, stage, to_size(ceil_div(lines.count, batch)), make_memory, run);
}

/// Writes the least `value + |pixel - centre|²` over all paraboloids, or FLT_MAX for none.
/// `Source::find(lines, line, cells, envelope)` adds those on one line of `field`, in order.
/// `Source::matters(cell, least)` may drop a first sweep's result that cannot be of use.
template <class Source>
Result<> lowest_paraboloid(Context& ctx, std::string_view stage, View2<float> out,
                           View2<const float> field, View2<float> spare) {
    for (const std::size_t axis : {0U, 1U}) {
        const Lines lines = lines_along(axis, field);
        const auto along = [&](int line, const float* cells, float* to, Envelope& envelope) {
            Source::find(lines, line, cells, envelope);
            std::fill_n(to, lines.length, FLT_MAX);
            envelope.drain([&](int i, double least) SEEDBED_INLINE_LAMBDA {
                to[i] = Source::matters(cells[i], least) ? static_cast<float>(least) : FLT_MAX;
            });
        };
        const auto across = [&](int /*line*/, const float* values, float* to, Envelope& envelope) {
            for (int i = 0; i < lines.count; ++i) {
                if (values[i] < FLT_MAX) {
                    envelope.add(i, values[i]);
                }
            }
            if (axis == 0) {
                std::fill_n(to, lines.count, FLT_MAX);
            }
            envelope.drain([&](int i, double least) SEEDBED_INLINE_LAMBDA {
                to[i] = smaller(to[i], static_cast<float>(least));
            });
        };
        SEEDBED_TRY(sweep(ctx, stage, axis, spare, field, along));
        SEEDBED_TRY(sweep(ctx, stage, 1 - axis, out, spare, across));
    }
    return {};
}

} // namespace seedbed::foliage::detail
SEEDBED_EXACT_END
