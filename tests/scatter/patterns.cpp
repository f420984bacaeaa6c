#include "oracle.hpp"
#include "support/catch.hpp"

#include <seedbed/scatter.hpp>

#include <cmath>

namespace sc = sb::scatter;

namespace {

/// Whether the cells of a grid of 2^bits to a side each hold `each` of the points from `first` on.
template <std::size_t D>
bool stratified(const sc::Sequence<D>& sequence, std::uint32_t first,
                const std::array<int, D>& bits, int each) {
    int total = 0;
    for (const int along : bits) {
        total += along;
    }
    std::vector<int> counts(std::size_t{1} << total);
    for (std::uint32_t i = 0; i < counts.size() * sb::to_size(each); ++i) {
        std::size_t cell = 0;
        for (std::size_t axis = 0; axis < D; ++axis) {
            const double at = sequence[first + i][static_cast<int>(axis)];
            cell = (cell << bits[axis]) + static_cast<std::size_t>(std::ldexp(at, bits[axis]));
        }
        ++counts.at(cell);
    }
    return counts == std::vector<int>(counts.size(), each);
}

} // namespace

TEST_CASE("a jittered grid has one point in each cell, and chunks agree") {
    for (const double jitter : {0.0, 0.4, 1.0}) {
        const sc::JitterOptions options{.seed = sb::Seed{3}, .spacing = 2.5, .jitter = jitter};
        const sc::Box2 box{.origin = {-5'000'000'000'000'000'000, 15}, .hi = {50, 25}};
        oracle::Points<2> points;
        REQUIRE_OK(sc::jittered(points, box, options));
        REQUIRE(points.size() == 200);
        double furthest = 0;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const std::size_t row = i / 20;
            const sc::Position<2> off =
                points[i].position / 2.5 - sc::Position<2>(i % 20, row) - 0.5;
            furthest = std::max({furthest, std::abs(off.x), std::abs(off.y)});
        }
        CHECK(furthest == Approx(jitter / 2).margin(0.01));
        const auto find = [&](auto& out, const auto& part) {
            return sc::jittered(out, part, options);
        };
        CHECK((oracle::in_chunks(box, 7, find) == oracle::by_identity(points)));
    }
}

TEST_CASE("a jittered grid has three dimensions, a density and limits") {
    oracle::Points<3> points;
    const sc::Box3 box{.origin = {-4, -5, -6}, .hi = {10, 20, 30}};
    REQUIRE_OK(sc::jittered(points, box, {.jitter = 0.5}));
    CHECK(points.size() == 6000);
    CHECK(oracle::closer_than(points, 0.5) == 0);
    REQUIRE_OK(sc::jittered(points, box,
                            [](const sc::Point3& point) { return point.position.z / 30; }, {}));
    CHECK(static_cast<double>(points.size()) == Approx(3000).epsilon(0.04));
    CHECK_ERROR("jitter must be from 0 to 1", sc::jittered(points, box, {.jitter = 2}));
    CHECK_ERROR("the limit is 50000000", sc::jittered(points, box, {.spacing = 0.01}));
}

TEST_CASE("any aligned run of the sequence fills every grid of that many cells") {
    for (const std::uint32_t first : {0U, 1024U, 0xFFFF'FC00U}) {
        for (int x = 0; x <= 10; ++x) {
            CHECK(stratified<2>(sc::Sequence<2>(sb::Seed{x}), first, {x, 10 - x}, 1));
            for (int y = 0; x + y <= 9; ++y) {
                CHECK(stratified<3>(sc::Sequence<3>(sb::Seed{y}), first, {x, y, 9 - x - y}, 2));
            }
        }
    }
    CHECK((sc::Sequence<2>(sb::Seed{1})[5] != sc::Sequence<2>(sb::Seed{2})[5]));
}
