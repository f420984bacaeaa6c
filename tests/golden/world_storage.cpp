#include "golden.hpp"

#include <seedbed/random/hash.hpp>
#include <seedbed/world/codec.hpp>

namespace {

void digest_encoded_chunk(golden::Digest& digest, sb::Context& /*ctx*/) {
    sb::world::Chunk chunk({-3, 1'000'000'000'000}, 2);
    std::array<sb::world::Voxel, sb::world::section_volume> voxels;
    std::array<sb::world::Density, sb::world::section_volume> densities{};
    for (const std::size_t kinds : {1U, 2U, 5U, 17U, 100U, 900U}) {
        for (std::size_t i = 0; i < voxels.size(); ++i) {
            const std::uint64_t bits = sb::random::hash(kinds, i / 3);
            voxels[i] = {1, static_cast<std::uint16_t>(bits % kinds)};
            densities[i] = static_cast<sb::world::Density>(i % 256 < 99 ? 0 : bits >> 56U);
        }
        chunk.sections[kinds % 128] = sb::world::Section::pack(voxels, densities);
    }
    const sb::world::ChunkCodec codec(9, {});
    std::vector<std::uint8_t> bytes;
    codec.encode(bytes, chunk).value();
    digest.add_all(bytes);
    digest.add(*codec.decode(bytes, chunk.position) == chunk);
}

const golden::Case world_encoded("world/encoded", 0x91C92CD4C3F66965U, digest_encoded_chunk);

} // namespace
