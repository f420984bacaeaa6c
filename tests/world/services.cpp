// A generator, a folder and a mesher must agree on what the world is, also when it is reopened.
#include "storage.hpp"

#include <seedbed/io/world_recipe.hpp>
#include <seedbed/world/generator.hpp>
#include <seedbed/world/mesher.hpp>
#include <seedbed/world/world.hpp>

namespace storage {
namespace {

/// It claims a recipe, and makes only air.
struct Claimant : ChunkGenerator {
    Recipe recipe;
    Layout kinds = recipe.layout();
    Provenance claim{&recipe};

    explicit Claimant(Recipe claimed) : recipe(std::move(claimed)) {}

    [[nodiscard]] const Layout& layout() const override { return kinds; }
    [[nodiscard]] Provenance provenance() const override { return claim; }

    sb::Result<> generate(Chunk& /*chunk*/, int /*first*/, sb::Context& /*ctx*/) const override {
        return {};
    }
};

std::shared_ptr<ChunkStore> shared(sb::Result<io::WorldFolder> folder) {
    return std::make_shared<io::WorldFolder>(std::move(*folder));
}

TEST_CASE("a world gives its recipe back, and opens when recipes have gained a field") {
    const Yard site;
    Recipe recipe{.seed = sb::Seed{"moss"}, .layers = 3};
    io::WorldManifest older = io::manifest_of(recipe);
    std::erase_if(older.recipe.items, [](const io::Json& item) { return item.key == "sea_level"; });
    REQUIRE_OK(site.open(older));
    const Recipe saved = *io::recipe_of(io::open_world(site.path, Claimant(recipe))->manifest());
    CHECK((saved.seed == recipe.seed && saved.layout() == recipe.layout()));
    REQUIRE_OK(io::WorldFolder::open(site.path)->accept(Claimant(recipe)));
    ++recipe.sea_level;
    CHECK_ERROR("this world's recipe has", io::open_world(site.path, Claimant(recipe)));
    CHECK_ERROR("this world's recipe", io::WorldFolder::open(site.path)->accept(Claimant(recipe)));
    older.generator += "0";
    CHECK(io::has_recipe(older));
    CHECK_ERROR("this world's generator is", io::recipe_of(older));
    CHECK_FALSE(io::has_recipe(manifest()));
}

TEST_CASE("edits in a raised world are there when it is reopened") {
    const Yard site;
    const auto low = std::make_shared<Claimant>(Recipe{.layers = 2});
    const auto settled = [](const Services& services) {
        World world = *World::create(services);
        REQUIRE_OK(world.settle(std::array{Viewer{{}, 0}}));
        return world;
    };
    {
        const Services services{low, shared(io::open_world(site.path, *low))};
        World world = settled(services);
        REQUIRE_OK(world.raise(6));
        REQUIRE_OK(world.settle(std::array{Viewer{{}, 0}}));
        REQUIRE_OK(world.set({1, 70, 1}, {1}));
        REQUIRE_OK(world.save_all());
        CHECK(settled(services).get({1, 70, 1}) == Voxel{1});
    }
    CHECK(settled({low, shared(io::WorldFolder::open(site.path))}).get({1, 70, 1}) == Voxel{1});
    CHECK_ERROR("height is 6 layers", io::open_world(site.path, *low));
    const auto own =
        std::make_shared<Claimant>(*io::recipe_of(io::WorldFolder::open(site.path)->manifest()));
    CHECK(settled({own, shared(io::open_world(site.path, *own))}).get({1, 70, 1}) == Voxel{1});
}

TEST_CASE("a world refuses a store or a mesher with other types than the generator's") {
    const Yard site;
    const auto generator = std::make_shared<Claimant>(Recipe());
    const Services stored{generator, shared(site.open())};
    const Services drawn{generator, nullptr, std::make_shared<Mesher>(layout())};
    const auto refuses = [&](const char* message, void (*change)(Layout&)) {
        generator->kinds = layout();
        REQUIRE_OK(World::create({generator, stored.store, drawn.mesher}));
        change(generator->kinds);
        CHECK_ERROR(sb::text("the store: ", message), World::create(stored));
        CHECK_ERROR(sb::text("the mesher: ", message), World::create(drawn));
    };
    refuses(R"(its type 2 is "dirt", and the generator's is "lava")",
            [](Layout& kinds) { std::swap(kinds.definitions[dirt], kinds.definitions[lava]); });
    refuses("it has 5 definitions", [](Layout& kinds) { kinds.definitions.pop_back(); });
    refuses("its layout is smooth", [](Layout& kinds) { kinds.smooth = false; });
    refuses(R"(its "lava" is solid)", [](Layout& kinds) { kinds.definitions[lava].solid = false; });
}

TEST_CASE("the floor is the recipe's ground, wherever that is defined") {
    Recipe recipe{.ground = "dirt"};
    recipe.definitions.insert(recipe.definitions.begin() + 1, Definition{.name = "lava"});
    const World world = *World::create(
        {std::make_shared<Generator>(*Generator::create<sb::noise::Perlin>(recipe))});
    CHECK(world.get({0, -1, 0}) == Voxel{*world.layout().type_of("dirt")});
}

TEST_CASE("a generator with fields of its own is never taken for its recipe's") {
    const Yard site;
    const Recipe recipe;
    const sb::noise::Field level = sb::noise::coordinates<3>()[1] - 20;
    const auto generator = std::make_shared<Generator>(*Generator::create(recipe, level));
    CHECK_ERROR("name_fields", io::open_world(site.path, *generator));
    const std::array customs = {sb::noise::NamedField{"level", level}};
    CHECK_ERROR("name_fields",
                io::open_world(site.path, *Generator::create<sb::noise::Perlin>(recipe, customs)));
    CHECK_FALSE(fs::exists(site.path));

    generator->name_fields("level 1");
    REQUIRE_OK(World::create({generator, shared(io::open_world(site.path, *generator))}));
    CHECK_FALSE(io::has_recipe(io::WorldFolder::open(site.path)->manifest()));
    CHECK_ERROR("with level 1", io::open_world(site.path, Claimant(recipe)));
    generator->name_fields("level 2");
    CHECK_ERROR("with level 2", io::open_world(site.path, *generator));

    const Yard baked;
    const auto store = shared(baked.open(io::manifest_of(recipe)));
    CHECK_ERROR("the store: this world's generator is", World::create({generator, store}));
    Claimant stranger(recipe);
    stranger.claim = {};
    CHECK_ERROR("not made from a recipe", store->accept(stranger));
}

} // namespace
} // namespace storage
