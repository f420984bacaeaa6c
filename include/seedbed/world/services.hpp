// What a World asks of others: to generate chunks, to keep them, and to mesh sections. Jobs call
// all three from the host's threads, several at a time, each with a Context of its own.
#pragma once

#include <seedbed/core/context.hpp>
#include <seedbed/core/mesh.hpp>
#include <seedbed/core/result.hpp>
#include <seedbed/world/chunk.hpp>
#include <seedbed/world/layout.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace seedbed::world {

struct Recipe;

/// What decides a generator's voxels, for a store to record. It lasts as long as the generator.
struct Provenance {
    /// Null unless the voxels are those of world::Generator.
    const Recipe* recipe = nullptr;
    /// Whether they also depend on fields that the program supplied, and what it calls those.
    bool own_fields = false;
    std::string_view fields_name{};
};

class ChunkGenerator {
public:
    virtual ~ChunkGenerator() = default;

    /// The types that it makes, whether it makes densities, and the height that a World starts at.
    [[nodiscard]] virtual const Layout& layout() const = 0;

    /// The name of the type that lies below y = 0, unless Options::floor names another.
    [[nodiscard]] virtual std::string_view ground() const { return "rock"; }

    [[nodiscard]] virtual Provenance provenance() const { return {}; }

    /// Fills the layers of `chunk` from `first_layer` to its top, which arrive as air and may lie
    /// above the layout's height, and leaves the rest alone. A section depends on its position
    /// only: not on `first_layer`, the chunk's height, or what the lower layers hold.
    virtual Result<> generate(Chunk& chunk, int first_layer, Context& ctx) const = 0;
};

/// A World never makes two calls for the same chunk at once.
class ChunkStore {
public:
    virtual ~ChunkStore() = default;

    /// Refuses a generator whose chunks do not belong with those that it keeps.
    virtual Result<> accept(const ChunkGenerator& /*generator*/) const { return {}; }

    /// The height that it has recorded, if any. A World starts no lower, so that no edit is hidden.
    [[nodiscard]] virtual int layers() const { return 0; }

    /// The chunk at the height that it was saved with, or nothing if it never was saved. One that
    /// exists and cannot be read is an error, never nothing.
    virtual Result<std::optional<Chunk>> load(const ChunkPosition& position, Context& ctx) = 0;

    /// After success the chunk survives a crash. After failure the old one or the new one is there.
    virtual Result<> save(const Chunk& chunk, Context& ctx) = 0;
};

/// The coarsest level of detail. A cell of level n is 2^n voxels wide.
inline constexpr int max_level = 3;

/// The place, among 27, of the section that is -1, 0 or 1 away along each axis.
[[nodiscard]] constexpr std::size_t neighbor_index(int dx, int dy, int dz) {
    return to_size((dx + 1) + 3 * (dy + 1) + 9 * (dz + 1));
}

/// The levels of detail of a section and its neighbours, by neighbor_index. A World gives each
/// chunk one level, and keeps those of chunks that touch within one of each other.
using Levels = std::array<std::uint8_t, 27>;

/// A snapshot of a section and the 26 around it. A World puts air above its top and solid ground
/// below its floor.
struct Neighborhood {
    SectionPosition position{};
    /// By neighbor_index.
    std::array<Section, 27> sections{};
    Levels levels{};

    [[nodiscard]] const Section& center() const { return sections[neighbor_index(0, 0, 0)]; }
    [[nodiscard]] int level() const { return levels[neighbor_index(0, 0, 0)]; }
};

/// Positions are in voxels from the section's lowest corner, so they are precise anywhere. A
/// density is sampled at its voxel's centre: that of local voxel (0, 0, 0) at (0.5, 0.5, 0.5).
struct SectionMesh {
    Mesh mesh{};
    /// The type of voxel at each vertex.
    std::vector<std::uint16_t> materials{};
    /// At each vertex of a blocky mesh, from 0 in the open to 3 in a corner. Otherwise empty.
    std::vector<std::uint8_t> occlusion{};
    /// How many triangles, at the end of the mesh, need blending.
    std::size_t translucent_triangles = 0;

    [[nodiscard]] bool empty() const { return mesh.indices.empty(); }

    bool operator==(const SectionMesh&) const = default;
};

class SectionMesher {
public:
    virtual ~SectionMesher() = default;

    /// Refuses a generator whose voxels it would draw as something else.
    virtual Result<> accept(const ChunkGenerator& /*generator*/) const { return {}; }

    /// The voxels that a mesh depends on, counted from the section's corner and within -16 to 31.
    /// An edit remeshes the sections whose boxes hold a voxel that it changed.
    [[nodiscard]] virtual VoxelBox reads(const Levels& levels) const = 0;

    /// Whether a change of Voxel::state alone, such as damage, can change a mesh.
    [[nodiscard]] virtual bool reads_state() const { return false; }

    /// Replaces `out`. Most sections have no surface, and should return quickly.
    virtual Result<> mesh(SectionMesh& out, const Neighborhood& around, Context& ctx) const = 0;
};

} // namespace seedbed::world
