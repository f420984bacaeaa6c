// Cellular: distances to scattered feature points, for stones, cracks, scales and regions.
#pragma once

#include <seedbed/noise/cellular_kernel.hpp>
#include <seedbed/noise/cellular_options.hpp>
#include <seedbed/noise/source.hpp>

namespace seedbed::noise {

/// Values within [-1, 1], in 2 to 4 dimensions. Each lattice cell holds one feature point.
using Cellular = Source<detail::CellularKernel>;

} // namespace seedbed::noise
