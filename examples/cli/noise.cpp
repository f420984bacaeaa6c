// seedbed noise: a tile of fractal noise as a 16-bit heightmap.
#include "gallery.hpp"
#include "run.hpp"

#include <seedbed/noise.hpp>

namespace cli {
namespace {

struct NoiseRecipe : sb::noise::FractalOptions {
    sb::Seed seed{1};
    sb::Extent2 size = {512, 512};
    std::array<std::int64_t, 2> origin{};

    static void describe(auto field) {
        field(&NoiseRecipe::seed, {.name = "seed", .help = "Chooses the noise"});
        field(&NoiseRecipe::size, {.name = "size",
                                   .lo = 1,
                                   .hi = sb::io::image_side_limit,
                                   .unit = "pixels",
                                   .help = "Width and height"});
        field(&NoiseRecipe::origin, {.name = "origin",
                                     .lo = -1e15,
                                     .hi = 1e15,
                                     .unit = "pixels",
                                     .help = "Where the top left pixel lies in the endless image"});
        FractalOptions::describe(field);
    }

    sb::Result<> validate_together() const {
        if (sb::cell_count(size) > sb::io::image_pixel_limit) {
            return sb::limit_exceeded("size ", size, " is past the limit of ",
                                      sb::io::image_pixel_limit, " pixels (16385x16385)");
        }
        return FractalOptions::validate_together();
    }
};

/// -1 is black and 1 is white in every tile, so that tiles meet. Floats exist for one band only.
sb::Result<sb::Grid2<std::uint16_t>> noise_image(const NoiseRecipe& recipe, sb::Context& ctx) {
    const auto field = sb::noise::fractal(sb::noise::Perlin{recipe.seed}, recipe);
    sb::Grid2<std::uint16_t> image(recipe.size);
    const sb::Tiling<2> bands(recipe.size, {2048, 256});
    sb::Grid2<float> values(bands.largest());
    SEEDBED_TRY(sb::run_steps(ctx, "noise", bands.size(), [&](std::size_t index) -> sb::Result<> {
        const auto band = bands[index];
        const sb::View2<std::uint16_t> part = image.view().part(band.corner, band.extent);
        SEEDBED_TRY(sb::noise::fill(
            values.view().part({}, band.extent), field,
            {.origin = {recipe.origin[0] + band.corner[0], recipe.origin[1] + band.corner[1]}},
            ctx));
        return sb::noise::encode(part, values.view().part({}, band.extent), ctx);
    }));
    return image;
}

sb::Result<> run_noise(Run& run) {
    const auto apply_type = [&](NoiseRecipe& recipe) {
        if (const std::string* type = run.flag("type"); type != nullptr && *type == "perlin") {
            recipe.octaves = 1;
            recipe.weights.clear();
            recipe.shape = sb::noise::Shape::fbm;
        } else if (type != nullptr) {
            sb::io::assign(recipe, "shape=" + *type, sb::io::Validation::deferred).value();
        }
    };
    return run.with_recipe(NoiseRecipe{}, apply_type,
                           [&](const NoiseRecipe& recipe) -> sb::Result<> {
                               const auto image = noise_image(recipe, run.ctx);
                               SEEDBED_TRY(image);
                               sb::io::Bytes file;
                               SEEDBED_TRY(sb::io::extension_of(run.arguments.output) == ".r16"
                                               ? sb::io::encode_r16(file, image->view())
                                               : sb::io::encode_png(file, image->view(), run.ctx));
                               return run.stage(file);
                           });
}

sb::Result<> exhibit_noise(Gallery& gallery, sb::Context& ctx) {
    gallery.section("Noise", "Perlin noise and its fractals, as 16-bit heightmaps.",
                    "seedbed noise --type ridged -o ridged.png");
    const auto show = [&](const std::string& name, const std::string& caption,
                          const NoiseRecipe& recipe) {
        return noise_image(recipe, ctx).and_then([&](const auto& image) {
            return gallery.picture("noise_" + name, caption, image.view());
        });
    };
    using sb::noise::Shape;
    SEEDBED_TRY(
        show("perlin", "One octave", {{.frequency = 1.0 / 40, .octaves = 1}, gallery.seed()}));
    SEEDBED_TRY(show("fbm", "fBm, a trillion pixels out",
                     {{.octaves = 7}, gallery.seed(), {512, 512}, {1'000'000'000'000, 0}}));
    SEEDBED_TRY(show("ridged", "Ridged", {{.shape = Shape::ridged}, gallery.seed()}));
    return show("billow", "Billow",
                {{.frequency = 1.0 / 80, .shape = Shape::billow}, gallery.seed()});
}

} // namespace

Command noise_command() {
    return {
        .name = "noise",
        .summary = "Write fractal noise as a 16-bit heightmap",
        .formats = {".png", ".r16"},
        .flags = {{"size", "WxH", "In pixels", "size"},
                  {"origin", "X,Y", "The top left pixel's place; tiles that touch meet exactly",
                   "origin"},
                  {"type", "perlin|fbm|ridged|billow", "One octave, or a fractal of that shape"},
                  {"frequency", "F", "One over the size of the largest features, in pixels",
                   "frequency"}},
        .examples =
            {"-o clouds.png",
             "--type ridged --size 1025x1025 --frequency 0.002 --set octaves=8 -o peaks.r16",
             "--seed mossy --origin 512,0 -o east.png"},
        .recipe_help = sb::io::recipe_help(NoiseRecipe{}),
        .run = run_noise,
        .exhibit = exhibit_noise};
}

} // namespace cli
