// All the stages in one call, from alpha to maps that are ready to save or upload.
#pragma once

#include <seedbed/core/color.hpp>
#include <seedbed/core/grid.hpp>
#include <seedbed/foliage/distance.hpp>
#include <seedbed/foliage/height.hpp>
#include <seedbed/foliage/normals.hpp>
#include <seedbed/foliage/occlusion.hpp>
#include <seedbed/foliage/radius.hpp>
#include <seedbed/foliage/relief.hpp>

#include <cstdint>

namespace seedbed::foliage {

struct Maps {
    /// 0 outside the plant. A value v is a height of v / 65535 * height_range pixels.
    Grid2<std::uint16_t> height;
    /// (128, 128, 255) outside the plant, but for the pixel that `bleed` covers.
    Grid2<Rgb8> normal;
    float height_range = 0;
    /// 255 in the open. It has no cells unless `Options::occlusion` is above 0.
    Grid2<std::uint8_t> occlusion{};
};

/// Writes the maps into the caller's memory, and returns the height range. `occlusion` may be empty
/// where the options ask for none. Takes 12 bytes a pixel of scratch with the default options.
template <NormalTexel Normal, AlphaTexel Texel>
Result<float> fill_maps(View2<std::uint16_t> height, View2<Normal> normal,
                        View2<std::uint8_t> occlusion, View2<Texel> alpha,
                        const Options& options = {}, Context& ctx = Context().self()) {
    SEEDBED_TRY(require_cells(alpha, "alpha"));
    SEEDBED_TRY(require_extent(height, "height", alpha.extent()));
    SEEDBED_TRY(require_extent(normal, "normals", alpha.extent()));
    SEEDBED_TRY(validate(options));
    const bool occluded = options.occlusion > 0 || !occlusion.empty();
    if (occluded) {
        SEEDBED_TRY(require_extent(occlusion, "occlusion", alpha.extent()));
    }
    constexpr bool colored = std::same_as<const Texel, const Rgba8>;
    if (!colored && options.detail != 0) {
        return invalid_input(
            "detail comes from brightness, so it needs Rgba8 texels, not alpha alone");
    }
    Scratch scratch(ctx);
    const View2<float> distance = scratch.grid<float>(alpha.extent());
    SEEDBED_TRY(distance_map(distance, alpha, options, ctx));
    const View2<float> surface = scratch.grid<float>(alpha.extent());
    SEEDBED_TRY(radius_map(surface, distance, options, ctx));
    SEEDBED_TRY(height_map(surface, distance, surface, ctx));
    if constexpr (colored) {
        SEEDBED_TRY(add_detail(surface, alpha, options, ctx));
    }
    if (occluded) {
        SEEDBED_TRY(occlusion_map(occlusion, surface, options, ctx));
    }
    SEEDBED_TRY(normal_map(normal, surface, distance, options, ctx));
    return encode_height(height, surface, options, ctx);
}

template <NormalTexel Normal, AlphaTexel Texel>
Result<float> fill_maps(View2<std::uint16_t> height, View2<Normal> normal, View2<Texel> alpha,
                        const Options& options = {}, Context& ctx = Context().self()) {
    return fill_maps(height, normal, View2<std::uint8_t>(), alpha, options, ctx);
}

/// With the default options, peaks at about 17 bytes a pixel: 5 in the result and 12 of scratch.
template <AlphaTexel Texel>
Result<Maps> make_maps(View2<Texel> alpha, const Options& options = {},
                       Context& ctx = Context().self()) {
    SEEDBED_TRY(require_cells(alpha, "alpha"));
    Maps maps{Grid2<std::uint16_t>(alpha.extent()), Grid2<Rgb8>(alpha.extent())};
    if (options.occlusion > 0) {
        maps.occlusion.reshape(alpha.extent());
    }
    const Result<float> range = fill_maps(maps.height.view(), maps.normal.view(),
                                          maps.occlusion.view(), alpha, options, ctx);
    SEEDBED_TRY(range);
    maps.height_range = *range;
    return maps;
}

} // namespace seedbed::foliage
