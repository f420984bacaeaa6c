// The types that every module shares. See docs/core.md.
#pragma once

#include <seedbed/core/hide_macros.hpp>
//
#include <seedbed/core/bounds.hpp>
#include <seedbed/core/color.hpp>
#include <seedbed/core/compass.hpp>
#include <seedbed/core/config.hpp>
#include <seedbed/core/context.hpp>
#include <seedbed/core/crc.hpp>
#include <seedbed/core/fields.hpp>
#include <seedbed/core/fit.hpp>
#include <seedbed/core/flood.hpp>
#include <seedbed/core/grid.hpp>
#include <seedbed/core/instances.hpp>
#include <seedbed/core/math.hpp>
#include <seedbed/core/matrix.hpp>
#include <seedbed/core/merge.hpp>
#include <seedbed/core/mesh.hpp>
#include <seedbed/core/model.hpp>
#include <seedbed/core/names.hpp>
#include <seedbed/core/parallel.hpp>
#include <seedbed/core/polygon.hpp>
#include <seedbed/core/result.hpp>
#include <seedbed/core/scalar.hpp>
#include <seedbed/core/scratch.hpp>
#include <seedbed/core/shelves.hpp>
#include <seedbed/core/strided.hpp>
#include <seedbed/core/tangents.hpp>
#include <seedbed/core/text.hpp>
#include <seedbed/core/tiling.hpp>
#include <seedbed/core/vector.hpp>
#include <seedbed/core/view.hpp>
//
#include <seedbed/core/restore_macros.hpp>
