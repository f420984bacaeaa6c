// The addresses of voxels, sections and chunks. Each has a type of its own, so that one cannot be
// passed for another. Voxel (x, y, z) is the unit cube from that corner, sampled at its centre.
#pragma once

#include <seedbed/core/scalar.hpp>
#include <seedbed/core/text.hpp>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>

namespace seedbed::world {

/// Voxels along each edge of a section.
inline constexpr int section_size = 16;
inline constexpr std::size_t section_volume = 4096;
/// Sections across a chunk, along x and along z.
inline constexpr int chunk_sections = 8;
/// Voxels across a chunk.
inline constexpr int chunk_size = chunk_sections * section_size;
/// Sections in one layer of a chunk.
inline constexpr std::size_t layer_area = 64;
/// The most layers of sections in a chunk: 65,536 voxels, upward from y = 0.
inline constexpr int max_layers = 4096;
/// The farthest that a voxel may be from zero. It leaves room for differences in 64 bits.
inline constexpr std::int64_t max_coordinate = std::int64_t{1} << 61;

struct VoxelPosition {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t z = 0;

    auto operator<=>(const VoxelPosition&) const = default; // NOLINT(modernize-use-nullptr)
};

/// Counted in sections.
struct SectionPosition {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t z = 0;

    auto operator<=>(const SectionPosition&) const = default; // NOLINT(modernize-use-nullptr)
};

/// Counted in chunks.
struct ChunkPosition {
    std::int64_t x = 0;
    std::int64_t z = 0;

    auto operator<=>(const ChunkPosition&) const = default; // NOLINT(modernize-use-nullptr)
};

/// Both corners are inside the box.
struct VoxelBox {
    VoxelPosition lo{};
    VoxelPosition hi{};

    [[nodiscard]] constexpr bool contains(const VoxelPosition& at) const {
        return at.x >= lo.x && at.x <= hi.x && at.y >= lo.y && at.y <= hi.y && at.z >= lo.z &&
               at.z <= hi.z;
    }

    bool operator==(const VoxelBox&) const = default;
};

// Shifts and masks round toward minus infinity: voxel -1 is the last one of section -1.

[[nodiscard]] constexpr SectionPosition section_of(const VoxelPosition& at) {
    return {at.x >> 4, at.y >> 4, at.z >> 4};
}

[[nodiscard]] constexpr ChunkPosition chunk_of(const SectionPosition& at) {
    return {at.x >> 3, at.z >> 3};
}

[[nodiscard]] constexpr ChunkPosition chunk_of(const VoxelPosition& at) {
    return chunk_of(section_of(at));
}

/// The lowest corner.
[[nodiscard]] constexpr VoxelPosition origin_of(const SectionPosition& at) {
    return {at.x * section_size, at.y * section_size, at.z * section_size};
}

[[nodiscard]] constexpr VoxelPosition origin_of(const ChunkPosition& at) {
    return {at.x * chunk_size, 0, at.z * chunk_size};
}

/// A voxel's place in its section: x fastest, then y, then z, as in a Grid3.
[[nodiscard]] constexpr std::size_t voxel_index(const VoxelPosition& at) {
    return to_size((at.x & 15) | (at.y & 15) << 4 | (at.z & 15) << 8);
}

/// A section's place in its chunk: x fastest, then z, then y, so that new layers go at the end.
[[nodiscard]] constexpr std::size_t section_index(const SectionPosition& at) {
    return to_size((at.x & 7) | (at.z & 7) << 3 | at.y << 6);
}

/// The inverse of section_index.
[[nodiscard]] constexpr SectionPosition section_at(const ChunkPosition& chunk, std::size_t index) {
    const auto i = static_cast<std::int64_t>(index);
    return {chunk.x * chunk_sections + (i & 7), i >> 6, chunk.z * chunk_sections + (i >> 3 & 7)};
}

/// "voxel (1, 2, -3)", for messages.
[[nodiscard]] inline std::string name_of(const VoxelPosition& at) {
    return text("voxel (", at.x, ", ", at.y, ", ", at.z, ")");
}

[[nodiscard]] inline std::string name_of(const SectionPosition& at) {
    return text("section (", at.x, ", ", at.y, ", ", at.z, ")");
}

[[nodiscard]] inline std::string name_of(const ChunkPosition& at) {
    return text("chunk (", at.x, ", ", at.z, ")");
}

} // namespace seedbed::world
