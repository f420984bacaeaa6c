// What one cell of the world holds: a voxel, and in a smooth world a density.
#pragma once

#include <cstdint>

namespace seedbed::world {

struct Voxel {
    /// An index into Layout::definitions. 0 is air.
    std::uint16_t type = 0;
    /// The damage taken, for a type with hit points. Otherwise it is the host's to use.
    std::uint16_t state = 0;

    bool operator==(const Voxel&) const = default;
};

/// About the distance from a voxel's centre to the surface, saturated four voxels away. In a smooth
/// world it is negative exactly where the voxel is solid. Other worlds keep it at `air_density`.
using Density = std::int8_t;

/// Steps of density in one voxel of distance.
inline constexpr int density_per_voxel = 32;
inline constexpr Density air_density = 127;
inline constexpr Density solid_density = -127;

} // namespace seedbed::world
