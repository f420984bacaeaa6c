// Divides a world's recipe between the members of its manifest, and puts it together again.
#pragma once

#include <seedbed/io/recipe.hpp>
#include <seedbed/io/world_recipe.hpp>
#include <seedbed/world/generation/recipe.hpp>

#include <string>
#include <string_view>

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
namespace seedbed::io {
namespace detail {

inline constexpr std::string_view generator_name = "seedbed ";

inline std::string this_generator() {
    return text(generator_name, world::output_version);
}

} // namespace detail

WorldManifest manifest_of(const world::Recipe& recipe) {
    WorldManifest manifest{recipe.seed, detail::this_generator(), json_of(recipe), recipe.layout()};
    std::erase_if(manifest.recipe.items, [](const Json& item) {
        return item.key == "seed" || !field_named<world::Layout>(item.key).name.empty();
    });
    return manifest;
}

bool has_recipe(const WorldManifest& manifest) {
    return manifest.generator.starts_with(detail::generator_name) &&
           manifest.generator.find_first_not_of("0123456789", detail::generator_name.size()) ==
               std::string::npos;
}

Result<world::Recipe> recipe_of(const WorldManifest& manifest) {
    if (manifest.generator != detail::this_generator()) {
        return invalid_input("this world's generator is \"", manifest.generator, "\", not \"",
                             detail::this_generator(), "\"");
    }
    world::Recipe recipe;
    recipe.seed = manifest.seed;
    recipe.layers = manifest.layout.layers;
    recipe.smooth = manifest.layout.smooth;
    recipe.definitions = manifest.layout.definitions;
    SEEDBED_TRY(apply_recipe(recipe, manifest.recipe));
    return recipe;
}

Result<WorldFolder> open_world(const std::filesystem::path& folder, const world::Recipe& recipe,
                               WorldAccess access) {
    SEEDBED_TRY(validate(recipe));
    WorldManifest wanted = manifest_of(recipe);
    const Result<std::optional<WorldManifest>> found = read_world_manifest(folder);
    SEEDBED_TRY(found);
    if (const std::optional<WorldManifest>& saved = *found) {
        const Result<world::Recipe> today = recipe_of(*saved);
        if (today && json_line(manifest_of(*today).recipe) == json_line(wanted.recipe)) {
            wanted.recipe = saved->recipe;
        }
    }
    return WorldFolder::open(folder, wanted, access);
}

} // namespace seedbed::io
// NOLINTEND(misc-definitions-in-headers)
