// Unpacks the densities that a smooth mesh reads: the 17^3 corners of a section's cells, which
// reach into the next sections, and one more layer all round for the normals.
#pragma once

#include <seedbed/core/view.hpp>
#include <seedbed/world/services.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace seedbed::world::detail {

/// The section that holds a voxel from -16 to 31 along each axis.
[[nodiscard]] SEEDBED_INLINE const Section& section_holding(const Neighborhood& around, int x,
                                                            int y, int z) {
    return around.sections[neighbor_index(x >> 4, y >> 4, z >> 4)];
}

[[nodiscard]] SEEDBED_INLINE std::uint16_t type_at(const Neighborhood& around, int x, int y,
                                                   int z) {
    return section_holding(around, x, y, z).voxel(voxel_index({x, y, z})).type;
}

/// Densities from -1 to 17 along each axis.
class Samples {
public:
    static constexpr int side = section_size + 3;
    /// Powers of two, so that an offset holds its coordinates as bits.
    static constexpr int row_pitch = 32;
    static constexpr int slice_pitch = 32 * row_pitch;

    void gather(const Neighborhood& around) {
        for (int dz = -1; dz <= 1; ++dz) {
            for (int dy = -1; dy <= 1; ++dy) {
                copy<-1>(around, dy, dz);
                copy<0>(around, dy, dz);
                copy<1>(around, dy, dz);
            }
        }
        if (around.position.y == 0) {
            close_floor();
        }
    }

    /// With the apron.
    [[nodiscard]] View3<const Density> view() const {
        return {at(-1, -1, -1), {side, side, side}, {row_pitch, slice_pitch}};
    }

    [[nodiscard]] const Density* at(int x, int y, int z) const { return &values_[offset(x, y, z)]; }

private:
    static constexpr std::size_t offset(int x, int y, int z) {
        return to_size(x + 8 + (y + 1) * row_pitch + (z + 1) * slice_pitch);
    }

    static constexpr int first(int step) { return step < 0 ? -1 : step * section_size; }
    static constexpr int count(int step) { return step < 0 ? 1 : step == 0 ? section_size : 2; }

    template <int Dx>
    void copy(const Neighborhood& around, int dy, int dz) {
        const Section& section = around.sections[neighbor_index(Dx, dy, dz)];
        for (int z = first(dz); z < first(dz) + count(dz); ++z) {
            const std::size_t row = voxel_index({0, first(dy), z}) / row_length;
            for (int y = 0; y < count(dy); ++y) {
                std::array<Density, row_length> whole;
                section.unpack_densities(whole.data(), row + to_size(y), 1);
                std::memcpy(&values_[offset(first(Dx), first(dy) + y, z)], &whole[first(Dx) & 15],
                            count(Dx));
            }
        }
    }

    /// No section meshes the cells under the lowest samples, so the surface must stay above them.
    void close_floor() {
        for (int z = -1; z < side - 1; ++z) {
            for (int x = -1; x < side - 1; ++x) {
                Density& lowest = values_[offset(x, 0, z)];
                lowest = *at(x, -1, z) < 0 ? smaller<Density>(lowest, -1) : lowest;
            }
        }
    }

    alignas(64) std::array<Density, to_size(side* slice_pitch)> values_;
};

} // namespace seedbed::world::detail
