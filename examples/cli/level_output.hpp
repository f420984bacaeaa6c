// Builds a level from its recipe, and writes it in the format that the output's name asks for.
#pragma once

#include "gallery.hpp"
#include "level_art.hpp"
#include "level_light.hpp"
#include "level_map.hpp"

namespace cli {

inline const std::vector<std::string> level_formats = {".json", ".tmj", ".glb", ".png"};

/// A larger level is drawn as a flat map: its models would be a few pixels each.
inline constexpr std::size_t pictured_cell_limit = 128 * 128;

class BuiltLevel {
public:
    BuiltLevel(Run& run, const Look& look) : run_(run), look_(look), art_(run, look) {}

    /// `generate(level, decor)` makes the level. `carve(mesh, level)`, if given, makes its rock.
    using Generate = std::function<sb::Result<>(sb::room::Level&, const sb::room::Decor&)>;
    using Carve = std::function<sb::Result<>(sb::Mesh&, const sb::room::Level&)>;
    sb::Result<> build(const Generate& generate, Carve carve = {}) {
        const auto decor = art_.measure();
        SEEDBED_TRY(decor);
        SEEDBED_TRY(generate(level_, *decor));
        art_.adjust(level_.instances);
        carve_ = std::move(carve);
        return {};
    }

    sb::Result<sb::Grid2<sb::Rgba8>> picture() {
        if ((look_.plan && !level_.cells.empty()) || level_.cells.size() > pictured_cell_limit) {
            return plan_of(level_);
        }
        const auto models = scene();
        SEEDBED_TRY(models);
        sb::Model model;
        SEEDBED_TRY(sb::merge(model, *models));
        LightMap(level_, *models).bake(model);
        const int side = sb::larger(level_.cells.width(), level_.cells.height());
        return sb::icon::make_icon(model,
                                   {.size = sb::clamp(side * 22, 900, 1600),
                                    .aspect = 1.45F,
                                    .padding = 24,
                                    .camera = {.yaw = carve_ ? -8.0F : -24.0F,
                                               .pitch = side > 0 ? 54.0F : 34.0F,
                                               .projection = sb::camera::Projection::perspective,
                                               .field_of_view = 22},
                                    .style = {.shading = {.bands = 0,
                                                          .light = {-0.55F, 0.55F, 0.6F},
                                                          .shade = sb::rgb(0x8A88AC),
                                                          .highlight = 0,
                                                          .saturation = 1.05F,
                                                          .brightness = 1.05F},
                                              .outline = {.width = 0},
                                              .background = ground_colors[0],
                                              .samples = 2}},
                                   run_.ctx);
    }

    sb::Result<> stage() {
        const std::string format = sb::io::extension_of(run_.arguments.output);
        if (format == ".json") {
            return run_.stage(sb::io::as_bytes(sb::io::level_text(level_, look_)));
        }
        if (format == ".tmj") {
            return level_.cells.empty()
                       ? sb::invalid_input(
                             "a path has no cells for a Tiled map; write .json, .glb or .png")
                       : stage_tiled(run_, level_, look_, art_);
        }
        sb::io::Bytes file;
        SEEDBED_TRY(format == ".glb" ? scene().and_then([&](const auto& models) {
            return sb::io::encode_glb(file, models, run_.ctx);
        })
                                     : picture().and_then([&](const auto& image) {
                                           return sb::io::encode_png(file, image.view(), run_.ctx);
                                       }));
        return run_.stage(file);
    }

    sb::Result<> show(Gallery& gallery, const std::string& name, std::string_view caption) {
        return picture().and_then(
            [&](const auto& image) { return gallery.picture(name, caption, image.view()); });
    }

private:
    sb::Result<std::vector<sb::InstancedModel>> scene() {
        std::vector<sb::InstancedModel> models;
        if (carve_) {
            SEEDBED_TRY(carve_(rock_.mesh, level_));
            models.push_back({"rock", &rock_, {&unmoved_, 1}});
        }
        for (const sb::Instances& batch : level_.instances) {
            models.push_back({batch.name, art_.upright(batch.name).model, batch.transforms});
        }
        return models;
    }

    Run& run_;
    const Look& look_;
    Art art_;
    sb::room::Level level_;
    Carve carve_;
    sb::Model rock_;
    sb::Transform unmoved_ = sb::Transform(1);
};

/// `build(built, recipe, ctx)` is the command's own part.
template <class Recipe, class Build>
sb::Result<> run_level(Run& run, const Recipe& defaults, const Build& build) {
    return run.with_recipe(defaults, [&](const Recipe& recipe) {
        BuiltLevel built(run, recipe);
        return build(built, recipe, run.ctx).and_then([&] { return built.stage(); });
    });
}

template <class Recipe, class Build>
sb::Result<> show_level(Gallery& gallery, const std::string& name, std::string_view caption,
                        Recipe recipe, const Build& build) {
    recipe.seed = gallery.seed();
    BuiltLevel built(gallery.run(), recipe);
    SEEDBED_TRY(build(built, recipe, gallery.run().ctx));
    return built.show(gallery, name, caption);
}

inline const Flag level_size_flag = {"size", "WxD", "In cells, with the outer wall", "size"};

} // namespace cli
