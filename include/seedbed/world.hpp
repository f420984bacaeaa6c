// An endless voxel world that can be dug, streamed and saved. See docs/world.md.
#pragma once

#include <seedbed/core/hide_macros.hpp>
//
#include <seedbed/world/chunk.hpp>
#include <seedbed/world/codec.hpp>
#include <seedbed/world/coordinates.hpp>
#include <seedbed/world/generator.hpp>
#include <seedbed/world/layout.hpp>
#include <seedbed/world/mesher.hpp>
#include <seedbed/world/section.hpp>
#include <seedbed/world/services.hpp>
#include <seedbed/world/voxel.hpp>
#include <seedbed/world/world.hpp>
//
#include <seedbed/core/restore_macros.hpp>
