// A card that is red from the front and blue from behind, written as exporters write one: as two
// faces in one place, which are cut along different diagonals.
#pragma once

#include "support/catch.hpp"

#include <seedbed/raster.hpp>

namespace two_sides {

/// `draw(scene, style)` gives a picture. Only the side that faces the camera may show in it.
template <class Draw>
void check_the_front_shows(const Draw& draw) {
    const sb::Model card = {.mesh = {.positions = {{-0.5F, -0.4F, 0},
                                                   {0.6F, -0.5F, 0},
                                                   {0.5F, 0.45F, 0},
                                                   {-0.55F, 0.5F, 0}},
                                     .normals = {},
                                     .colors = {},
                                     .uvs = {},
                                     .indices = {0, 1, 2, 0, 2, 3, 3, 1, 0, 3, 2, 1}},
                            .materials = {{"front", 2, {1, 0, 0, 1}}, {"back", 2, {0, 0, 1, 1}}}};
    for (const double mirror : {1, -1}) {
        for (const float yaw : {0.0F, 37.0F, -71.0F, 180.0F, 131.0F, -110.0F}) {
            const sb::raster::Scene scene = {{{&card, sb::math::scaling({mirror, 1, 1})}},
                                             sb::math::matrix_of({.rotation = {13, yaw, 7}}),
                                             sb::math::scaling({1, 1, -1})};
            std::array<int, 2> red_and_blue{};
            for (const sb::Rgba8 pixel :
                 draw(scene, sb::raster::Style{.shading = {.bands = 1}, .outline = {0}})) {
                red_and_blue[0] += pixel.a > 0 && pixel.r > 0 ? 1 : 0;
                red_and_blue[1] += pixel.a > 0 && pixel.b > 0 ? 1 : 0;
            }
            CAPTURE(mirror, yaw);
            CHECK(red_and_blue[std::abs(yaw) < 90 ? 0 : 1] > 100);
            CHECK(red_and_blue[std::abs(yaw) < 90 ? 1 : 0] == 0);
        }
    }
}

} // namespace two_sides
