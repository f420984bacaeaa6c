#include "core/maps.hpp"
#include "support/catch.hpp"

#include <seedbed/bsp.hpp>

namespace {

/// Each leaf with the gap to its east and south must tile the area with that same margin.
std::string partition_fault(const sb::Rect& area, const sb::bsp::PartitionOptions& options) {
    std::vector<sb::Rect> leaves;
    MAPS_NEED(sb::bsp::partition(leaves, area, options));
    sb::Grid2<int> covered({area.extent[0] + options.gap, area.extent[1] + options.gap});
    for (const auto& [corner, extent] : leaves) {
        const int shorter = sb::smaller(extent[0], extent[1]);
        const int longer = sb::larger(extent[0], extent[1]);
        MAPS_NEED(shorter >= options.min_size && longer <= options.max_size);
        MAPS_NEED(longer <= double{options.max_aspect} * shorter ||
                  longer < 2 * options.min_size + options.gap);
        for (int y = 0; y < extent[1] + options.gap; ++y) {
            for (int x = 0; x < extent[0] + options.gap; ++x) {
                ++covered(corner[0] - area.corner[0] + x, corner[1] - area.corner[1] + y);
            }
        }
    }
    MAPS_NEED(covered == sb::Grid2<int>(covered.extent(), 1));
    return "";
}

} // namespace

TEST_CASE("leaves keep their limits and tile the area") {
    for (int number = 0; number < 10'000; ++number) {
        sb::random::Rng rng(sb::Seed{number});
        const auto pick = [&](int lo, int hi) { return sb::random::integer(rng, lo, hi); };
        sb::bsp::PartitionOptions options{.seed = sb::Seed{number},
                                          .min_size = pick(1, 8),
                                          .max_aspect = static_cast<float>(pick(4, 16)) / 4,
                                          .gap = pick(0, 4),
                                          .split_chance = static_cast<float>(pick(0, 4)) / 4};
        options.max_size = 2 * options.min_size + options.gap + pick(-1, 10);
        const sb::Rect area{{pick(-9, 9), pick(-9, 9)},
                            {pick(options.min_size, 60), pick(options.min_size, 60)}};
        CAPTURE(number);
        REQUIRE_THAT(partition_fault(area, options), Catch::Matchers::Equals(""));
    }
}

TEST_CASE("a partition refuses what it cannot do, and keeps the old leaves") {
    std::vector<sb::Rect> leaves;
    const sb::Rect huge{{}, {1'000'000, 1'000'000}};
    REQUIRE_OK(sb::bsp::partition(leaves, huge, {.min_size = 100'000, .max_size = 300'000}));
    const std::vector<sb::Rect> before = leaves;
    CHECK_ERROR("holds over", sb::bsp::partition(leaves, huge));
    CHECK_ERROR("the area is 3x40, but min_size is 4", sb::bsp::partition(leaves, {{}, {3, 40}}));
    CHECK_ERROR("the area: extent[1]", sb::bsp::partition(leaves, {{}, {30, -1}}));
    CHECK_ERROR("max_size must be at least 9, not 8",
                sb::bsp::partition(leaves, huge, {.max_size = 8, .gap = 2}));
    CHECK((leaves == before));
}
