#include "io/fixtures.hpp"

namespace {

io::TiledMap small_map() {
    return {.size = {3, 2}, .tileset = {.image = "tiles.png", .image_size = {64, 32}}};
}

io::Json tiled_json(const io::TiledMap& map) {
    io::Bytes file;
    REQUIRE_OK(io::encode_tiled(file, map));
    return *io::parse_json(io::as_text(file));
}

/// The members' values, with a space after each.
std::string values_of(const io::Json& object, std::initializer_list<std::string_view> keys) {
    std::string values;
    for (const std::string_view key : keys) {
        REQUIRE(object.find(key) != nullptr);
        values += io::json_line(*object.find(key)) + " ";
    }
    return values;
}

} // namespace

TEST_CASE("Tiled's flips mirror a tile, and then turn it clockwise") {
    for (int turns = -5; turns < 6; ++turns) {
        for (const bool mirrored : {false, true}) {
            sb::Extent2 expected = {mirrored ? -1 : 1, 2};
            for (int i = 0; i < turns + 8; ++i) {
                expected = {-expected[1], expected[0]};
            }
            const std::uint32_t cell = io::tiled_cell(6, turns, mirrored);
            sb::Extent2 flipped =
                (cell & 0x2000'0000U) != 0 ? sb::Extent2{2, 1} : sb::Extent2{1, 2};
            flipped[0] *= (cell & 0x8000'0000U) != 0 ? -1 : 1;
            flipped[1] *= (cell & 0x4000'0000U) != 0 ? -1 : 1;
            CHECK(flipped == expected);
            CHECK((cell & 0x1FFF'FFFFU) == 7);
        }
    }
}

TEST_CASE("a Tiled map holds its tileset, the cells of a view, and typed properties") {
    const std::array<std::uint32_t, 8> cells = {1, 0, 8, 99, io::tiled_cell(1, 1), 3, 4, 99};
    io::TiledMap map = small_map();
    map.tileset.image_size = {72, 38};
    map.tileset.margin = 1;
    map.tileset.spacing = 2;
    map.tileset.tiles = {{"wall", {{"solid", true}}}};
    map.layers = {io::TiledTileLayer{"ground", {cells.data(), {3, 2}, {4}}}};
    map.properties = {{"seed", "007"},
                      {"\"é\"\n", "true"},
                      {"depth", -3},
                      {"chance", 0.1},
                      {"tint", sb::Rgba8{1, 2, 171, 128}}};
    const io::Json json = tiled_json(map);
    CHECK(values_of(json, {"width", "height", "tilewidth", "nextlayerid"}) == "3 2 16 2 ");
    CHECK(values_of(json.find("tilesets")->items[0], {"image", "columns", "tilecount", "tiles"}) ==
          R"("tiles.png" 4 8 [{"id": 0, "type": "wall", "properties": )"
          R"([{"name": "solid", "type": "bool", "value": true}]}] )");
    CHECK(values_of(json.find("layers")->items[0], {"data"}) == "[1, 0, 8, 2684354562, 3, 4] ");
    std::string properties;
    for (const io::Json& property : json.find("properties")->items) {
        properties += values_of(property, {"name", "type", "value"});
    }
    CHECK(properties == R"("seed" "string" "007" "\"é\"\n" "string" "true" "depth" "int" -3 )"
                        R"("chance" "float" 0.1 "tint" "color" "#800102ab" )");
}

TEST_CASE("Tiled objects turn about their centres, whichever corner holds them") {
    using Shape = io::TiledShape;
    io::TiledMap map = small_map();
    map.layers = {io::TiledObjectLayer{"a",
                                       {{"", "", Shape::tile, {16, 0}, {}, 0, 1},
                                        {"", "", Shape::tile, {16, 0}, {32, 16}, 90, 1},
                                        {"", "", Shape::rectangle, {16, 0}, {32, 16}, 90}}},
                  io::TiledObjectLayer{"b",
                                       {{"start", "spawn", Shape::point, {1.5F, 2}},
                                        {.shape = Shape::polyline, .points = {{0, 0}, {3, -4}}}}}};
    const io::Json json = tiled_json(map);
    const auto object = [&](std::size_t layer, std::size_t i) {
        return json.find("layers")->items[layer].find("objects")->items[i];
    };
    CHECK(values_of(object(0, 0), {"x", "y", "width", "gid"}) == "16 16 16 1 ");
    CHECK(values_of(object(0, 1), {"x", "y", "rotation"}) == "24 -8 90 ");
    CHECK(values_of(object(0, 2), {"x", "y"}) == "40 -8 ");
    CHECK(values_of(object(1, 0), {"id", "name", "type", "x", "point"}) ==
          R"(4 "start" "spawn" 1.5 true )");
    CHECK(values_of(object(1, 1), {"polyline"}) == R"([{"x": 0, "y": 0}, {"x": 3, "y": -4}] )");
    CHECK(values_of(json, {"nextobjectid"}) == "6 ");
}

TEST_CASE("a Tiled map that the editor would misread is refused, by its place") {
    io::Bytes file = {1};
    io::TiledMap map = small_map();
    const std::array<std::uint32_t, 6> cells = {0, 0, 0, 0, io::tiled_cell(8, 1), 0};
    map.layers = {io::TiledTileLayer{"ground", {cells.data(), {3, 2}}}};
    CHECK_ERROR("the layer \"ground\": cell 1,1: it shows tile 8, but the tileset has 8",
                io::encode_tiled(file, map));
    map.size = {2, 3};
    CHECK_ERROR("its grid is 3x2, but must be 2x3", io::encode_tiled(file, map));
    map.size = {9000, 9000};
    CHECK_ERROR("the limit is 67108864 cells", io::encode_tiled(file, map));
    map.tileset.image_size = {15, 64};
    CHECK_ERROR("the tileset: its image of 15x64 holds 0 tiles", io::encode_tiled(file, map));
    map.tile_size = {16, 0};
    CHECK_ERROR("must be positive", io::encode_tiled(file, map));

    const auto with = [&](const io::TiledObject& object) {
        map = small_map();
        map.layers = {io::TiledObjectLayer{"props", {object}}};
        return io::encode_tiled(file, map);
    };
    using Shape = io::TiledShape;
    CHECK_ERROR("objects[0]: its position, size or rotation", with({.rotation = NAN}));
    CHECK_ERROR("must not be negative", with({.size = {1, -1}}));
    CHECK_ERROR("it shows tile -1", with({.shape = Shape::tile}));
    CHECK_ERROR("no diagonal flip", with({.shape = Shape::tile, .cell = io::tiled_cell(0, 1)}));
    CHECK_ERROR("a polygon needs 3 points, not 0", with({.shape = Shape::polygon}));
    CHECK_ERROR("points[1] is not", with({.shape = Shape::polyline, .points = {{0, 0}, {NAN, 0}}}));
    CHECK_ERROR("two properties are called \"a\"", with({.properties = {{"a", 1}, {"a", 2}}}));
    CHECK_ERROR("the property \"a\" is not finite", with({.properties = {{"a", double{NAN}}}}));
    CHECK(file == io::Bytes{1});
}
