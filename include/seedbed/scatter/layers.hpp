// Plans a job as layers of darts, coarse to fine, each of which keeps clear of those before it.
// One radius is one layer. Kinds have one for each footprint. A density has one for each level, so
// that the points are evenly spread however few stay (after McCool and Fiume, 1992).
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/core/math.hpp>
#include <seedbed/core/result.hpp>
#include <seedbed/core/scalar.hpp>
#include <seedbed/scatter/board.hpp>
#include <seedbed/scatter/options.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

SEEDBED_EXACT_BEGIN
namespace seedbed::scatter::detail {

/// The points in a square or cube of one spacing, after all rounds. Measured.
template <std::size_t D>
inline constexpr double packing = D == 2 ? 0.635 : 0.586;

struct Layer {
    /// The least distance between its own points.
    double spacing = 0;
    /// Its points keep `clearance` plus the other's `footprint` from those of earlier layers.
    double footprint = 0;
    double clearance = 0;
    int rounds = most_rounds;
    /// The sum of the shares of its kinds, and the part of its points that they need.
    double share = 1;
    double keep = 1;
    /// Its points appear one by one as the density rises from the first to the second.
    double appears_from = 0;
    double appears_to = 1;
};

inline constexpr auto layer_limit = larger<std::size_t>(footprint_limit, density_level_limit + 1);

struct Layers {
    std::array<Layer, layer_limit> all{};
    std::size_t count = 0;

    [[nodiscard]] std::span<Layer> used() { return {all.data(), count}; }
    [[nodiscard]] const Layer& finest() const { return all[count - 1]; }
};

template <std::size_t D>
double volume(double side) {
    return D == 2 ? side * side : side * side * side;
}

template <std::size_t D>
double side_of(double volume) {
    return D == 2 ? math::sqrt(volume) : math::pow(volume, 1.0 / 3);
}

template <std::size_t D>
Layers layers_of_density(double radius, int levels) {
    // Two rounds leave a level less than full, which the next makes up. They need half the margin.
    constexpr double fullness = D == 2 ? 0.82 : 0.67;
    Layers layers;
    double reached = 0;
    for (int level = levels; level >= 0; --level) {
        const double thinning = math::detail::power_of_two(level);
        const double spacing = level == 0 ? radius : radius * side_of<D>(thinning);
        const double reaches = level == 0 ? 1 : fullness / thinning;
        layers.all[layers.count++] = {.spacing = spacing,
                                      .clearance = spacing,
                                      .rounds = level == 0 ? most_rounds : 2,
                                      .appears_from = reached,
                                      .appears_to = reaches};
        reached = reaches;
    }
    return layers;
}

/// Finds the most points that fit in the given shares, and thins each layer to its part of them.
template <std::size_t D>
void balance_shares(std::span<Layer> layers) {
    // An earlier point takes a ball out of a layer's room. Points crowd along its rim, so the ball
    // that counts has only this part of their footprint added: enough to displace one like itself.
    constexpr double ball = D == 2 ? math::pi : 4 * math::pi / 3;
    const double rim = 2 / side_of<D>(ball * packing<D>) - 1;
    // Each is the room for one point of the whole mix.
    std::array<double, footprint_limit> needed{};
    std::array<double, footprint_limit> lost{};
    double room = 0;
    for (std::size_t k = 0; k < layers.size(); ++k) {
        needed[k] = layers[k].share * volume<D>(layers[k].spacing) / packing<D>;
        for (const Layer& earlier : layers.first(k)) {
            lost[k] +=
                earlier.share * ball * volume<D>(earlier.footprint + rim * layers[k].footprint);
        }
        room = larger(room, needed[k] + lost[k]);
    }
    for (std::size_t k = 0; k < layers.size(); ++k) {
        layers[k].keep = lost[k] + needed[k] < room ? needed[k] / (room - lost[k]) : 1;
    }
    // Nothing is in the first layer's way, so it can be spread evenly in place of being thinned.
    if (Layer& first = layers[0]; first.keep < 1) {
        const double spread = larger(first.keep, 1.0 / 64);
        first.spacing /= side_of<D>(spread);
        first.keep /= spread;
    }
}

template <std::size_t D>
Result<Layers> layers_of_kinds(std::span<const Kind> kinds) {
    Layers layers;
    for (double above = 2 * longest_length;;) {
        Layer next{.share = 0};
        for (const Kind& kind : kinds) {
            if (kind.share > 0 && kind.footprint < above && kind.footprint >= next.footprint) {
                next.share = kind.share + (kind.footprint == next.footprint ? next.share : 0);
                next.footprint = kind.footprint;
            }
        }
        if (next.footprint == 0) {
            break;
        }
        if (layers.count == footprint_limit) {
            return limit_exceeded("kinds may have at most ", footprint_limit,
                                  " different footprints; any number of them may share one");
        }
        above = next.clearance = next.footprint;
        next.spacing = 2 * next.footprint;
        layers.all[layers.count++] = next;
    }
    balance_shares<D>(layers.used());
    return layers;
}

/// Picks among the kinds of a layer by their shares. `chance` is in [0, 1).
inline std::uint32_t kind_in(const Layer& layer, std::span<const Kind> kinds, double chance) {
    double left = chance * layer.share;
    std::uint32_t picked = 0;
    for (std::uint32_t i = 0; i < kinds.size() && left >= 0; ++i) {
        if (kinds[i].footprint == layer.footprint && kinds[i].share > 0) {
            picked = i;
            left -= kinds[i].share;
        }
    }
    return picked;
}

} // namespace seedbed::scatter::detail
SEEDBED_EXACT_END
