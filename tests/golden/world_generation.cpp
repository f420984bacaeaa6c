#include "golden.hpp"

#include <seedbed/world/generator.hpp>

#include <array>

namespace {

void digest_landscape(golden::Digest& digest, sb::Context& ctx) {
    namespace world = sb::world;
    const auto generator = world::Generator::create<sb::noise::Perlin>({.layers = 11});
    std::array<world::Voxel, world::section_volume> voxels;
    std::array<world::Density, world::section_volume> densities;
    for (const world::ChunkPosition place : {world::ChunkPosition{0, 0}, {-7'812'500'000, 3}}) {
        const world::Chunk chunk = *generator->make_chunk(place, ctx);
        for (const world::Section& section : chunk.sections) {
            if (section.uniform()) {
                digest.add(section.voxel(0));
                digest.add(section.density(0));
            } else {
                section.unpack_voxels(voxels.data());
                section.unpack_densities(densities.data());
                digest.add(voxels);
                digest.add(densities);
            }
        }
    }
}

const golden::Case world_landscape("world/landscape", 0x72C700140F88A262U, digest_landscape);

} // namespace
