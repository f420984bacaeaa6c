// Evenly spread points for endless worlds and on meshes. See docs/scatter.md.
#pragma once

#include <seedbed/core/hide_macros.hpp>
//
#include <seedbed/scatter/jitter.hpp>
#include <seedbed/scatter/poisson.hpp>
#include <seedbed/scatter/sequence.hpp>
#include <seedbed/scatter/surface.hpp>
//
#include <seedbed/core/restore_macros.hpp>
