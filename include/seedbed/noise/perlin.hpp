// Perlin: one octave of gradient noise, and the source from which fractals are made.
#pragma once

#include <seedbed/core/result.hpp>
#include <seedbed/core/scalar.hpp>
#include <seedbed/noise/layers.hpp>
#include <seedbed/noise/octave.hpp>
#include <seedbed/noise/perlin_kernel.hpp>
#include <seedbed/random/seed.hpp>

#include <array>

namespace seedbed::noise {

/// Smooth values within [-1, 1], in 1 to 7 dimensions. Each dimension is a field of its own: the
/// 2D one is not a slice of the 3D one. It is immutable, so threads may share it.
class Perlin {
public:
    using Layers = detail::Layers<detail::PerlinKernel>;

    /// `frequency` is in lattice cells per unit. A cell holds about one bump.
    explicit Perlin(Seed seed = {}, double frequency = 1)
        : seed_(seed), octave_(seed.at(0), frequency, 1),
          valid_(is_finite(frequency) && frequency > 0 && frequency <= frequency_limit) {}

    [[nodiscard]] Seed seed() const { return seed_; }
    [[nodiscard]] double frequency() const { return octave_.frequency; }

    Result<> validate() const {
        if (!valid_) {
            return invalid_input("frequency must be above 0 and at most ", frequency_limit,
                                 ", not ", frequency());
        }
        return {};
    }

    /// The value at one point. NaN if `validate` fails or the point is past `coordinate_limit`.
    template <Number... Coordinate>
    [[nodiscard]] float operator()(Coordinate... point) const {
        return detail::evaluate_one(layers(), std::array{static_cast<double>(point)...});
    }

    [[nodiscard]] Layers layers() const { return {{&octave_, valid_ ? 1U : 0U}}; }

private:
    Seed seed_;
    detail::Octave octave_;
    bool valid_;
};

} // namespace seedbed::noise
