#include "two_sides.hpp"

TEST_CASE("of two faces back to back, the front shows") {
    two_sides::check_the_front_shows([](const auto& scene, const auto& style) {
        return sb::raster::make_image({64, 64}, scene, style).value();
    });
}
