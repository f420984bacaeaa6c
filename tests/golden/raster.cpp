#include "../raster/soup.hpp"
#include "golden.hpp"

#include <seedbed/raster.hpp>

namespace {

void digest_renders(golden::Digest& digest, sb::Context& ctx) {
    soup::Dice dice(1);
    for (int features = 0; features < 16; ++features) {
        const sb::Model model = soup::model(dice, 10, features);
        const sb::raster::Scene scene = soup::scene(dice, model, features % 3 == 0);
        const sb::raster::Style style =
            features < 2 ? sb::raster::Style{} : soup::style(dice, features % 5 % 4 + 1);
        const sb::Extent2 extent = {75 / style.samples, 68 / style.samples};
        digest.add_all(sb::raster::make_image(extent, scene, style, ctx).value());
    }
}

void digest_mipmaps(golden::Digest& digest, sb::Context& /*ctx*/) {
    const auto texture = sb::Texture::create(soup::Dice(2).image({67, 40})).value();
    for (const auto& level : texture->levels()) {
        digest.add_all(level);
    }
}

const golden::Case raster_render("raster/render", 0xACA95AEC4923B44DU, digest_renders);
const golden::Case raster_mipmaps("raster/mipmaps", 0x1AACB68CAF48F78EU, digest_mipmaps);

} // namespace
