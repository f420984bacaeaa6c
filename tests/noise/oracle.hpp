// Lattice noise as a textbook writes it: a weighted sum over all corners of a cell, in doubles.
#pragma once

#include <seedbed/noise.hpp>

#include <array>
#include <cmath>
#include <type_traits>

namespace oracle {

namespace detail = seedbed::noise::detail;

template <class Source, std::size_t D>
double lattice(seedbed::Seed octave_seed, double frequency, const std::array<double, D>& point) {
    const detail::Octave octave(octave_seed, frequency, 1);
    double sum = 0;
    for (std::uint32_t corner = 0; corner < 1U << D; ++corner) {
        std::uint32_t hash = 0;
        double weight = 1;
        std::array<double, D> offset{};
        for (std::size_t axis = 0; axis < D; ++axis) {
            const double position = std::fmod(point[axis] * frequency, 0x1p32) + octave.shift[axis];
            const double plane = std::floor(position) + ((corner >> axis) & 1U);
            const std::uint32_t keyed =
                static_cast<std::uint32_t>(static_cast<std::int64_t>(plane)) *
                    detail::axis_strides[axis] +
                octave.key[axis];
            hash ^= keyed ^ (keyed >> 15U);
            offset[axis] = position - plane;
            const double t = 1 - std::abs(offset[axis]);
            weight *= 6 * std::pow(t, 5) - 15 * std::pow(t, 4) + 10 * std::pow(t, 3);
        }
        hash *= detail::corner_multiplier;
        if (std::is_same_v<Source, seedbed::noise::Value>) {
            sum += weight * 0.9999 * static_cast<std::int32_t>(hash) / 0x1p31;
            continue;
        }
        const std::uint32_t pick = hash >> 28U;
        double value = detail::corners<D>.height;
        for (std::size_t axis = 0; axis < D; ++axis) {
            value += detail::corners<D>.gradients[axis][pick % 8] * offset[axis];
        }
        sum += weight * (pick < 8 ? value : -value);
    }
    return sum;
}

template <class Source, std::size_t D>
double fractal(seedbed::Seed seed, const seedbed::noise::FractalOptions& options,
               const std::array<double, D>& point) {
    using seedbed::noise::Shape;
    double sum = 0;
    double total = 0;
    double frequency = options.frequency;
    for (int i = 0; i < options.octaves; ++i, frequency *= options.lacunarity) {
        const double amplitude = std::pow(options.gain, i) * options.weight(seedbed::to_size(i));
        const double value = lattice<Source>(seed.at(i), frequency, point);
        const double billow = 2 * std::abs(value) - 1;
        sum += amplitude * (options.shape == Shape::fbm
                                ? value
                                : (options.shape == Shape::billow ? billow : -billow));
        total += amplitude;
    }
    return sum / total;
}

} // namespace oracle
