// Rolls the loot of one chest. It depends only on the world's seed and the chest's place.
#include <seedbed/random.hpp>

#include <array>
#include <cstdio>

namespace sb = seedbed;

int main() {
    const sb::Seed world{"mossy valley"};
    sb::random::Rng rng(world.child("loot").at(12, -40));

    const std::array names = {"coin", "potion", "sword"};
    const auto table = sb::random::WeightedTable::create({10, 3, 0.5}).value();
    for (int left = sb::random::integer(rng, 2, 5); left > 0; --left) {
        const char* name = names[table(rng)];
        const sb::Vec2 spot = sb::random::in_disc(rng);
        std::printf("%s at %.2f, %.2f\n", name, spot.x, spot.y);
    }
}
