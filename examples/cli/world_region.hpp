// A rectangle of chunks in memory, and the forms that seedbed world exports it in.
#pragma once

#include "workers.hpp"
#include "world_range.hpp"

#include <seedbed/io/file.hpp>

#include <vector>

namespace cli {

struct Region {
    ChunkRange range{};
    world::Layout layout{};
    /// In the range's order. Their heights may differ.
    std::vector<world::Chunk> chunks{};

    [[nodiscard]] int layers() const {
        int most = 0;
        for (const world::Chunk& chunk : chunks) {
            most = sb::larger(most, chunk.layers());
        }
        return most;
    }

    /// Counted from the region's corner. Around the region there is air.
    [[nodiscard]] const world::Section& section(const world::SectionPosition& at) const {
        static const world::Section air;
        const world::ChunkPosition place = chunk_of(at);
        if (place.x < 0 || place.x >= range.width() || place.z < 0 || place.z >= range.depth()) {
            return air;
        }
        const world::Chunk& chunk = chunks[sb::to_size(place.x + place.z * range.width())];
        return at.y >= 0 && at.y < chunk.layers() ? chunk.section(at) : air;
    }
};

/// One unit for each voxel, from the region's corner. Its sides and its bottom are closed.
sb::Result<sb::Model> model_of(const Region& region, bool smooth, int level, Workers& workers);

sb::Result<sb::io::Bytes> vox_of(const Region& region);

} // namespace cli
