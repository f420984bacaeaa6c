// Perlin: one octave of gradient noise, and a source from which fractals are made.
#pragma once

#include <seedbed/noise/corners.hpp>
#include <seedbed/noise/lattice_kernel.hpp>
#include <seedbed/noise/source.hpp>

namespace seedbed::noise {

/// Smooth values within [-1, 1], in 1 to 7 dimensions. A lattice cell holds about one bump.
using Perlin = Source<detail::LatticeKernel<detail::PerlinCorners>>;

} // namespace seedbed::noise
