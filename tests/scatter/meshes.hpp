// Meshes whose coordinates are exact, for the tests, the golden hashes and the benchmark.
#pragma once

#include <seedbed/core/mesh.hpp>

#include <cstdint>

namespace meshes {

/// A square of `cells` units to a side, facing up, whose heights go from 0 to 4 times `relief`.
inline seedbed::Mesh field(std::uint32_t cells, float relief) {
    seedbed::Mesh mesh;
    for (std::uint32_t z = 0; z <= cells; ++z) {
        for (std::uint32_t x = 0; x <= cells; ++x) {
            mesh.positions.emplace_back(x, static_cast<float>((x * x + 3 * z) % 5) * relief, z);
            if (x < cells && z < cells) {
                const std::uint32_t at = z * (cells + 1) + x;
                const std::uint32_t below = at + cells + 1;
                for (const std::uint32_t corner : {at, below, at + 1, at + 1, below, below + 1}) {
                    mesh.indices.push_back(corner);
                }
            }
        }
    }
    return mesh;
}

} // namespace meshes
