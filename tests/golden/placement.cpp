#include "golden.hpp"

#include "../placement/rooms.hpp"

namespace {

void digest_taverns(golden::Digest& digest, sb::Context& ctx) {
    sb::placement::Options options = rooms::tavern();
    options.strict = false;
    sb::placement::Furnishing result;
    for (int i = 0; i < 40; ++i) {
        options.seed = sb::Seed{i};
        options.origin = {-i, 1000 * i};
        options.zones[1].props[3].fewest = i % 7;
        options.zones[2].chance = i % 3 == 0 ? 1 : 0.15F;
        sb::placement::furnish(result, rooms::hall(3 + i, 3 + i % 9).view(), options, ctx).value();
        digest.add_all(result.cells);
        for (const sb::placement::Placed& placed : result.props) {
            digest.add(std::array{placed.zone, placed.prop});
            digest.add(placed.facing);
            digest.add(placed.rect);
        }
    }
}

const golden::Case placement_taverns("placement/taverns", 0xD4AF1FBDAF10BC6AU, digest_taverns);

} // namespace
