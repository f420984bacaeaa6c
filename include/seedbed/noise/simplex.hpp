// Simplex and SmoothSimplex: gradient noise from round kernels, which favours no direction.
#pragma once

#include <seedbed/noise/simplex_kernel.hpp>
#include <seedbed/noise/source.hpp>

namespace seedbed::noise {

/// Values within [-1, 1], in 2 to 4 dimensions. It is livelier than Perlin at the same frequency.
using Simplex = Source<detail::SimplexKernel<false>>;

/// The same lattice with wider kernels: rounder and more even, for more time.
using SmoothSimplex = Source<detail::SimplexKernel<true>>;

} // namespace seedbed::noise
