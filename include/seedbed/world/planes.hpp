// How a chunk's file holds one byte for each voxel of a section: as the places where a row differs
// from the one beside it, in masks of 16 slices, 16 rows and 16 bytes. See docs/world-storage.md.
#pragma once

#include <seedbed/world/packing.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace seedbed::world::detail {

using Plane = std::array<std::uint8_t, section_volume>;

/// The first byte, every mask, and every byte.
inline constexpr std::size_t plane_byte_limit = 1 + 2 * (1 + 16 + row_count) + section_volume;

inline constexpr unsigned whole_row = 0xFFFF;

/// Returns the end of what it wrote.
template <class T>
SEEDBED_INLINE std::uint8_t* write_as(std::uint8_t* to, T value) {
    std::memcpy(to, &value, sizeof value);
    return to + sizeof value;
}

/// Reads bytes that may end too soon. From then on it gives zeros, and `overrun` is set.
struct ByteReader {
    std::span<const std::uint8_t> rest;
    bool overrun = false;

    /// Empty after an overrun.
    [[nodiscard]] SEEDBED_INLINE std::span<const std::uint8_t> take(std::size_t count) {
        if (count > rest.size()) {
            overrun = true;
            return rest = {};
        }
        const auto taken = rest.first(count);
        rest = rest.subspan(count);
        return taken;
    }

    template <class T>
    [[nodiscard]] SEEDBED_INLINE T next() {
        const auto bytes = take(sizeof(T));
        return bytes.empty() ? T{} : read_as<T>(bytes.data());
    }
};

/// How far back the row lies that foretells row `row`: one step along z, or else along y.
[[nodiscard]] constexpr std::size_t model_distance(std::size_t row) {
    return row < 16 ? row_length : 16 * row_length;
}

/// Bit x is set where two rows differ.
[[nodiscard]] SEEDBED_INLINE unsigned differences(const std::uint8_t* a, const std::uint8_t* b) {
    const auto half = [&](std::size_t at) {
        const std::uint64_t word = read_as<std::uint64_t>(a + at) ^ read_as<std::uint64_t>(b + at);
        constexpr std::uint64_t low = 0x7F * each_byte;
        const std::uint64_t top_bits = (((word & low) + low) | word) & ~low;
        return static_cast<unsigned>(top_bits * 0x0002'0408'1020'4081U >> 56U);
    };
    return half(0) | half(8) << 8U;
}

/// Needs room for `plane_byte_limit` bytes. Returns the end of those that count.
inline std::uint8_t* write_plane(std::uint8_t* out, const std::uint8_t* plane) {
    std::array<std::uint8_t, row_length> level;
    level.fill(plane[0]);
    *out++ = plane[0];
    std::uint8_t* const slices_at = out;
    unsigned slices = 0;
    out += 2;
    for (std::size_t z = 0; z < 16; ++z) {
        std::uint8_t* const rows_at = out;
        unsigned rows = 0;
        out += 2;
        for (std::size_t y = 0; y < 16; ++y) {
            const std::size_t number = y + 16 * z;
            const std::uint8_t* row = plane + number * row_length;
            const unsigned changed =
                differences(row, number == 0 ? level.data() : row - model_distance(number));
            if (changed == 0) {
                continue;
            }
            rows |= 1U << y;
            out = write_as(out, static_cast<std::uint16_t>(changed));
            if (changed == whole_row) {
                std::memcpy(out, row, row_length);
                out += row_length;
                continue;
            }
            // Writing every byte and keeping some costs less than a loop of varying length.
            SEEDBED_UNROLL
            for (unsigned x = 0; x < row_length; ++x) {
                *out = row[x];
                out += changed >> x & 1U;
            }
        }
        write_as(rows_at, static_cast<std::uint16_t>(rows));
        slices |= rows != 0 ? 1U << z : 0;
        out = rows != 0 ? out : rows_at;
    }
    write_as(slices_at, static_cast<std::uint16_t>(slices));
    return out;
}

/// Returns false for a plane that has one value throughout, and then sets only the first row.
inline bool read_plane(Plane& plane, ByteReader& source) {
    ByteReader in = source;
    std::memset(plane.data(), in.next<std::uint8_t>(), row_length);
    const unsigned slices = in.next<std::uint16_t>();
    for (std::size_t z = 0; z < 16 && slices != 0; ++z) {
        const unsigned rows = (slices >> z & 1U) != 0 ? in.next<std::uint16_t>() : 0U;
        for (std::size_t y = 0; y < 16; ++y) {
            const std::size_t number = y + 16 * z;
            std::uint8_t* row = plane.data() + number * row_length;
            if (number != 0) {
                std::memcpy(row, row - model_distance(number), row_length);
            }
            unsigned changed = (rows >> y & 1U) != 0 ? in.next<std::uint16_t>() : 0U;
            if (changed == whole_row) {
                write_as(row, in.next<std::array<std::uint8_t, row_length>>());
                continue;
            }
            for (; changed != 0; changed &= changed - 1) {
                row[std::countr_zero(changed)] = in.next<std::uint8_t>();
            }
        }
    }
    source = in;
    return slices != 0;
}

} // namespace seedbed::world::detail
