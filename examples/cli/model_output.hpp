// Writes what a 3D generator made, in the format that the output's name asks for.
#pragma once

#include "run.hpp"

#include <seedbed/icon.hpp>

namespace cli {

/// The whole model, from above and to one side, under a plain sky.
inline sb::Result<sb::Grid2<sb::Rgba8>> preview_of(const sb::Model& model, sb::Context& ctx) {
    return sb::icon::make_icon(
        model,
        {.size = 900,
         .aspect = 1.6F,
         .padding = 30,
         .camera = {.yaw = -38, .pitch = 32, .projection = sb::camera::Projection::perspective},
         .style = {.shading = {.bands = 0,
                               .light = {-0.8F, 0.5F, 0.25F},
                               .shade = sb::rgb(0x7883A8),
                               .highlight = 0,
                               .saturation = 1,
                               .brightness = 1.15F},
                   .outline = {.width = 0},
                   .background = sb::rgb(0xCFE3F0),
                   .samples = 2}},
        ctx);
}

inline sb::Result<> stage_model(Run& run, const sb::Model& model) {
    const std::string format = sb::io::extension_of(run.arguments.output);
    sb::io::Bytes file;
    if (format == ".png") {
        const auto picture = preview_of(model, run.ctx);
        SEEDBED_TRY(picture);
        SEEDBED_TRY(sb::io::encode_png(file, picture->view(), run.ctx));
    } else {
        SEEDBED_TRY(format == ".obj" ? sb::io::encode_obj(file, model.mesh, run.ctx)
                                     : sb::io::encode_glb(file, model.mesh));
    }
    return run.stage(file);
}

} // namespace cli
