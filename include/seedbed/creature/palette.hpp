// A creature's colours, chosen around one hue in Oklab, where equal steps look equal.
// From Ottosson, "A perceptual color space for image processing" (2020).
#pragma once

#include <seedbed/core/color.hpp>
#include <seedbed/creature/basis.hpp>
#include <seedbed/creature/genome.hpp>

SEEDBED_EXACT_BEGIN
namespace seedbed::creature::detail {

/// `hue` is in turns: red is 0.08, yellow 0.28, green 0.4 and blue 0.73.
[[nodiscard]] SEEDBED_NOINLINE inline Rgba8 oklch(float lightness, float chroma, float hue) {
    const float a = chroma * cos_turns(hue);
    const float b = chroma * sin_turns(hue);
    const Vec3 root = {lightness + 0.39633778F * a + 0.21580376F * b,
                       lightness - 0.10556135F * a - 0.06385417F * b,
                       lightness - 0.08948418F * a - 1.29148555F * b};
    const Vec3 cones = root * root * root;
    return to_srgb({math::dot({4.07674166F, -3.30771159F, 0.23096993F}, cones),
                    math::dot({-1.26843800F, 2.60975740F, -0.34131940F}, cones),
                    math::dot({-0.00419609F, -0.70341861F, 1.70761470F}, cones)});
}

/// Yellows turn to mud unless they are light, and blues wash out unless they are not.
[[nodiscard]] inline float natural_lightness(float hue) {
    const float yellow = cos_turns(hue - 0.29F);
    return 0.745F + 0.08F * yellow + 0.35F * larger(yellow - 0.8F, 0.0F);
}

/// `hue`, moved up to `step` toward `goal`.
[[nodiscard]] inline float shift_hue(float hue, float goal, float step) {
    return hue + clamp(goal - hue - floor(goal - hue + 0.5F), -step, step);
}

struct Palette {
    Rgba8 coat, dark, belly, mark, accent, pale_accent;
    Rgba8 ivory = rgb(0xFFF1D0);
    /// For beaks and horns. It is redder on a golden coat.
    Rgba8 gold = rgb(0xFFB838);
    Rgba8 pink = rgb(0xFF96A4);
    Rgba8 black = rgb(0x2A2030);
    Rgba8 white = rgb(0xFFFFFF);

    explicit Palette(const Genes& genes) {
        // With the inverse of the plastic number as step, nearby seeds of one build differ in hue.
        const float lot = genes.drifted("hue", genes.dealt(0xC13F'A9A9'02A6'328FU), 0.2F);
        // The reds, browns and golds of real fur get more than their share.
        const float hue = 0.08F + 0.5F * lot + larger(lot - 0.35F, 0.0F) * 0.77F;
        const float chroma = genes.inherited("grey") < 0.1F ? genes.range("chroma", 0.02F, 0.05F)
                                                            : genes.range("chroma", 0.09F, 0.16F);
        const float light = natural_lightness(hue) + genes.range("lightness", -0.08F, 0.04F);

        const float cool = shift_hue(hue, hue < 0.27F ? -0.1F : 0.8F, 0.05F);
        const float other = hue + genes.pick("harmony", {0.5F, 0.4F, -0.4F, 0.17F, -0.17F, 0.3F});
        coat = oklch(light, chroma, hue);
        dark = oklch(light - 0.19F, chroma * 0.9F, cool);
        belly = oklch(0.95F, 0.07F, shift_hue(hue, 0.25F, 0.13F));
        accent = oklch(natural_lightness(other), 0.16F, other);
        pale_accent = oklch(0.9F, 0.08F, shift_hue(other, 0.26F, 0.04F));
        gold = cos_turns(hue - 0.23F) > 0.88F ? rgb(0xF06A38) : gold;
        mark = genes.pick("mark", {dark, dark, dark, belly});
    }
};

} // namespace seedbed::creature::detail
SEEDBED_EXACT_END
