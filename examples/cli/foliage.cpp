// seedbed foliage: height and normal maps for each plant texture.
#include "fern.hpp"
#include "gallery.hpp"
#include "run.hpp"

#include <seedbed/foliage.hpp>

namespace cli {
namespace {

sb::Result<> write_maps(Run& run, const std::filesystem::path& input,
                        const sb::foliage::Options& options) {
    const auto alpha = sb::io::read_alpha(input);
    SEEDBED_TRY(alpha);
    const auto maps = Run::about(input, sb::foliage::make_maps(alpha->view(), options, run.ctx));
    SEEDBED_TRY(maps);
    SEEDBED_TRY(
        Run::about(input, run.stage_png(input.stem() += "_height.png", maps->height.view())));
    return Run::about(input, run.stage_png(input.stem() += "_normal.png", maps->normal.view()));
}

sb::Result<> run_foliage(Run& run) {
    return run.with_recipe(sb::foliage::Options{}, [&](const sb::foliage::Options& options) {
        return run.for_each_input(
            [&](const std::filesystem::path& input) { return write_maps(run, input, options); });
    });
}

/// What an engine would show, with a light at the upper left.
sb::Grid2<sb::Rgba8> lit(sb::Grid2<sb::Rgba8> texture, const sb::Grid2<sb::Rgb8>& normals) {
    const sb::Rgb8* packed = normals.data();
    for (sb::Rgba8& texel : texture) {
        const sb::Vec3 normal = sb::Vec3(packed->r, packed->g, packed->b) / 127.5F - 1.0F;
        const float light =
            0.15F + 1.25F * std::max(sb::math::dot(normal, {-0.5F, 0.6F, 0.62F}), 0.0F);
        const sb::Color color = sb::to_linear(texel);
        texel = sb::to_srgb({color.r * light, color.g * light, color.b * light, color.a});
        ++packed;
    }
    return texture;
}

sb::Result<> exhibit_foliage(Gallery& gallery, sb::Context& ctx) {
    gallery.section("Foliage",
                    "From a flat texture's alpha, every branch becomes round at its own thickness.",
                    "seedbed foliage fern.png -o maps");
    const Fern fern;
    const auto maps = sb::foliage::make_maps(fern.texture.view(), {}, ctx);
    SEEDBED_TRY(maps);
    SEEDBED_TRY(gallery.picture("fern", "The texture", fern.texture.view()));
    SEEDBED_TRY(gallery.picture("fern_height", "Height", maps->height.view()));
    SEEDBED_TRY(gallery.picture("fern_normal", "Normals", maps->normal.view()));
    return gallery.picture("fern_lit", "Lit", lit(fern.texture, maps->normal).view());
}

} // namespace

Command foliage_command() {
    return {
        .name = "foliage",
        .summary = "Write NAME_height.png and NAME_normal.png for plant textures with alpha",
        .input_label = "IMAGE",
        .fewest_inputs = 1,
        .most_inputs = SIZE_MAX,
        .examples = {"leaves/*.png -o maps", "oak.tga --set green=down --set strength=0.7 -o maps"},
        .recipe_help = sb::io::recipe_help(sb::foliage::Options{}),
        .run = run_foliage,
        .exhibit = exhibit_foliage};
}

} // namespace cli
