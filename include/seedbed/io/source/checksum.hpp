// The two checksums of a PNG file: core's CRC-32, and the Adler-32 of RFC 1950, in lanes.
#pragma once

#include <seedbed/core/crc.hpp>
#include <seedbed/core/scalar.hpp>
#include <seedbed/io/source/bytes.hpp>
#include <seedbed/simd.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace seedbed::io::detail {

/// The sums of a stretch of bytes, in a form that lets stretches be summed apart and then joined.
struct Adler {
    static constexpr std::uint64_t modulus = 65521;

    std::uint64_t size = 0;
    std::uint64_t sum = 0;
    /// Each byte counts once for itself and once for each byte after it.
    std::uint64_t weighted = 0;

    void append(const Adler& next) {
        weighted = (weighted + next.size * sum + next.weighted) % modulus;
        sum = (sum + next.sum) % modulus;
        size += next.size;
    }

    [[nodiscard]] std::uint32_t value() const {
        return static_cast<std::uint32_t>((weighted + size) % modulus << 16U | (sum + 1) % modulus);
    }
};

/// Sums whole vectors: at most 4096, so that the weighted sums fit in 32 bits.
template <int N>
SEEDBED_INLINE Adler adler_of_vectors(const std::uint8_t* bytes, std::size_t vectors) {
    constexpr std::size_t step = 4 * to_size(N);
    std::array<simd::Uints<N>, 4> sums{};
    std::array<simd::Uints<N>, 4> weighted{};
    for (std::size_t i = 0; i < vectors; ++i) {
        const auto words =
            simd::as<std::uint32_t>(simd::Lanes<std::uint8_t, 4 * N>::load(bytes + i * step));
        SEEDBED_UNROLL
        for (std::size_t k = 0; k < 4; ++k) {
            sums[k] += words >> static_cast<int>(8 * k) & 0xFFU;
            weighted[k] += sums[k];
        }
    }
    Adler total{.size = vectors * step};
    SEEDBED_UNROLL
    for (std::size_t k = 0; k < 4; ++k) {
        for (int lane = 0; lane < N; ++lane) {
            const std::uint64_t sum = sums[k][lane];
            total.sum += sum;
            total.weighted +=
                std::uint64_t{step} * weighted[k][lane] - (4 * to_size(lane) + k) * sum;
        }
    }
    return total;
}

inline Adler adler_of(ByteSpan bytes, int lanes) {
    const std::size_t step = 4 * to_size(lanes);
    Adler total;
    while (bytes.size() >= step) {
        const auto vectors = smaller<std::size_t>(bytes.size() / step, 4096);
        total.append(simd::dispatch(lanes, [&]<int N>() SEEDBED_INLINE_LAMBDA {
            return adler_of_vectors<N>(bytes.data(), vectors);
        }));
        bytes = bytes.subspan(vectors * step);
    }
    Adler tail{.size = bytes.size()};
    for (const std::uint8_t byte : bytes) {
        tail.sum += byte;
        tail.weighted += tail.sum;
    }
    total.append(tail);
    return total;
}

} // namespace seedbed::io::detail
