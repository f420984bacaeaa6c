#include "../../examples/cli/scatter_spectrum.hpp"
#include "meshes.hpp"
#include "oracle.hpp"
#include "support/catch.hpp"

#include <seedbed/scatter.hpp>

#include <cmath>
#include <complex>

namespace sc = sb::scatter;

namespace {

struct Verdict {
    /// The mean power below 0.4 cycles to a radius.
    double low_band = 0;
    /// The furthest that a frequency stands above the mean of its ring, as a ratio.
    double peak = 0;
    /// The worst ring's variance over its squared mean, as a multiple of what chance alone gives.
    double anisotropy = 0;
};

constexpr int squares = 100;
constexpr double square_side = 24;

/// `find(out, i)` gives the points of square `i`, whose side is 24 radii.
template <class Find>
Verdict judge(const Find& find) {
    constexpr int highest = cli::Spectrum::highest;
    cli::Spectrum spectrum;
    oracle::Points<2> points;
    for (int i = 0; i < squares; ++i) {
        find(points, i);
        spectrum.add(points, square_side);
    }
    std::vector<std::vector<double>> rings(highest);
    for (int v = 0; v < highest; ++v) {
        for (int u = -highest; u < highest; ++u) {
            if (const auto ring = sb::to_size(std::lround(std::hypot(u, v))); ring < rings.size()) {
                rings[ring].push_back(spectrum(u, v));
            }
        }
    }
    Verdict verdict;
    for (std::size_t ring = 2; ring < rings.size(); ++ring) {
        double mean = 0;
        double square = 0;
        for (const double power : rings[ring]) {
            mean += power / static_cast<double>(rings[ring].size());
            square += power * power / static_cast<double>(rings[ring].size());
        }
        const double strongest = *std::max_element(rings[ring].begin(), rings[ring].end());
        verdict.low_band += ring < 10 ? mean / 8 : 0;
        verdict.peak = std::max(verdict.peak, strongest / mean);
        // Inner rings are short, and the power climbs steeply across each.
        const double spread = ring < 20 ? 0 : square / (mean * mean) - 1;
        verdict.anisotropy = std::max(verdict.anisotropy, spread * squares);
    }
    return verdict;
}

void check_blue(const Verdict& verdict) {
    CHECK(verdict.low_band < 0.125);
    CHECK(verdict.peak < 1.65);
    CHECK(verdict.anisotropy < 1.8);
}

} // namespace

TEST_CASE("the endless scatter is blue noise, also when it is put together from chunks") {
    check_blue(judge([](oracle::Points<2>& out, int i) {
        const sc::Box2 box{.origin = {INT64_MIN + std::int64_t{24} * i, -12}, .hi = {24, 24}};
        out = oracle::in_chunks(
            box, 8, [](auto& some, const auto& part) { return sc::poisson(some, part, {}); });
    }));
}

TEST_CASE("a thinned scatter is blue noise") {
    check_blue(judge([](oracle::Points<2>& out, int i) {
        const auto quarter = [](const sc::Point2& /*point*/) { return 0.23; };
        sc::poisson(out, {.hi = {24, 24}}, quarter, {.seed = sb::Seed{i}, .radius = 0.5}).value();
    }));
}

TEST_CASE("a surface's points are blue noise, whatever its triangles") {
    const sb::Mesh flat = meshes::field(28, 0);
    std::vector<sc::SurfacePoint> points;
    check_blue(judge([&](oracle::Points<2>& out, int i) {
        sc::on_surface(points, flat, {.seed = sb::Seed{i}}).value();
        out.clear();
        for (const sc::SurfacePoint& point : points) {
            const sc::Position<2> at(point.position.x - 2, point.position.z - 2);
            if (std::min(at.x, at.y) >= 0 && std::max(at.x, at.y) < square_side) {
                out.push_back({at});
            }
        }
    }));
}

TEST_CASE("the same measure sees the lattice in a jittered grid") {
    const Verdict verdict = judge([](oracle::Points<2>& out, int i) {
        sc::jittered(out, {.hi = {24, 24}}, {.seed = sb::Seed{i}, .jitter = 0.9}).value();
    });
    CHECK(verdict.peak > 3);
}

TEST_CASE("half a million points show no peak at the frequencies of cells or tiles") {
    // A cell is 4096 units, and at this radius a unit is 363 quanta. A tile is 256 cells.
    constexpr double cell = 4096 * 363 * 0x1p-21;
    constexpr double side = 5 * 256 * cell;
    constexpr double per_cell = sb::math::tau / cell;
    oracle::Points<2> points;
    REQUIRE_OK(sc::poisson(points, {.hi = {side, side}}, {}));
    for (const auto& [u, v] :
         {std::pair{1.0, 0.0}, {0, 1}, {1, 1}, {1, -1}, {2, 0}, {0, 2}, {1.0 / 256, 0}}) {
        std::complex<double> sum;
        for (const sc::Point2& point : points) {
            sum += std::polar(1.0, per_cell * (u * point.position.x + v * point.position.y));
        }
        // Chance gives 1 on average, and passes 6 once in 400 times.
        CHECK(std::norm(sum) / static_cast<double>(points.size()) < 6);
    }
}
