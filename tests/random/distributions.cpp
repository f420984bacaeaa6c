#include "statistics.hpp"
#include "support/catch.hpp"

#include <seedbed/random.hpp>

#include <algorithm>
#include <cfloat>
#include <numeric>
#include <random>
#include <set>

namespace rnd = sb::random;

namespace {

/// Three values, starting above zero: as awkward as a generator can be.
struct ThreeSidedDie {
    rnd::Rng rng;

    static constexpr unsigned char min() { return 5; }
    static constexpr unsigned char max() { return 7; }
    unsigned char operator()() { return static_cast<unsigned char>(5 + rng() % 3); }
};

struct Constant {
    std::uint64_t value;

    static constexpr std::uint64_t min() { return 0; }
    static constexpr std::uint64_t max() { return UINT64_MAX; }
    std::uint64_t operator()() const { return value; }
};

int tenth(double unit) {
    return static_cast<int>(std::floor(unit * 10));
}

double norm(double x, double y, double z = 0) {
    return std::hypot(x, y, z);
}

int sector(double x, double y) {
    return tenth(std::atan2(y, x) / sb::math::tau + 0.5);
}

} // namespace

TEMPLATE_TEST_CASE("integers and floats are even over any generator", "", rnd::Rng, std::mt19937,
                   std::minstd_rand, ThreeSidedDie) {
    TestType generator;
    const std::vector<double> thirds = {1, 1, 1};
    CHECK(follows(
        thirds, [&] { return rnd::integer(generator, -1, 1) + 1; }, 20'000));
    // Taking a remainder would make the first third twice as likely.
    CHECK(follows(
        thirds, [&] { return rnd::below(generator, 3U << 30U) >> 30U; }, 20'000));
    CHECK(follows(
        thirds, [&] { return rnd::below(generator, 3U << 30U) % 3; }, 20'000));
    CHECK(follows(
        thirds, [&] { return rnd::below(generator, 3ULL << 62U) >> 62U; }, 20'000));
    CHECK(follows(
        thirds, [&] { return rnd::unit(generator) * 3; }, 20'000));
    CHECK(follows(
        thirds, [&] { return rnd::uniform(generator, -1.0, 2.0) + 1; }, 20'000));
    CHECK(follows(
        {7, 3}, [&] { return rnd::chance(generator, 0.3); }, 20'000));
}

TEST_CASE("ranges hold at their extremes") {
    Constant highest{UINT64_MAX};
    Constant lowest{0};
    CHECK(rnd::unit(highest) < 1);
    CHECK(rnd::unit<double>(highest) < 1);
    CHECK(rnd::uniform(highest, 1e8F, 1e8F + 8) < 1e8F + 8);
    CHECK(std::isfinite(rnd::uniform(highest, -DBL_MAX, DBL_MAX)));
    CHECK(rnd::uniform(highest, 3.0F, 3.0F) == 3);
    CHECK(rnd::chance(highest, 1));
    CHECK_FALSE(rnd::chance(lowest, 0));
    CHECK(rnd::integer(highest, INT64_MIN, INT64_MAX) == INT64_MAX);
    CHECK(rnd::integer(lowest, INT32_MIN, INT32_MAX) == INT32_MIN);
    CHECK(rnd::integer<std::int8_t>(highest, -128, 127) == 127);
    CHECK(rnd::integer(highest, 4, 4) == 4);
}

TEST_CASE("normals follow the bell, far into its tails") {
    rnd::Rng rng;
    const auto cumulative = [](int edge) {
        return edge == 0 ? 0 : (edge == 34 ? 1 : std::erfc(-(edge - 17) / 4.0 / std::sqrt(2)) / 2);
    };
    std::vector<double> shares(34);
    for (int bin = 0; bin < 34; ++bin) {
        shares[sb::to_size(bin)] = cumulative(bin + 1) - cumulative(bin);
    }
    CHECK(follows(
        shares, [&] { return std::clamp(rnd::normal(rng, 17.0, 4.0), 0.0, 33.0); }, 3'000'000));
}

TEST_CASE("a weighted table follows its weights") {
    rnd::Rng rng;
    for (int round = 0; round < 20; ++round) {
        std::vector<double> weights(rnd::integer(rng, 1U, 40U), 1e-300);
        for (std::size_t i = 1; i < weights.size(); ++i) {
            weights[i] *= rnd::integer(rng, 0, 3) * rnd::integer(rng, 1, 9);
        }
        const auto table = rnd::WeightedTable::create(weights).value();
        REQUIRE(follows(
            weights, [&] { return table(rng); }, 30'000));
    }
    const auto huge = rnd::WeightedTable::create({DBL_MAX, 0, DBL_MAX}).value();
    CHECK(follows({1, 0, 1}, [&] { return huge(rng); }));
    CHECK_ERROR("at least one", rnd::WeightedTable::create(std::vector<int>{}));
    CHECK_ERROR("at least one", rnd::WeightedTable::create({0, 0}));
    CHECK_ERROR("weights[1]", rnd::WeightedTable::create({1, -1}));
    CHECK_ERROR("weights[0]", rnd::WeightedTable::create({std::nan("")}));
}

TEST_CASE("every order of a shuffle is as likely as any other") {
    rnd::Rng rng;
    CHECK(is_even(24, [&] {
        std::array items = {0, 1, 2, 3};
        rnd::shuffle(rng, items);
        int rank = 0;
        while (std::prev_permutation(items.begin(), items.end())) {
            ++rank;
        }
        return rank;
    }));
    const std::array faces = {2, 0, 1};
    CHECK(is_even(3, [&] { return rnd::choose(rng, faces); }));
}

TEST_CASE("a sample is the start of a shuffle") {
    for (int seed = 0; seed < 200; ++seed) {
        rnd::Rng rng(sb::Seed{seed});
        std::vector<int> all(rnd::below(rng, 60U));
        std::iota(all.begin(), all.end(), 0);
        std::vector<int> picks(rnd::below(rng, all.size() + 1));
        rnd::Rng twin = rng;
        rnd::shuffle(twin, all);
        REQUIRE_OK(rnd::sample(rng, all.size(), picks));
        REQUIRE(std::equal(picks.begin(), picks.end(), all.begin()));
    }
    rnd::Rng rng;
    std::array<std::uint64_t, 100> few{};
    REQUIRE_OK(rnd::sample(rng, UINT64_MAX, few));
    CHECK(std::set(few.begin(), few.end()).size() == few.size());
    CHECK_ERROR("100 different items out of 99", rnd::sample(rng, 99, few));
    std::array<std::uint8_t, 1> bytes{};
    CHECK_ERROR("does not fit", rnd::sample(rng, 257, bytes));
}

TEST_CASE("points cover discs and spheres evenly") {
    struct HostVector {
        float x, y, z;
    };
    rnd::Rng rng;
    double furthest_off = 0;
    CHECK(is_even(100, [&] {
        const sb::Vec2 p = rnd::in_disc(rng);
        return tenth(std::pow(norm(p.x, p.y), 2)) * 10 + sector(p.x, p.y);
    }));
    CHECK(is_even(10, [&] {
        const sb::Vec2 p = rnd::on_circle(rng);
        furthest_off = std::max(furthest_off, std::abs(norm(p.x, p.y) - 1));
        return sector(p.x, p.y);
    }));
    CHECK(is_even(100, [&] {
        const auto p = rnd::in_sphere<HostVector>(rng);
        return tenth(std::pow(norm(p.x, p.y, p.z), 3)) * 10 + sector(p.z, p.y);
    }));
    CHECK(is_even(100, [&] {
        const auto p = rnd::on_sphere<HostVector>(rng);
        furthest_off = std::max(furthest_off, std::abs(norm(p.x, p.y, p.z) - 1));
        return tenth((p.x + 1.0) / 2) * 10 + sector(p.z, p.y);
    }));
    CHECK(furthest_off < 1e-7);
}
