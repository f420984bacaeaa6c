// A voxel world on disk: a manifest, and one file for each chunk. See docs/world-storage.md.
#pragma once

#include <seedbed/core/result.hpp>
#include <seedbed/io/json.hpp>
#include <seedbed/random/seed.hpp>
#include <seedbed/world/services.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace seedbed::io {

/// What decides a world's voxels. Only the layout may change once the world exists.
struct WorldManifest {
    Seed seed{};
    /// The generator's name and version. Change it when a seed and recipe give other voxels.
    std::string generator{};
    /// The generator's other settings, in any form.
    Json recipe = Json::object();
    /// Its height may rise, and definitions may be added, reordered or removed while unused.
    /// Nothing may change between solid and not, or between smooth and not.
    world::Layout layout{};
};

/// Nothing for a folder that is absent or holds no world. Chunks without a manifest are an error.
Result<std::optional<WorldManifest>> read_world_manifest(const std::filesystem::path& folder);

enum class WorldAccess {
    read, ///< Writes nothing at all.
    bake, ///< Only adds chunks that are absent. Any number may do so at once, beside an editor.
    edit, ///< Also replaces chunks. One program at a time may.
};

struct WorldFiles {
    /// Sorted.
    std::vector<world::ChunkPosition> chunks{};
    /// Files that end in ".chunk" and are not named as chunks are, sorted. Nothing loads them.
    std::vector<std::filesystem::path> misnamed{};
};

/// It goes by their names, and needs no manifest.
Result<WorldFiles> list_world_files(const std::filesystem::path& folder);

/// "x-1_z2.chunk".
[[nodiscard]] inline std::string chunk_file_name(const world::ChunkPosition& position) {
    return text("x", position.x, "_z", position.z, ".chunk");
}

/// Any number of threads may use it at once, for different chunks.
class WorldFolder final : public world::ChunkStore {
public:
    /// Creates the world, or makes sure that the one there is this one and records its new layout.
    static Result<WorldFolder> open(const std::filesystem::path& folder,
                                    const WorldManifest& manifest,
                                    WorldAccess access = WorldAccess::edit);

    /// Opens whichever world is there, for reading, with the layout that it has recorded.
    static Result<WorldFolder> open(const std::filesystem::path& folder);

    WorldFolder(WorldFolder&& other) noexcept;
    WorldFolder& operator=(WorldFolder&& other) noexcept;
    ~WorldFolder() override;

    /// As it was opened. Its layout is the one that loaded and saved voxels refer to.
    [[nodiscard]] const WorldManifest& manifest() const;
    [[nodiscard]] std::filesystem::path path_of(const world::ChunkPosition& position) const;

    /// The types must be the same. If the manifest names world::Generator, so must the provenance.
    Result<> accept(const world::ChunkGenerator& generator) const override;

    /// Before a higher chunk is written, the manifest on disk is raised to its height.
    [[nodiscard]] int layers() const override;

    Result<std::optional<world::Chunk>> load(const world::ChunkPosition& position,
                                             Context& ctx = Context().self()) override;

    /// It refuses to replace a damaged, newer or mismatched file, or an edited chunk with one that
    /// is not.
    Result<> save(const world::Chunk& chunk, Context& ctx = Context().self()) override;

    /// Saves a chunk only if it has no file, even one that appears meanwhile. Says whether it did.
    /// Until `flush`, a power cut may leave the chunk absent again.
    Result<bool> add(const world::Chunk& chunk);
    Result<> flush();

private:
    struct State;
    WorldFolder(const std::filesystem::path& folder, const WorldManifest& manifest,
                WorldAccess access);

    std::unique_ptr<State> state_;
};

} // namespace seedbed::io
