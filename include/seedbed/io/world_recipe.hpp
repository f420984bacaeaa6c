// The folder of a world that world::Generator makes from a recipe. See docs/world-storage.md.
#pragma once

#include <seedbed/core/result.hpp>
#include <seedbed/io/world_folder.hpp>

#include <filesystem>

namespace seedbed::io {

/// That of a generator that is made from nothing but this recipe.
[[nodiscard]] WorldManifest manifest_of(const world::Recipe& recipe);

/// It must be a world::Generator, and any fields that the program gave it must have a name.
Result<WorldManifest> manifest_of(const world::ChunkGenerator& generator);

/// Whether some version of world::Generator made the world, from nothing but its recipe.
[[nodiscard]] bool has_recipe(const WorldManifest& manifest);

/// Fails unless this version did.
Result<world::Recipe> recipe_of(const WorldManifest& manifest);

/// WorldFolder::open with the generator's manifest. It also takes a world from before a field was
/// added to recipes, if the generator's recipe has that field's default.
Result<WorldFolder> open_world(const std::filesystem::path& folder,
                               const world::ChunkGenerator& generator,
                               WorldAccess access = WorldAccess::edit);

} // namespace seedbed::io
