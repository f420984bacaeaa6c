#include "io/fixtures.hpp"

#include <bit>

namespace {

struct Band {
    float height = 0.5F;
    sb::Rgba8 color = sb::rgb(0x80A040);

    static void describe(auto field) {
        field(&Band::height, {.name = "height", .lo = 0, .hi = 1, .unit = "m", .help = "Its top"});
        field(&Band::color, {.name = "color"});
    }
    bool operator==(const Band&) const = default;
};

struct Everything {
    bool closed = false;
    std::int8_t tiny = -3;
    int octaves = 5;
    unsigned count = 1;
    std::int64_t origin = 0;
    std::uint64_t huge = 0;
    float gain = 0.1F;
    double frequency = 1.0 / 128;
    sb::Winding winding = sb::Winding::clockwise;
    std::string title = "hills";
    sb::Seed seed{7};
    std::array<int, 2> size = {64, 32};
    sb::Vec3 sun = {0, 1, 0};
    std::vector<bool> flags = {true};
    std::vector<std::string> tags{};
    std::vector<std::array<int, 2>> cells{};
    Band shore{};
    std::vector<Band> bands = {Band{}};

    static void describe(auto field) {
        using E = Everything;
        field(&E::closed, {.name = "closed"});
        field(&E::tiny, {.name = "tiny"});
        field(&E::octaves, {.name = "octaves", .lo = 1, .hi = 32});
        field(&E::count, {.name = "count"});
        field(&E::origin, {.name = "origin"});
        field(&E::huge, {.name = "huge"});
        field(&E::gain, {.name = "gain"});
        field(&E::frequency, {.name = "frequency"});
        field(&E::winding, {.name = "winding"});
        field(&E::title, {.name = "title"});
        field(&E::seed, {.name = "seed"});
        field(&E::size, {.name = "size", .lo = 1});
        field(&E::sun, {.name = "sun"});
        field(&E::flags, {.name = "flags"});
        field(&E::tags, {.name = "tags"});
        field(&E::cells, {.name = "cells"});
        field(&E::shore, {.name = "shore"});
        field(&E::bands, {.name = "bands"});
    }
    bool operator==(const Everything&) const = default;
};

sb::Result<Everything> changed_by(const sb::Result<>& result, const Everything& options) {
    if (!result) {
        CHECK(options == Everything{});
        return result.error();
    }
    return options;
}

sb::Result<Everything> parsed(std::string_view source) {
    Everything options;
    return changed_by(io::parse_recipe(options, source), options);
}

sb::Result<Everything> assigned(std::string_view assignment) {
    Everything options;
    return changed_by(io::assign(options, assignment), options);
}

} // namespace

