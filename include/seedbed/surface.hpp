// Triangle meshes from sampled fields, by marching cubes. See docs/surface.md.
#pragma once

#include <seedbed/core/hide_macros.hpp>
//
#include <seedbed/core/grid.hpp>
#include <seedbed/surface/chosen_edges.hpp>
#include <seedbed/surface/marching_cubes.hpp>
#include <seedbed/surface/options.hpp>
#include <seedbed/surface/sink.hpp>
#include <seedbed/surface/tables.hpp>
//
#include <seedbed/core/restore_macros.hpp>
