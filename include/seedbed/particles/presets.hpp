// Ready effects, each about a metre or two tall. They are built in layers, as cel animation is: an
// emitter that follows another draws the same particles again, smaller and in other colours.
#pragma once

#include <seedbed/particles/effect.hpp>

#include <cstdint>
#include <initializer_list>

namespace seedbed::particles {
namespace detail {

/// Adds a follower of the last emitter.
SEEDBED_NOINLINE inline Emitter& add_layer(Effect& effect, std::initializer_list<float> radii,
                                           std::initializer_list<Rgba8> colors) {
    Emitter& layer = effect.emitters.emplace_back(effect.emitters.back());
    layer.radii = radii;
    layer.colors = colors;
    layer.follows = true;
    return layer;
}

constexpr Rgba8 faint(std::uint32_t hex, std::uint8_t alpha) {
    Rgba8 color = rgb(hex);
    color.a = alpha;
    return color;
}

} // namespace detail

/// A camp fire: a glow, tongues of flame in four colours, and embers.
[[nodiscard]] SEEDBED_NOINLINE inline Effect fire(Seed seed = Seed{1}) {
    using detail::faint;
    Effect effect = {.name = "fire", .seed = seed};
    effect.emitters.push_back(
        {.rate = 8,
         .lifetime = 0.5F,
         .center = {0, 0.35F, 0},
         .velocity = {0, 0.2F, 0},
         .scatter = {0.1F, 0.1F, 0.1F},
         .radii = {0.52F},
         .colors = {faint(0xFF7018, 0), faint(0xFF7018, 40), faint(0xFF7018, 0)},
         .softness = 1});
    effect.emitters.push_back({.rate = 52,
                               .lifetime = 0.8F,
                               .lifetime_spread = 0.35F,
                               .center = {0, 0.12F, 0},
                               .extent = {0.21F, 0.02F, 0.21F},
                               .velocity = {0, 0.4F, 0},
                               .scatter = {0.15F, 0.1F, 0.15F},
                               .gravity = {0, 2, 0},
                               .gather = 0.5F,
                               .sway = 0.05F,
                               .sway_rate = 2,
                               .sway_spread = 0.4F,
                               .radii = {0.11F, 0.19F, 0.16F, 0.11F, 0.06F, 0},
                               .radius_spread = 0.3F,
                               .colors = {rgb(0xEC4C1C), rgb(0xE43C1C), rgb(0xC42C20)},
                               .streak = -2.2F});
    detail::add_layer(effect, {0.08F, 0.155F, 0.12F, 0.06F, 0, 0}, {rgb(0xFF9420), rgb(0xFF8018)});
    detail::add_layer(effect, {0.04F, 0.115F, 0.07F, 0, 0, 0}, {rgb(0xFFD840), rgb(0xFFC030)});
    detail::add_layer(effect, {0, 0.07F, 0.01F, 0, 0, 0}, {rgb(0xFFF4C0)});
    effect.emitters.push_back({.rate = 7,
                               .lifetime = 0.75F,
                               .lifetime_spread = 0.3F,
                               .center = {0, 0.45F, 0},
                               .extent = {0.3F, 0.1F, 0.3F},
                               .velocity = {0, 0.9F, 0},
                               .scatter = {0.2F, 0.2F, 0.2F},
                               .sway = 0.05F,
                               .sway_spread = 1,
                               .radii = {0, 0.02F, 0.016F, 0},
                               .colors = {rgb(0xFFD840), rgb(0xFF8018), rgb(0xE03A1C)},
                               .streak = -3});
    return effect;
}

/// A column of puffs, lit from the upper left, that swell, pale and shrink away.
[[nodiscard]] SEEDBED_NOINLINE inline Effect smoke(Seed seed = Seed{1}) {
    Effect effect = {.name = "smoke", .seed = seed, .loop = 1.6};
    effect.emitters.push_back({.rate = 15,
                               .lifetime = 2.2F,
                               .lifetime_spread = 0.25F,
                               .center = {0, 0.05F, 0},
                               .extent = {0.05F, 0, 0.05F},
                               .velocity = {0, 0.7F, 0},
                               .scatter = {0.28F, 0.08F, 0.28F},
                               .gravity = {0.04F, 0.3F, 0},
                               .drag = 0.6F,
                               .sway = 0.1F,
                               .sway_rate = 0.6F,
                               .sway_spread = 0.6F,
                               .radii = {0.05F, 0.12F, 0.18F, 0.22F, 0.21F, 0.13F, 0},
                               .radius_spread = 0.45F,
                               .colors = {rgb(0x545260), rgb(0x7C7C8C)}});
    detail::add_layer(effect, {0.02F, 0.09F, 0.147F, 0.185F, 0.175F, 0.095F, 0},
                      {rgb(0x7E7E8A), rgb(0xAEB0BA)})
        .center = {-0.013F, 0.067F, 0};
    detail::add_layer(effect, {0, 0.02F, 0.08F, 0.115F, 0.1F, 0, 0},
                      {rgb(0x7E7E8A), rgb(0x9A9AA6), rgb(0xCACCD4), rgb(0xD6D8DE)})
        .center = {-0.04F, 0.1F, 0};
    return effect;
}

/// A fountain of hot streaks, as from a welder or a fuse.
[[nodiscard]] SEEDBED_NOINLINE inline Effect sparks(Seed seed = Seed{1}) {
    using detail::faint;
    Effect effect = {.name = "sparks", .seed = seed};
    effect.emitters.push_back({.rate = 64,
                               .lifetime = 0.8F,
                               .lifetime_spread = 0.4F,
                               .velocity = {0, 3, 0},
                               .scatter = {1.7F, 1.1F, 1.7F},
                               .gravity = {0, -5, 0},
                               .drag = 1.2F,
                               .radii = {0.1F, 0.065F, 0.05F, 0},
                               .radius_spread = 0.4F,
                               .colors = {faint(0xFF7018, 110), faint(0xF05014, 40)},
                               .softness = 1,
                               .streak = 1.5F});
    Emitter& rim = detail::add_layer(effect, {0.022F, 0.026F, 0.021F, 0},
                                     {rgb(0xF87818), rgb(0xF05C14), rgb(0xD0301C)});
    rim.softness = 0;
    rim.streak = 4;
    detail::add_layer(effect, {0.012F, 0.015F, 0.011F, 0},
                      {rgb(0xFFF8C8), rgb(0xFFD840), rgb(0xFFA020)});
    effect.emitters.push_back({.rate = 24,
                               .lifetime = 0.16F,
                               .center = {0, 0.02F, 0},
                               .velocity = {0, 0.3F, 0},
                               .radii = {0.05F, 0.1F, 0.04F},
                               .radius_spread = 0.3F,
                               .colors = {rgb(0xFF9420)},
                               .softness = 0.8F});
    detail::add_layer(effect, {0.025F, 0.06F, 0.02F}, {rgb(0xFFF8C8)});
    return effect;
}

} // namespace seedbed::particles
