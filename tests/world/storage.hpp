// What the storage tests share: a small world of their own, and a folder to keep it in.
#pragma once

#include "support/catch.hpp"

#include <seedbed/io/world_folder.hpp>
#include <seedbed/random.hpp>
#include <seedbed/world/codec.hpp>

#include <array>
#include <filesystem>
#include <map>
#include <random>
#include <string>

namespace storage {

namespace fs = std::filesystem;
namespace io = sb::io;
using namespace sb::world;

inline constexpr std::uint16_t rock = 1;
inline constexpr std::uint16_t dirt = 2;
inline constexpr std::uint16_t grass = 3;
inline constexpr std::uint16_t lava = 4;

inline Layout layout() {
    return {.definitions = {air_definition(),
                            {.name = "rock"},
                            {.name = "dirt", .color = {120, 85, 55, 255}},
                            {.name = "grass", .color = {90, 160, 60, 255}},
                            {.name = "lava", .color = {255, 90, 0, 255}}},
            .layers = 2};
}

inline io::WorldManifest manifest() {
    return {sb::Seed{7}, "terraces 1", *io::parse_json(R"({"steps": [3, 5]})"), layout()};
}

/// Packs what `cell(x, y, z)` gives, which is a voxel and a density.
template <class Cell>
Section section_from(const Cell& cell) {
    std::array<Voxel, section_volume> voxels;
    std::array<Density, section_volume> densities{};
    for (int i = 0; i < 4096; ++i) {
        std::tie(voxels[sb::to_size(i)], densities[sb::to_size(i)]) =
            cell(i % 16, i / 16 % 16, i / 256);
    }
    return Section::pack(voxels, densities);
}

/// Level rock, and in `knolls` sections a knoll of dirt and grass whose height depends on `shape`.
inline Chunk meadow(const ChunkPosition& at, int shape = 0, std::size_t knolls = 1) {
    Chunk chunk(at, 2);
    std::fill_n(chunk.sections.begin(), layer_area, Section({rock, 0}, solid_density));
    std::fill_n(chunk.sections.begin() + layer_area, knolls, section_from([&](int x, int y, int z) {
                    const int above =
                        y - 2 - shape % 9 + sb::larger(std::abs(x - 8), std::abs(z - 8));
                    const std::uint16_t type = above > 0 ? 0 : above == 0 ? grass : dirt;
                    return std::pair(Voxel{type, 0}, above > 0 ? air_density : solid_density);
                }));
    return chunk;
}

/// An edited chunk that can be told from that of any other `number`.
inline Chunk edition(const ChunkPosition& at, std::uint16_t number) {
    Chunk chunk = meadow(at, number, 1 + number % 7U);
    chunk.sections[0].set(0, {lava, number}, solid_density);
    chunk.edited = true;
    return chunk;
}

inline io::Bytes encoded(const ChunkCodec& codec, const Chunk& chunk) {
    io::Bytes bytes;
    codec.encode(bytes, chunk).value();
    return bytes;
}

/// Makes the size and the checksum right again.
inline void reseal(io::Bytes& bytes) {
    const auto size = static_cast<std::uint32_t>(bytes.size());
    std::memcpy(&bytes[12], &size, 4);
    const std::uint32_t crc = sb::crc_of(std::span(bytes).first(size - 4));
    std::memcpy(&bytes[size - 4], &crc, 4);
}

/// A place for a world, which is removed with its content.
struct Yard {
    fs::path path = fs::temp_directory_path() / sb::text("seedbed-world-", std::random_device()());

    Yard() = default;
    Yard(const Yard&) = delete;
    Yard& operator=(const Yard&) = delete;
    ~Yard() { fs::remove_all(path); }

    [[nodiscard]] sb::Result<io::WorldFolder>
    open(const io::WorldManifest& wanted = manifest(),
         io::WorldAccess access = io::WorldAccess::edit) const {
        return io::WorldFolder::open(path, wanted, access);
    }

    /// Every file but the locks, by name.
    [[nodiscard]] std::map<fs::path, io::Bytes> content() const {
        std::map<fs::path, io::Bytes> files;
        for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
            if (const fs::path& file = entry.path(); file.extension() != ".lock") {
                files[file.filename()] = *io::read_file(file, 1U << 24U);
            }
        }
        return files;
    }
};

/// A chunk without sections if there is none.
inline Chunk loaded(io::WorldFolder& folder, const ChunkPosition& at) {
    return folder.load(at)->value_or(Chunk());
}

} // namespace storage
