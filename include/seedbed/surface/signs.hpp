// The first stage of marching cubes: one bit per sample, set where it is solid.
#pragma once

#include <seedbed/core/scalar.hpp>
#include <seedbed/core/scratch.hpp>
#include <seedbed/simd.hpp>
#include <seedbed/surface/field.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace seedbed::surface::detail {

static_assert(std::endian::native == std::endian::little, "words of signs are read at any byte");

SEEDBED_INLINE std::uint64_t load_word(const std::uint8_t* from) {
    std::uint64_t word = 0;
    std::memcpy(&word, from, sizeof(word));
    return word;
}

SEEDBED_INLINE void store_word(std::uint8_t* to, std::uint64_t word) {
    std::memcpy(to, &word, sizeof(word));
}

/// Rows start on whole bytes and follow each other closely, so one word covers several rows of a
/// small chunk. The last column and the last row are stored twice: then every sample is the first
/// corner of a cell, and no edge that leaves the region is crossed.
struct Signs {
    /// Room for a word that starts on the last byte of the rows.
    static constexpr int padding = 8;
    /// A slab, the slices of one task, has about this many bytes.
    static constexpr int slab_bytes = 8192;

    int width;
    int height;
    int depth;
    int row_bytes = width / 8 + 1;
    int slice_bytes = row_bytes * (height + 1) + padding;
    int slab_depth = larger(slab_bytes / slice_bytes, 1);
    std::uint8_t* bytes;

    Signs(const Axes& axes, Scratch& scratch)
        : width(axes[0].samples), height(axes[1].samples), depth(axes[2].samples),
          bytes(scratch.take<std::uint8_t>(to_size(slice_bytes) * to_size(depth)).data()) {}

    [[nodiscard]] std::size_t slab_count() const { return to_size(ceil_div(depth, slab_depth)); }

    /// The first slice of a slab, or `depth` after the last.
    [[nodiscard]] SEEDBED_INLINE int slab_start(std::size_t slab) const {
        return smaller(static_cast<int>(slab) * slab_depth, depth);
    }

    /// The slice after the last is the last again.
    [[nodiscard]] SEEDBED_INLINE std::uint8_t* slice(int z) const {
        return bytes + to_size(smaller(z, depth - 1)) * to_size(slice_bytes);
    }

    [[nodiscard]] bool solid(const Extent3& at) const {
        return (slice(at[2])[at[1] * row_bytes + at[0] / 8] >> at[0] % 8 & 1) != 0;
    }
};

/// Compares samples with the level, and remembers whether all of them were finite.
template <int N, class T>
class SignReader {
public:
    SEEDBED_INLINE explicit SignReader(const Field<T>& field)
        : level_(field.level), field_(field) {}

    /// The signs of `count` samples, from 0 to 64. It may read back to `from + count - N`.
    SEEDBED_INLINE std::uint64_t word(const T* from, int count) {
        std::uint64_t out = 0;
        if (count == 64) {
            SEEDBED_UNROLL
            for (int x = 0; x < 64; x += N) {
                out |= lanes(from + x) << x;
            }
            return out;
        }
        int x = 0;
        for (; x + N <= count; x += N) {
            out |= lanes(from + x) << x;
        }
        return x < count ? out | lanes(from + count - N) >> (N - count + x) << x : out;
    }

    /// Writes up to a word beyond the row.
    SEEDBED_INLINE void row(const T* from, int count, std::uint8_t* out) {
        const T* const end = from + count;
        for (; end - from >= 64; from += 64, out += 8) {
            store_word(out, word(from, 64));
        }
        const int rest = count % 64;
        const std::uint64_t repeated = field_.read(end[-1]) < field_.level ? 1 : 0;
        store_word(out, word(from, rest) | repeated << rest);
    }

    /// Only notes whether `count` samples, at least N, are finite.
    SEEDBED_INLINE void pass_over(const T* from, int count) {
        for (int x = 0; x + N < count; x += N) {
            lanes(from + x);
        }
        lanes(from + count - N);
    }

    [[nodiscard]] SEEDBED_INLINE bool all_finite() const {
        return simd::all(simd::is_finite(simd::as<float>(largest_)));
    }

private:
    SEEDBED_INLINE std::uint64_t lanes(const T* from) {
        const simd::Floats<N> samples = field_.template load<N>(from);
        if constexpr (std::is_floating_point_v<T>) {
            largest_ = simd::larger(largest_, simd::as<std::int32_t>(simd::abs(samples)));
        }
        return simd::bits(samples < level_);
    }

    simd::Floats<N> level_;
    simd::Ints<N> largest_{};
    Field<T> field_;
};

/// Fills a slab's signs, for rows of at least N samples. False if a sample there, or in the apron
/// beside it, is not finite.
template <int N, class T>
SEEDBED_INLINE bool read_signs(const Field<T> field, const Signs signs, std::size_t slab) {
    SignReader<N, T> reader(field);
    const auto& [ax, ay, az] = field.axes;
    const int first = signs.slab_start(slab);
    const int end = signs.slab_start(slab + 1);
    for (int z = first; z < end; ++z) {
        std::uint8_t* out = signs.slice(z);
        for (int y = 0; y <= signs.height; ++y, out += signs.row_bytes) {
            reader.row(field.row(smaller(y, signs.height - 1), z), signs.width, out);
        }
        store_word(out, 0);
    }
    const int apron = ax.before + ax.after + ay.before + ay.after + az.before + az.after;
    if (std::is_floating_point_v<T> && apron != 0) {
        for (int z = first == 0 ? -az.before : first; z < end + (end == az.samples ? az.after : 0);
             ++z) {
            for (int y = -ay.before; y < ay.samples + ay.after; ++y) {
                reader.pass_over(field.row(y, z) - ax.before, ax.before + ax.samples + ax.after);
            }
        }
    }
    return reader.all_finite();
}

} // namespace seedbed::surface::detail
