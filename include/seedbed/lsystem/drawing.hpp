// What the turtle draws (segments, leaves and polygons), and the options that it draws by.
#pragma once

#include <seedbed/core/bounds.hpp>
#include <seedbed/core/fields.hpp>
#include <seedbed/core/vector.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace seedbed::lsystem {

/// Unit vectors with heading x left = up. The turtle starts like this, at the origin, so a word
/// that only turns stays in the plane z = 0, where "+" is counter-clockwise.
struct Frame {
    Vec3 heading = {0, 1, 0};
    Vec3 left = {-1, 0, 0};
    Vec3 up = {0, 0, 1};
};

struct Segment {
    Vec3 start{};
    Vec3 end{};
    Frame frame{};
    /// A diameter: the turtle's width.
    float start_width = 0;
    /// That of the widest segment that grows from its end, or its own if there is none.
    float end_width = 0;
    /// The earlier segment at whose end it starts; -1 for the first, and after a move.
    std::int32_t parent = -1;
    std::int32_t color = 0;
    /// How many brackets are open around it.
    std::int32_t depth = 0;
    /// The product of the factors of each bare `!` before it, which a width of 0 cannot show.
    float narrowing = 1;
};

struct Leaf {
    /// Of its stalk. It points along the frame's heading, and faces its up.
    Vec3 position{};
    Frame frame{};
    /// Its symbol's first parameter, or 1.
    float size = 1;
    /// The segment at whose end it sits, or -1.
    std::int32_t parent = -1;
    std::int32_t color = 0;
    /// The character that made it, which tells leaves from flowers.
    std::int32_t symbol = 0;
};

/// `count` corners, three or more, from `Drawing::vertices[first]` on. It may be concave or bent.
struct Polygon {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    /// These are the turtle's at the "{".
    std::int32_t parent = -1;
    std::int32_t color = 0;
};

struct Drawing {
    std::vector<Segment> segments{};
    std::vector<Leaf> leaves{};
    std::vector<Polygon> polygons{};
    std::vector<Vec3> vertices{};
    /// Around the ends of segments, the stalks of leaves and the vertices; widths are not in it.
    Bounds bounds{};
};

struct TurtleOptions {
    float angle = 90;
    float length = 1;
    float width = 0.1F;
    float width_factor = 0.7F;
    Vec3 tropism = {0, -1, 0};
    float susceptibility = 0;
    std::string draw{};
    std::string leaves{};
    int part_limit = 4'000'000;

    static void describe(auto field) {
        using T = TurtleOptions;
        field(&T::angle, {.name = "angle",
                          .lo = -360,
                          .hi = 360,
                          .unit = "degrees",
                          .help = "Of a turn without a parameter"});
        field(&T::length, {.name = "length", .lo = 0, .help = "Of a move without a parameter"});
        field(&T::width, {.name = "width", .lo = 0, .help = "The diameter at the start"});
        field(&T::width_factor, {.name = "width_factor",
                                 .lo = 0,
                                 .hi = 10,
                                 .help = "What ! without a parameter multiplies the width by"});
        field(&T::tropism, {.name = "tropism",
                            .lo = -1000,
                            .hi = 1000,
                            .help = "The direction in which branches bend"});
        field(&T::susceptibility, {.name = "susceptibility",
                                   .lo = -10,
                                   .hi = 10,
                                   .unit = "radians",
                                   .help = "The bend after a segment square to a unit tropism"});
        field(&T::draw, {.name = "draw", .help = "Further symbols that draw as F does"});
        field(&T::leaves, {.name = "leaves", .help = "Symbols that are leaves without a ~"});
        field(&T::part_limit, {.name = "part_limit",
                               .lo = 1,
                               .hi = 2e9,
                               .help = "The most segments, leaves, vertices and open brackets"});
    }
};

} // namespace seedbed::lsystem
