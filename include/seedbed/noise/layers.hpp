// The form in which every lattice noise is evaluated: a list of octaves and a way to add them up.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/core/result.hpp>
#include <seedbed/noise/octave.hpp>
#include <seedbed/simd.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <limits>
#include <span>
#include <string_view>

namespace seedbed::noise {

enum class Shape {
    fbm,    ///< The sum of the octaves: rolling hills, clouds.
    ridged, ///< 1 - 2 * the sum of their magnitudes: sharp crests.
    billow, ///< The negative of ridged: round lumps with sharp valleys.
};

constexpr auto names_of(Shape /*tag*/) {
    return std::to_array<std::string_view>({"fbm", "ridged", "billow"});
}

namespace detail {

/// Borrowed from a Perlin or a Fractal. It has no octaves if their options are invalid.
template <template <int, std::size_t> class Kernel>
struct Layers {
    std::span<const Octave> octaves;
    Shape shape = Shape::fbm;

    /// Whether magnitudes are added.
    [[nodiscard]] bool folded() const { return shape != Shape::fbm; }
};

} // namespace detail

/// One of the library's own fields, which are evaluated in SIMD.
template <class F>
concept LatticeField = requires(const F& field) {
    field.layers();
    { field.validate() } -> std::same_as<Result<>>;
};

} // namespace seedbed::noise

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

/// Turns the sum of the octaves, or of their magnitudes, into the field's value.
template <int N>
struct Finish {
    simd::Floats<N> scale;
    simd::Floats<N> bias;

    SEEDBED_INLINE explicit Finish(Shape shape)
        : scale(std::array{1.0F, -2.0F, 2.0F}[static_cast<std::size_t>(shape)]),
          bias(std::array{0.0F, 1.0F, -1.0F}[static_cast<std::size_t>(shape)]) {}

    SEEDBED_INLINE simd::Floats<N> operator()(const simd::Floats<N>& sum) const {
        return sum * scale + bias;
    }
};

/// The field at N points, whose coordinates along each axis start at `point[axis]`.
template <int N, std::size_t D, template <int, std::size_t> class Kernel>
SEEDBED_INLINE simd::Floats<N> evaluate(const Layers<Kernel>& layers,
                                        const std::array<const double*, D>& point) {
    static_assert(D >= 1 && D <= dimension_limit);
    simd::Floats<N> sum = 0;
    for (const Octave& octave : layers.octaves) {
        std::array<Place<N>, D> places;
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            places[axis] = locate<N>(octave, axis, point[axis]);
        }
        const simd::Floats<N> value = Kernel<N, D>(places, octave.amplitude).at();
        sum += layers.folded() ? abs(value) : value;
    }
    return Finish<N>(layers.shape)(sum);
}

template <std::size_t D, template <int, std::size_t> class Kernel>
[[SEEDBED_FLATTEN]] float evaluate_one(const Layers<Kernel>& layers,
                                       const std::array<double, D>& point) {
    std::array<const double*, D> axes{};
    bool valid = !layers.octaves.empty();
    SEEDBED_UNROLL
    for (std::size_t axis = 0; axis < D; ++axis) {
        axes[axis] = &point[axis];
        valid = valid && past_limit<1>(point[axis])[0] == 0;
    }
    return valid ? evaluate<1>(layers, axes)[0] : std::numeric_limits<float>::quiet_NaN();
}

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
