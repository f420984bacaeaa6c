// Places the vertices of marching cubes on their edges, and takes their normals from the field's
// gradient. Lanes hold edges that run along the same axis.
#pragma once

#include <seedbed/core/vector.hpp>
#include <seedbed/simd.hpp>
#include <seedbed/surface/cells.hpp>
#include <seedbed/surface/field.hpp>
#include <seedbed/surface/options.hpp>

#include <array>
#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <span>

SEEDBED_EXACT_BEGIN
namespace seedbed::surface::detail {

/// Edges go through each step in batches that stay in the first-level cache.
inline constexpr std::size_t batch_size = 256;

template <class T>
using Column = std::array<T, batch_size + 16>;

/// Axis 0 is the one that the edges run along; 1 and 2 follow it in the cycle x, y, z.
struct alignas(64) EdgeBatch {
    /// The sample that each edge starts on, in x, y, z order, and its offset in memory.
    std::array<Column<std::int32_t>, 3> at;
    Column<std::int32_t> start;
    /// The offsets of two more samples along each axis, for its slope.
    std::array<std::array<Column<std::int32_t>, 2>, 3> taps;
    /// In x, y, z order.
    std::array<Column<float>, 3> position;
    std::array<Column<float>, 3> normal;
};

/// Returns `value / divisor`, and leaves the remainder. The quotient must be below 2^20.
template <int N>
SEEDBED_INLINE simd::Ints<N> take_quotient(simd::Ints<N>& value, int divisor) {
    // The estimate is never too high, and at most one too low.
    const float inverse = (1 - 0x1p-21F) / static_cast<float>(divisor);
    const auto estimate = simd::convert<std::int32_t>(simd::convert<float>(value) * inverse);
    value -= estimate * divisor;
    const simd::Ints<N> short_by_one = value > divisor - 1;
    value -= short_by_one & divisor;
    return estimate - short_by_one;
}

template <int N>
SEEDBED_INLINE std::array<simd::Ints<N>, 3> locate(const simd::Ints<N>& place, const Signs& signs,
                                                   int first_z) {
    simd::Ints<N> x = place;
    const simd::Ints<N> z = take_quotient(x, signs.slice_bytes * 8) + first_z;
    const simd::Ints<N> y = take_quotient(x, signs.row_bytes * 8);
    return {x, y, z};
}

/// Twice the slope along an axis is `weight * (inner - own) - (outer - own)`, where `inner` is the
/// next sample. `outer` is the one on the other side, or, where the view has none, the one after
/// `inner`: both forms are exact for a parabola, so chunks without an apron nearly agree.
struct Stencil {
    /// The coordinates at which the view ends.
    int low;
    int high;
    int pitch;
    /// A view that is two samples thick has only a straight line to go by.
    int outer_at_end;
    float weight_at_end;

    SEEDBED_INLINE explicit Stencil(const Axis& axis)
        : low(-axis.before), high(axis.samples - 1 + axis.after), pitch(axis.pitch),
          outer_at_end(high - low > 1 ? 2 * pitch : pitch), weight_at_end(high - low > 1 ? 4 : 3) {}

    template <int N>
    SEEDBED_INLINE simd::Ints<N> outer(const simd::Ints<N>& at_end) const {
        return simd::select(at_end, simd::Ints<N>(outer_at_end), -pitch);
    }

    template <int N>
    SEEDBED_INLINE simd::Floats<N> slope(const simd::Ints<N>& at_end, const simd::Floats<N>& own,
                                         const simd::Floats<N>& inner,
                                         const simd::Floats<N>& outer) const {
        return simd::select(at_end, simd::Floats<N>(weight_at_end), 1.0F) * (inner - own) -
               (outer - own);
    }
};

template <int N>
SEEDBED_INLINE simd::Floats<N> negate_where(const simd::Ints<N>& mask, const simd::Floats<N>& x) {
    return simd::as<float>(simd::as<std::int32_t>(x) ^ (mask & INT32_MIN));
}

template <int N>
using Triple = std::array<simd::Floats<N>, 3>;

template <int N>
SEEDBED_INLINE Triple<N> normalized(const Triple<N>& v) {
    const simd::Floats<N> inverse = 1.0F / simd::sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    return {v[0] * inverse, v[1] * inverse, v[2] * inverse};
}

/// The direction of a gradient of any size. Its part along the edge never vanishes, and always
/// points from the solid end to the air, even where a rough field's differences say otherwise.
template <int N>
SEEDBED_INLINE Triple<N> unit_normal(const Triple<N>& gradient, const simd::Floats<N>& rise,
                                     const simd::Ints<N>& starts_in_air) {
    using Floats = simd::Floats<N>;
    const Floats toward_air = negate_where(starts_in_air, gradient[0]);
    const Floats along = simd::select(toward_air > 0.0F, toward_air, rise + rise);
    const Floats largest =
        simd::larger(along, simd::larger(simd::abs(gradient[1]), simd::abs(gradient[2])));
    // A power of two that brings the largest part near 1, so that no square overflows.
    const Floats scale =
        simd::as<float>(0x7F00'0000 - (simd::as<std::int32_t>(largest) & 0x7F80'0000));
    return normalized<N>({negate_where(starts_in_air, simd::larger(along * scale, 0x1p-30F)),
                          gradient[1] * scale, gradient[2] * scale});
}

