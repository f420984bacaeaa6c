// Sections, chunks, coordinates and the table of types, against plain arrays.
#include "support/allocations.hpp"
#include "support/catch.hpp"

#include <seedbed/random/rng.hpp>
#include <seedbed/random/uniform.hpp>
#include <seedbed/world/services.hpp>

#include <vector>

namespace section_test {
namespace {

using namespace sb::world;

struct Plain {
    std::array<Voxel, section_volume> voxels{};
    std::array<Density, section_volume> densities{};
};

Voxel kind(std::uint32_t number) {
    return {static_cast<std::uint16_t>(number % 7), static_cast<std::uint16_t>(number / 7)};
}

/// Runs of random length, so that some rows are level and some are not.
Plain random_plain(sb::random::Rng& rng, std::uint32_t kinds, std::uint32_t densities) {
    Plain plain;
    for (std::size_t i = 0; i < section_volume;) {
        const Voxel voxel = kind(sb::random::below(rng, kinds));
        const auto density =
            static_cast<Density>(127 - static_cast<int>(sb::random::below(rng, densities)));
        const std::size_t run =
            sb::random::below(rng, 100U) == 0 ? 60 : 1 + sb::random::below(rng, 3U);
        for (const std::size_t end = sb::smaller(i + run, section_volume); i < end; ++i) {
            plain.voxels[i] = voxel;
            plain.densities[i] = density;
        }
    }
    return plain;
}

bool holds(const Section& section, const Plain& plain) {
    Plain out;
    section.unpack_voxels(out.voxels.data(), 0, 100);
    section.unpack_voxels(&out.voxels[1600], 100, 156);
    section.unpack_densities(out.densities.data(), 0, 100);
    section.unpack_densities(&out.densities[1600], 100, 156);
    bool same = out.voxels == plain.voxels && out.densities == plain.densities;
    for (std::size_t i = 0; i < section_volume; ++i) {
        same =
            same && section.voxel(i) == plain.voxels[i] && section.density(i) == plain.densities[i];
    }
    return same;
}

TEST_CASE("negative coordinates round down") {
    for (const auto& [x, section, local] :
         {std::array{-1, -1, 15}, {-16, -1, 0}, {-17, -2, 15}, {0, 0, 0}, {16, 1, 0}}) {
        CHECK(section_of({x, x, x}) == SectionPosition{section, section, section});
        CHECK(voxel_index({x, x, x}) == sb::to_size(local * (1 + 16 + 256)));
    }
    CHECK(chunk_of(VoxelPosition{-1, 0, -129}) == ChunkPosition{-1, -2});
    const SectionPosition remote = section_of({-max_coordinate + 17, 40, max_coordinate - 1});
    CHECK(section_at(chunk_of(remote), section_index(remote)) == remote);
    CHECK(origin_of(remote) == VoxelPosition{-max_coordinate + 16, 32, max_coordinate - 16});
}

TEST_CASE("a section gives back what was packed and set, and its copies do not change") {
    sb::random::Rng rng(sb::Seed{1});
    for (const std::uint32_t kinds : {1U, 2U, 3U, 4U, 5U, 16U, 17U, 256U, 257U, 3000U}) {
        for (const std::uint32_t densities : {1U, 2U, 255U}) {
            CAPTURE(kinds, densities);
            const Plain before = random_plain(rng, kinds, densities);
            Section section = Section::pack(before.voxels, before.densities);
            CHECK(section.uniform() == (kinds == 1 && densities == 1));
            const Section snapshot = section;
            Plain plain = before;
            for (int edit = 0; edit < 200; ++edit) {
                const std::size_t at = sb::random::below(rng, 4096U);
                plain.voxels[at] = kind(sb::random::below(rng, kinds + (edit > 150 ? 2 : 0)));
                plain.densities[at] = edit % 3 == 0 ? Density{-5} : plain.densities[at];
                section.set(at, plain.voxels[at], plain.densities[at]);
            }
            CHECK(holds(section, plain));
            CHECK(holds(snapshot, before));
            CHECK(section == Section::pack(plain.voxels, plain.densities));
            CHECK(section != snapshot);
        }
    }
}

TEST_CASE("packing from indices drops the entries that are not used") {
    sb::random::Rng rng(sb::Seed{2});
    std::vector<Voxel> palette;
    for (std::uint32_t i = 0; i < 256; ++i) {
        palette.push_back(kind(i));
    }
    for (const std::uint32_t kinds : {1U, 2U, 4U, 9U, 80U}) {
        Plain plain = random_plain(rng, kinds, 9);
        std::array<std::uint8_t, section_volume> indices{};
        for (std::size_t i = 0; i < section_volume; ++i) {
            indices[i] = static_cast<std::uint8_t>(
                255 - 3 * (plain.voxels[i].type + 7 * plain.voxels[i].state));
            plain.voxels[i] = palette[indices[i]];
        }
        const Section section = Section::pack(palette, indices, plain.densities);
        CHECK(section.palette().size() == kinds);
        CHECK(holds(section, plain));
    }
}

TEST_CASE("uniform sections cost 16 bytes, and a raised chunk keeps what it had") {
    STATIC_REQUIRE(sizeof(Voxel) == 4);
    STATIC_REQUIRE(sizeof(Section) <= 16);
    const Plain plain;
    const support::AllocationMeter meter;
    const Section packed = Section::pack(plain.voxels, plain.densities);
    const std::size_t allocations = meter.count();
    CHECK(allocations == 0);
    CHECK(packed == Section(Voxel{}, 0));

    Chunk chunk({-1, 2}, 2);
    chunk.section({-1, 1, 16}).set(voxel_index({-3, 20, 256}), {4, 5}, -6);
    chunk.raise(5);
    CHECK(chunk.layers() == 5);
    CHECK(chunk.voxel({-3, 20, 256}) == Voxel{4, 5});
    CHECK(chunk.density({125, 20, 0}) == -6);
    CHECK(chunk.memory_bytes() < 5 * 64 * 16 + 1000);
}

TEST_CASE("a layout finds types and properties by name, and refuses a bad table") {
    Layout layout;
    layout.definitions.push_back({.name = "ice", .properties = {{"friction", 0.1}}});
    REQUIRE_OK(sb::validate(layout));
    CHECK(*layout.type_of("ice") == 2);
    CHECK(layout.definitions[2].property("friction")->number == 0.1);
    CHECK(layout.definitions[2].property("taste") == nullptr);
    CHECK_ERROR("unknown voxel type \"lava\"", layout.type_of("lava"));
    layout.definitions.push_back({.name = "ice"});
    CHECK_ERROR("definitions[3].name \"ice\" is also", sb::validate(layout));
    layout.definitions[3].hit_points = 70'000;
    CHECK_ERROR("definitions[3].hit_points must be", sb::validate(layout));
    CHECK_ERROR("must start with air", sb::validate(Layout{.definitions = {{.name = "rock"}}}));
}

} // namespace
} // namespace section_test
