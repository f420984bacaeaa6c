// Draws models on the CPU, with cel shading, an outline and a drop shadow. See docs/raster.md.
#pragma once

#include <seedbed/core/hide_macros.hpp>
//
#include <seedbed/core.hpp>
#include <seedbed/raster/capsules.hpp>
#include <seedbed/raster/finish.hpp>
#include <seedbed/raster/outline.hpp>
#include <seedbed/raster/render.hpp>
#include <seedbed/raster/scene.hpp>
#include <seedbed/raster/sheet.hpp>
#include <seedbed/raster/style.hpp>
//
#include <seedbed/core/restore_macros.hpp>

namespace seedbed::raster {

/// Rises whenever the same scene and style would give other bits.
inline constexpr int output_version = 1;

} // namespace seedbed::raster