/// Turns batches of edges along one axis into positions and normals.
template <int N, class T>
class EdgeKernel {
    using Floats = simd::Floats<N>;
    using Ints = simd::Ints<N>;

public:
    SEEDBED_INLINE EdgeKernel(const Field<T>& field, const Options& options, std::size_t axis)
        : field_(field), order_{axis, (axis + 1) % 3, (axis + 2) % 3},
          stencils_{Stencil(field.axes[order_[0]]), Stencil(field.axes[order_[1]]),
                    Stencil(field.axes[order_[2]])},
          cell_size_(options.cell_size), closed_(options.closed) {}

    /// Finds the samples that edges i to i + N need.
    SEEDBED_INLINE void address(EdgeBatch& batch, std::size_t i,
                                const std::array<Ints, 3>& at) const {
        const Ints start = at[0] + at[1] * field_.axes[1].pitch + at[2] * field_.axes[2].pitch;
        start.store(&batch.start[i]);
        SEEDBED_UNROLL
        for (std::size_t k = 0; k < 3; ++k) {
            at[k].store(&batch.at[k][i]);
        }
        const Stencil& along = stencils_[0];
        const Ints first = coordinate(batch, i, 0);
        (start + along.outer(first == along.low)).store(&batch.taps[0][0][i]);
        (start + along.pitch - along.outer(first == along.high - 1)).store(&batch.taps[0][1][i]);
        SEEDBED_UNROLL
        for (std::size_t k = 1; k < 3; ++k) {
            const Stencil& across = stencils_[k];
            const Ints level = coordinate(batch, i, k);
            const Ints mirrored = level == across.high;
            const Ints outer = across.outer(mirrored | (level == across.low));
            (start + ((across.pitch ^ mirrored) - mirrored)).store(&batch.taps[k][0][i]);
            (start + ((outer ^ mirrored) - mirrored)).store(&batch.taps[k][1][i]);
        }
    }

    SEEDBED_INLINE void solve(EdgeBatch& batch, std::size_t i) const {
        // Scaled down, the differences of the largest floats are still finite.
        constexpr float headroom = 1.0F / 64;
        const T* const starts = field_.data;
        const T* const ends = starts + stencils_[0].pitch;
        const auto tap = [&](const T* base, const Column<std::int32_t>& offsets)
                             SEEDBED_INLINE_LAMBDA {
                                 return field_.template gather<N>(base, &offsets[i]) * headroom;
                             };
        const Floats unscaled = field_.template gather<N>(starts, &batch.start[i]);
        const Floats a = unscaled * headroom;
        const Floats b = tap(ends, batch.start);
        const Floats rise = simd::larger(simd::abs(b - a), FLT_MIN);
        const Floats t = simd::smaller(simd::abs(field_.level * headroom - a) / rise, 1.0F);

        Triple<N> gradient;
        const Stencil& along = stencils_[0];
        const Ints first = coordinate(batch, i, 0);
        const Floats at_a = along.slope(first == along.low, a, b, tap(starts, batch.taps[0][0]));
        const Floats at_b =
            -along.slope(first == along.high - 1, b, a, tap(starts, batch.taps[0][1]));
        gradient[0] = at_a + (at_b - at_a) * t;
        SEEDBED_UNROLL
        for (std::size_t k = 1; k < 3; ++k) {
            const Stencil& across = stencils_[k];
            const auto& [inner, outer] = batch.taps[k];
            const Ints level = coordinate(batch, i, k);
            const Ints mirrored = level == across.high;
            const Ints at_end = mirrored | (level == across.low);
            const Floats inner_a = tap(starts, inner);
            const Floats inner_b = tap(ends, inner);
            const Floats outer_a = tap(starts, outer);
            const Floats outer_b = tap(ends, outer);
            const Floats from = across.slope(at_end, a, inner_a, outer_a);
            const Floats to = across.slope(at_end, b, inner_b, outer_b);
            gradient[k] = negate_where(mirrored, from + (to - from) * t);
        }

        Triple<N> normal = unit_normal<N>(gradient, rise, unscaled >= field_.level);
        if (closed_) {
            bevel(normal, batch, i);
        }
        SEEDBED_UNROLL
        for (std::size_t k = 0; k < 3; ++k) {
            Floats cells =
                simd::convert<float>(coordinate(batch, i, k) + field_.axes[order_[k]].origin);
            if (k == 0) {
                // Vertices keep a few floats away from samples, so no two ever coincide.
                const Floats margin = simd::larger(simd::abs(cells) * 0x1p-22F, 0x1p-10F);
                cells += simd::clamp(t, margin, 1.0F - margin);
            }
            (cells * cell_size_).store(&batch.position[order_[k]][i]);
            normal[k].store(&batch.normal[order_[k]][i]);
        }
    }

private:
    SEEDBED_INLINE Ints coordinate(const EdgeBatch& batch, std::size_t i, std::size_t k) const {
        return Ints::load(&batch.at[order_[k]][i]);
    }