TEST_CASE("a recipe changes only the fields that it names") {
    CHECK(*parsed("{}") == Everything{});
    CHECK(
        *parsed(
            R"({"octaves": 3.0, "count": 1e3, "shore": {"height": 1}, "bands": [{}, {"color": "#FF000080"}]})") ==
        Everything{.octaves = 3,
                   .count = 1000,
                   .shore = {.height = 1},
                   .bands = {{}, {.color = {255, 0, 0, 128}}}});
    CHECK(parsed(R"({"seed": "mossy"})")->seed == sb::Seed("mossy"));
    CHECK(parsed(R"({"seed": "42"})")->seed == sb::Seed(42));
    CHECK(parsed(R"({"seed": -1})")->seed == sb::Seed(-1));
}

TEST_CASE("a written recipe reads back exactly") {
    Everything options{.closed = true,
                       .tiny = -128,
                       .count = UINT32_MAX,
                       .origin = INT64_MIN,
                       .huge = UINT64_MAX,
                       .title = "a \"b\"\né",
                       .sun = {FLT_MAX, -FLT_MIN, 1e-45F},
                       .flags = {false, true},
                       .tags = {"x", ""},
                       .cells = {{1, 2}},
                       .bands = {}};
    std::mt19937_64 random(3);
    for (int round = 0; round < 2000; ++round) {
        options.gain = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
        options.frequency = std::bit_cast<double>(random());
        options.seed = sb::Seed(random() >> round % 20);
        options.shore.color = std::bit_cast<sb::Rgba8>(static_cast<std::uint32_t>(random()));
        if (sb::validate(options)) {
            REQUIRE(*parsed(io::recipe_text(options)) == options);
        }
    }
}

TEST_CASE("a value of the wrong type is an error that names its line and field") {
    const std::vector<std::pair<const char*, const char*>> cases = {
        {R"("count": -1)", "count must be a whole number from 0 to 4294967295, not -1"},
        {R"("tiny": 128)", "tiny must be a whole number from -128 to 127, not 128"},
        {R"("origin": 9223372036854775808)", "origin must be a whole number from"},
        {R"("origin": -9223372036854775809)", "origin must be a whole number from"},
        {R"("huge": 18446744073709551616)", "huge must be a whole number from"},
        {R"("octaves": 2.9)", "octaves must be a whole number, not 2.9"},
        {R"("octaves": true)", "octaves must be a whole number, not true"},
        {R"("octaves": 476)", "octaves must be from 1 to 32, not 476"},
        {R"("gain": 1e39)", "gain must be a number from -3.4e38 to 3.4e38, not 1e39"},
        {R"("gain": "0.5")", "gain must be a number, not \"0.5\""},
        {R"("frequency": null)", "frequency must be a number, not null"},
        {R"("closed": 1)", "closed must be true or false, not 1"},
        {R"("title": 5)", "title must be text"},
        {R"("seed": 1.5)", "seed must be a 64-bit whole number"},
        {R"("size": [1, 2, 3])", "size must be a list of 2, not [1, 2, 3]"},
        {R"("sun": [1, 2, "x"])", "sun[2] must be a number"},
        {R"("tags": "x")", "tags must be a list"},
        {R"("shore": 1)", "shore must be an object"},
        {R"("shore": {"color": "#12345"})", "shore.color must be a colour"},
        {R"("bands": [{}, {"height": 2}])", "bands[1].height must be from 0 to 1, not 2"},
    };
    for (const auto& [member, message] : cases) {
        CHECK_ERROR(sb::text("line 2: ", message),
                    parsed(sb::text("{\"winding\": \"counter_clockwise\",\n", member, "\n}")));
    }
    CHECK_ERROR("a recipe must be an object", parsed("[]"));
}

TEST_CASE("a misspelt name gets a suggestion") {
    CHECK_ERROR(R"(unknown field "octavs"; did you mean "octaves"?)", parsed(R"({"octavs": 1})"));
    CHECK_ERROR(R"(did you mean "shore.color"?)", parsed(R"({"shore": {"Colour": 1}})"));
    CHECK_ERROR(R"(did you mean "gain"?)", assigned("gian=1"));
    CHECK_ERROR(R"(did you mean "frequency"?)", assigned("freq=1"));
    CHECK_ERROR(R"("shore.weather"; expected height or color)", assigned("shore.weather=1"));
    CHECK_ERROR(
        R"(winding must be counter_clockwise or clockwise, not "clockwize"; did you mean "clockwise"?)",
        assigned("winding=clockwize"));
}

TEST_CASE("an assignment takes values as people type them") {
    CHECK(*assigned("octaves = +6") == Everything{.octaves = 6});
    CHECK(assigned("gain=-.5")->gain == -0.5F);
    CHECK(assigned("closed=true")->closed);
    CHECK(assigned("title=12")->title == "12");
    CHECK(assigned("title=a=b, c")->title == "a=b, c");
    CHECK(assigned("title=\" a\"")->title == " a");
    CHECK(assigned("seed=1.5")->seed == sb::Seed("1.5"));
    CHECK(assigned("shore.color=001122")->shore.color == sb::rgb(0x001122));
    CHECK(assigned("shore={\"height\": 1}")->shore == Band{.height = 1});
    CHECK(assigned("size=3,4")->size == std::array{3, 4});
    CHECK(assigned("size=[3, 4]")->size == std::array{3, 4});
    CHECK(assigned("sun[2]=2")->sun == sb::Vec3(0, 1, 2));
    CHECK(assigned("flags.0=false")->flags == std::vector{false});
    CHECK(assigned("flags=")->flags.empty());
    CHECK(assigned("tags=a,\"b,c\"")->tags == std::vector<std::string>{"a", "b,c"});
    CHECK(assigned("cells=[1,2],[3,4]")->cells == assigned("cells=[[1,2],[3,4]]")->cells);
    CHECK(assigned("bands[0].height=0")->bands == std::vector<Band>{{.height = 0}});
    CHECK(assigned("bands=[{}, {\"height\": 1}]")->bands.size() == 2);
}

TEST_CASE("a bad assignment is an error") {
    CHECK_ERROR("must have the form field=value", assigned("octaves"));
    CHECK_ERROR("must have the form field=value", assigned("=1"));
    CHECK(outcome(assigned("gain=nan")) == "gain must be a number, not \"nan\"");
    CHECK(outcome(assigned("octaves=2.9")) == "octaves must be a whole number, not 2.9");
    CHECK_ERROR("gain must be a number", assigned("gain=0,5"));
    CHECK_ERROR("gain must be a number", assigned("gain=1//2"));
    CHECK_ERROR("gain must be a number", assigned("gain="));
    CHECK_ERROR("size[1] must be at least 1", assigned("size=1,0"));
    CHECK_ERROR("bands has no element \"1\"", assigned("bands[1].height=0"));
    CHECK_ERROR("gain is a single value", assigned("gain.x=0"));
    CHECK_ERROR("shore: line 1", assigned("shore={"));
}

TEST_CASE("ranges can wait for the last change") {
    Everything options;
    REQUIRE_OK(io::parse_recipe(options, R"({"octaves": 99})", io::Validation::deferred));
    REQUIRE_OK(io::assign(options, "gain=1", io::Validation::deferred));
    CHECK_ERROR("octaves must be from 1 to 32", sb::validate(options));
    REQUIRE_OK(io::assign(options, "octaves=9"));
}

TEST_CASE("recipe files are named in errors") {
    const Folder folder;
    Everything options;
    REQUIRE_OK(io::write_recipe(folder / "a.json", Everything{.octaves = 2}));
    REQUIRE_OK(io::read_recipe(options, folder / "a.json"));
    CHECK(options.octaves == 2);
    CHECK_ERROR("b.json: line 1: count",
                io::read_recipe(options, folder.add("b.json", R"({"count": []})")));
    CHECK_ERROR("c.json: line 1, column", io::read_recipe(options, folder.add("c.json", "{")));
    CHECK_ERROR("d.json: gain must be a finite",
                io::write_recipe(folder / "d.json", Everything{.gain = NAN}));
}

TEST_CASE("help lists each field's path, default, unit, range and purpose") {
    const std::string help = io::recipe_help(Everything{});
    for (const char* entry : {"  shore.height = 0.5 m  (from 0 to 1)\n      Its top\n",
                              "  size = [64, 32]  (each at least 1)\n",
                              "  winding = \"clockwise\"  (counter_clockwise or clockwise)\n",
                              "  bands[N].color = \"#80a040\"\n"}) {
        CAPTURE(help, entry);
        CHECK(help.find(entry) != std::string::npos);
    }
}
