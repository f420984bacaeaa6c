// The folder of a world that world::Generator makes from a recipe. See docs/world-storage.md.
#pragma once

#include <seedbed/core/result.hpp>
#include <seedbed/io/world_folder.hpp>

#include <filesystem>

namespace seedbed::world {
struct Recipe;
} // namespace seedbed::world

namespace seedbed::io {

/// A host that gives the generator fields of its own adds their version to `generator`.
[[nodiscard]] WorldManifest manifest_of(const world::Recipe& recipe);

/// Whether some version of world::Generator made the world, from nothing but its recipe.
[[nodiscard]] bool has_recipe(const WorldManifest& manifest);

/// Fails unless this version did.
Result<world::Recipe> recipe_of(const WorldManifest& manifest);

/// WorldFolder::open, which also takes a world from before a field was added to recipes, if
/// `recipe` has that field's default.
Result<WorldFolder> open_world(const std::filesystem::path& folder, const world::Recipe& recipe,
                               WorldAccess access = WorldAccess::edit);

} // namespace seedbed::io