    /// A vertex on the rim of a cap belongs to both surfaces, so its normal goes halfway.
    SEEDBED_INLINE void bevel(Triple<N>& normal, const EdgeBatch& batch, std::size_t i) const {
        Triple<N> sum = normal;
        Ints on_rim{};
        SEEDBED_UNROLL
        for (std::size_t k = 1; k < 3; ++k) {
            const Ints level = coordinate(batch, i, k);
            const Ints outward = (level == 0) - (level == field_.axes[order_[k]].samples - 1);
            sum[k] += simd::convert<float>(outward);
            on_rim |= outward != 0;
        }
        sum = normalized<N>(sum);
        SEEDBED_UNROLL
        for (std::size_t k = 0; k < 3; ++k) {
            normal[k] = simd::select(on_rim, sum[k], normal[k]);
        }
    }

    Field<T> field_;
    std::array<std::size_t, 3> order_;
    std::array<Stencil, 3> stencils_;
    float cell_size_;
    bool closed_;
};

/// Gives the sink the vertices that a slab's cells own.
template <int N, class T, class Out>
SEEDBED_INLINE void write_vertices(Out& sink, const Field<T>& field, const Cells& cells,
                                   std::size_t slab, const Options& options) {
    const Signs signs = cells.signs;
    const int first_z = signs.slab_start(slab);
    std::array<std::uint32_t, 3> next = cells.slices[to_size(first_z)].first_vertex;
    std::span<const Cell> left = cells.between(first_z, signs.slab_start(slab + 1));
    alignas(64) std::array<Column<std::int32_t>, 3> places;
    EdgeBatch batch;
    while (!left.empty()) {
        const std::size_t taken = smaller(left.size(), batch_size);
        std::array<std::size_t, 3> counts{};
        for (const Cell cell : left.first(taken)) {
            SEEDBED_UNROLL
            for (unsigned axis = 0; axis < 3; ++axis) {
                places[axis][counts[axis]] = static_cast<std::int32_t>(cell.place());
                counts[axis] += cell.owns(axis);
            }
        }
        left = left.subspan(taken);

        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::size_t count = counts[axis];
            if (count == 0) {
                continue;
            }
            // Spare lanes repeat a real edge.
            simd::Ints<N>(places[axis][0]).store(&places[axis][count]);
            const EdgeKernel<N, T> kernel(field, options, axis);
            for (std::size_t i = 0; i < count; i += N) {
                kernel.address(batch, i,
                               locate(simd::Ints<N>::load(&places[axis][i]), signs, first_z));
            }
            for (std::size_t i = 0; i < count; i += N) {
                kernel.solve(batch, i);
            }
            const auto& [x, y, z] = batch.position;
            const auto& [nx, ny, nz] = batch.normal;
            for (std::size_t i = 0, first = next[axis]; i < count; ++i) {
                sink.set_vertex(first + i, Vec3(x[i], y[i], z[i]), Vec3(nx[i], ny[i], nz[i]));
            }
            next[axis] += static_cast<std::uint32_t>(count);
        }
    }
}

} // namespace seedbed::surface::detail
SEEDBED_EXACT_END
