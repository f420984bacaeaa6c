#include "../distance/masks.hpp"
#include "golden.hpp"

#include <seedbed/foliage.hpp>

namespace {

void digest_foliage_maps(golden::Digest& digest, sb::Context& ctx) {
    for (const masks::Mask& alpha : {masks::leaves({131, 77}, 6, 50), masks::noise({37, 20}, 9)}) {
        const auto maps = sb::foliage::make_maps(alpha.view(), {}, ctx);
        digest.add_all(maps->height);
        digest.add_all(maps->normal);
        digest.add(maps->height_range);
    }
}

/// Floats show differences that texels would round away.
void digest_foliage_stages(golden::Digest& digest, sb::Context& ctx) {
    namespace foliage = sb::foliage;
    const masks::Mask alpha = masks::shrink(masks::leaves({412, 300}, 7, 170, 3));
    const foliage::Options options{
        .threshold = 0.4F, .smoothing = 0.8F, .strength = 0.7F, .green = foliage::Green::down};
    sb::Grid2<float> distance(alpha.extent());
    sb::Grid2<float> surface(alpha.extent());
    sb::Grid2<sb::Vec3> normals(alpha.extent());
    foliage::distance_map(distance.view(), alpha.view(), options, ctx).value();
    digest.add_all(distance);
    foliage::radius_map(surface.view(), distance.view(), options, ctx).value();
    digest.add_all(surface);
    foliage::height_map(surface.view(), distance.view(), surface.view(), ctx).value();
    digest.add_all(surface);
    foliage::normal_map(normals.view(), surface.view(), distance.view(), options, ctx).value();
    digest.add_all(normals);
    foliage::normal_map(normals.view(), surface.view(), options, ctx).value();
    digest.add_all(normals);
}

const golden::Case foliage_maps("foliage/maps", 0xFCE04B8F390AC9DDU, digest_foliage_maps);
const golden::Case foliage_stages("foliage/stages", 0x2B8C98998B25905EU, digest_foliage_stages);

} // namespace
