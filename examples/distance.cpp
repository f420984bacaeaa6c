// Finds the spot in a room that is furthest from every wall and pillar, to put a boss there.
#include <seedbed/distance.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdio>

namespace sb = seedbed;

int main() {
    sb::Grid2<std::uint8_t> walkable({64, 48});
    for (int y = 1; y < 47; ++y) {
        for (int x = 1; x < 63; ++x) {
            const bool pillar = x < 40 && x % 12 > 9 && y % 12 > 9;
            walkable(x, y) = pillar ? 0 : 1;
        }
    }

    sb::Context ctx;
    sb::Grid2<float> clearance(walkable.extent());
    const auto measured = sb::distance::transform(clearance.view(), walkable.view(), {}, ctx);
    if (!measured) {
        std::puts(measured.error().message.c_str());
        return 1;
    }

    const float* widest = std::max_element(clearance.begin(), clearance.end());
    const auto cell = widest - clearance.begin();
    std::printf("%.2f cells of room at %td, %td\n", *widest, cell % 64, cell / 64);
}
