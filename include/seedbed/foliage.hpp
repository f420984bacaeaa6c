// Height and normal maps from a plant texture's alpha, in which each branch is round at its own
// thickness; also occlusion, bled colour and mipmaps. See docs/foliage.md.
#pragma once

#include <seedbed/core/hide_macros.hpp>
//
#include <seedbed/foliage/bleeding.hpp>
#include <seedbed/foliage/distance.hpp>
#include <seedbed/foliage/height.hpp>
#include <seedbed/foliage/light.hpp>
#include <seedbed/foliage/maps.hpp>
#include <seedbed/foliage/mips.hpp>
#include <seedbed/foliage/normals.hpp>
#include <seedbed/foliage/occlusion.hpp>
#include <seedbed/foliage/options.hpp>
#include <seedbed/foliage/preview.hpp>
#include <seedbed/foliage/radius.hpp>
#include <seedbed/foliage/relief.hpp>
//
#include <seedbed/core/restore_macros.hpp>
