#include "helpers.hpp"
#include "support/allocations.hpp"

#include <fstream>
#include <set>

namespace {

sb::Result<ls::Drawing> drawn(const std::string& word, const ls::TurtleOptions& options = {}) {
    return ls::make_drawing(*ls::make_word(*ls::parse("axiom: " + word), {.steps = 0}), options);
}

bool is_close(const sb::Vec3& a, const sb::Vec3& b) {
    return sb::math::length(a - b) < 1e-4F;
}

ls::Drawing drawing_of_example(const std::string& name) {
    std::string source;
    std::getline(std::ifstream(SEEDBED_PLANTS "/" + name + ".lsys"), source, '\0');
    const ls::Rules rules = *ls::parse(source);
    return *ls::make_drawing(*ls::make_word(rules),
                             {.angle = rules.angle.value_or(90), .draw = rules.angle ? "" : "AB"});
}

} // namespace

TEST_CASE("each turn goes the way of its name, and right angles are exact") {
    for (const auto& [word, end] : std::initializer_list<std::pair<const char*, sb::Vec3>>{
             {"F", {0, 1, 0}},
             {"+F", {-1, 0, 0}},
             {"-F(2)", {2, 0, 0}},
             {"&G", {0, 0, -1}},
             {"^F", {0, 0, 1}},
             {"|F", {0, -1, 0}},
             {"\\^F", {-1, 0, 0}},
             {"/^F", {1, 0, 0}},
             {"+(450)fgXF", {-3, 0, 0}},
             {"[+F]F", {0, 1, 0}},
             {"+$^F", {0, 1, 0}},
             {"$^F", {0, 0, 1}},
             {"[F%F(5)[F]F]F(2)%F", {0, 2, 0}}}) {
        INFO(word);
        CHECK((drawn(word)->segments.back().end == end));
    }
}

TEST_CASE("the curves that come with the library have their shapes") {
    for (const auto& [name, side, count] :
         {std::tuple{"hilbert", 31.0F, 1024U}, {"hilbert3d", 7.0F, 512U}}) {
        const ls::Drawing curve = drawing_of_example(name);
        std::set<std::array<float, 3>> points = {{0, 0, 0}};
        for (const ls::Segment& segment : curve.segments) {
            points.insert({segment.end.x, segment.end.y, segment.end.z});
        }
        CHECK(points.size() == count);
        CHECK(curve.segments.size() == count - 1);
        CHECK((curve.bounds.hi - curve.bounds.lo == sb::Vec3(side, side, count == 512 ? side : 0)));
    }
    CHECK(is_close(drawing_of_example("koch").segments.at(767).end, {0, 0, 0}));
    CHECK(drawing_of_example("fibonacci").segments.size() == 144);
}

TEST_CASE("segments know their parents, widths, colours and depths") {
    const ls::Drawing tree =
        *drawn("F[!'+F[!(0.25)'(7)F]]!!FfF", {.width = 4, .width_factor = 0.5F});
    std::string found;
    for (const ls::Segment& s : tree.segments) {
        found += sb::text(s.parent, " ", s.start_width, " ", s.end_width, " ", s.color, " ",
                          s.depth, "|");
    }
    CHECK(found == "-1 4 2 0 0|0 2 0.25 1 1|1 0.25 0.25 7 2|0 1 1 0 0|-1 1 1 0 0|");
}

TEST_CASE("tropism turns the frame about H x T by e |H x T|") {
    const ls::Drawing bent =
        *drawn("-(30)/(50)FF", {.tropism = {0, -2, 0}, .susceptibility = 0.2F});
    const auto turned = [](const sb::Vec3& v) {
        const float angle = -0.2F * 2 * 0.5F;
        return sb::Vec3(v.x * std::cos(angle) - v.y * std::sin(angle),
                        v.x * std::sin(angle) + v.y * std::cos(angle), v.z);
    };
    const ls::Frame& before = bent.segments[0].frame;
    const ls::Frame& after = bent.segments[1].frame;
    CHECK(is_close(after.heading, turned(before.heading)));
    CHECK(is_close(after.left, turned(before.left)));
    CHECK(is_close(after.up, sb::math::cross(after.heading, after.left)));
}

TEST_CASE("leaves and polygons") {
    const ls::Drawing shoot = *drawn("F[+~F(2)]~(3)K[~]L(4)M", {.leaves = "L"});
    std::string found;
    for (const ls::Leaf& leaf : shoot.leaves) {
        found += static_cast<char>(leaf.symbol) + sb::text(leaf.size, leaf.parent);
    }
    CHECK(found == "F20K30~10L40");
    CHECK(shoot.segments.size() == 1);

    CHECK(drawn("{-f+f+f-|-f+f+f}", {.angle = 22.5F})->polygons.at(0).count == 6);
    const ls::Drawing nested = *drawn("{.[+G.]'{.g.-g.}[G.].}{.g.}");
    REQUIRE(nested.polygons.size() == 2);
    CHECK(nested.polygons[0].color == 1);
    CHECK(nested.polygons[1].first == 3);
    CHECK((nested.vertices ==
           std::vector<sb::Vec3>{
               {0, 0, 0}, {0, 1, 0}, {1, 1, 0}, {0, 0, 0}, {-1, 0, 0}, {2, 1, 0}, {1, 1, 0}}));
}

TEST_CASE("the turtle refuses what it cannot draw, and allocates nothing when warm") {
    CHECK_ERROR("\"]\" at symbol 2", ls::make_drawing({"F]["}));
    CHECK_ERROR("\"[\" at symbol 3", ls::make_drawing({"[][F"}));
    CHECK_ERROR("\"}\" at symbol 2", drawn("F}"));
    CHECK_ERROR("\"{\" at symbol 1", drawn("{F"));
    CHECK_ERROR("symbol 2 takes", drawn("FF(1e300)"));
    CHECK_ERROR("part_limit", drawn("FFF", {.part_limit = 2}));
    CHECK_ERROR("angle must be", drawn("F", {.angle = 400}));

    const ls::Word word{"F[+F~L]{f+f+f}"};
    ls::Drawing drawing;
    sb::Context ctx;
    CHECK(support::warm_allocations([&] { ls::draw(drawing, word, {}, ctx).value(); }) == 0);
}
