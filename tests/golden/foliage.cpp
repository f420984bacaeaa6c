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

void digest_foliage_sheet(golden::Digest& digest, sb::Context& ctx) {
    namespace foliage = sb::foliage;
    const masks::Mask alpha = masks::shrink(masks::leaves({544, 304}, 9, 150, 5));
    const masks::Mask grain = masks::noise(alpha.extent(), 9);
    sb::Grid2<sb::Rgba8> texture(alpha.extent());
    for (std::size_t i = 0; i < alpha.size(); ++i) {
        texture.data()[i] = {60, grain.data()[i], 30, alpha.data()[i]};
    }
    for (const auto profile : {foliage::Profile::spheres, foliage::Profile::poisson}) {
        const foliage::Options options{.profile = profile,
                                       .thickness = 9,
                                       .detail = 2,
                                       .occlusion = 1.5F,
                                       .tile = foliage::Tile::x,
                                       .frames = {2, 1}};
        const auto maps = foliage::make_maps(texture.view(), options, ctx);
        digest.add_all(maps->height);
        digest.add_all(maps->occlusion);
        digest.add_all(foliage::make_preview(texture.view(), *maps, options, {}, ctx).value());
    }
    const auto levels = foliage::make_mips(texture.view(), {.frames = {2, 1}}, ctx);
    for (const sb::Grid2<sb::Rgba8>& level : *levels) {
        digest.add_all(level);
    }
}

/// Large enough for several tasks.
void digest_foliage_poisson(golden::Digest& digest, sb::Context& ctx) {
    namespace foliage = sb::foliage;
    const masks::Mask alpha = masks::leaves({301, 233}, 7, 120, 3);
    sb::Grid2<float> distance(alpha.extent());
    sb::Grid2<float> radius(alpha.extent());
    foliage::distance_map(distance.view(), alpha.view(), {}, ctx).value();
    foliage::radius_map(radius.view(), distance.view(), {.profile = foliage::Profile::poisson}, ctx)
        .value();
    digest.add_all(radius);
}

const golden::Case foliage_sheet("foliage/sheet", 0xFA5D491417CD8FDCU, digest_foliage_sheet);
const golden::Case foliage_poisson("foliage/poisson", 0xC09248A57BFDAA18U, digest_foliage_poisson);
const golden::Case foliage_maps("foliage/maps", 0xFCE04B8F390AC9DDU, digest_foliage_maps);
const golden::Case foliage_stages("foliage/stages", 0x2B8C98998B25905EU, digest_foliage_stages);

} // namespace
