// All four stages in one call, from alpha to maps that are ready to save or upload.
#pragma once

#include <seedbed/core/color.hpp>
#include <seedbed/core/grid.hpp>
#include <seedbed/foliage/distance.hpp>
#include <seedbed/foliage/height.hpp>
#include <seedbed/foliage/normals.hpp>
#include <seedbed/foliage/radius.hpp>

#include <cstdint>

namespace seedbed::foliage {

struct Maps {
    /// 0 outside the plant. A value v is a height of v / 65535 * height_range pixels.
    Grid2<std::uint16_t> height;
    /// (128, 128, 255) outside the plant.
    Grid2<Rgb8> normal;
    float height_range = 0;
};

/// Peaks at about 17 bytes a pixel: 5 in the result and 12 of scratch.
template <AlphaTexel Texel>
Result<Maps> make_maps(View2<Texel> alpha, const Options& options = {},
                       Context& ctx = Context().self()) {
    SEEDBED_TRY(require_cells(alpha, "alpha"));
    Scratch scratch(ctx);
    const View2<float> distance = scratch.grid<float>(alpha.extent());
    SEEDBED_TRY(distance_map(distance, alpha, options, ctx));
    const View2<float> height = scratch.grid<float>(alpha.extent());
    SEEDBED_TRY(radius_map(height, distance, options, ctx));
    SEEDBED_TRY(height_map(height, distance, height, ctx));

    Maps maps{Grid2<std::uint16_t>(alpha.extent()), Grid2<Rgb8>(alpha.extent())};
    SEEDBED_TRY(normal_map(maps.normal.view(), height, distance, options, ctx));
    const Result<float> range = encode_height(maps.height.view(), height, options, ctx);
    SEEDBED_TRY(range);
    maps.height_range = *range;
    return maps;
}

} // namespace seedbed::foliage
