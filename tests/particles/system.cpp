#include "oracle.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"

#include <limits>

namespace {

using sb::particles::Effect;
using sb::particles::Particle;
using sb::particles::Shape;
using sb::particles::System;

std::vector<Particle> alive_at(const Effect& effect, double time,
                               const sb::particles::Window& window = {}) {
    const System system = System::create(effect).value();
    std::vector<Particle> buffer(system.capacity());
    buffer.resize(system.sample(buffer, time, window).value().size());
    return buffer;
}

Effect random_effect(int seed) {
    sb::random::Rng rng{sb::Seed{seed}};
    const auto upto = [&](float most) {
        return sb::random::chance(rng, 0.2) ? 0 : sb::random::uniform(rng, 0.0F, most);
    };
    const auto any = [&] { return sb::random::in_sphere(rng) * 3.0F; };
    Effect effect = {.seed = sb::Seed{seed}, .loop = 0.2 + upto(2)};
    for (int i = 0; i < 3; ++i) {
        effect.emitters.push_back({.rate = upto(20),
                                   .lifetime = 0.05F + upto(3),
                                   .lifetime_spread = upto(0.9F),
                                   .shape = static_cast<Shape>(i),
                                   .center = any(),
                                   .extent = {upto(1), upto(1), upto(1)},
                                   .velocity = any(),
                                   .scatter = {upto(1), upto(1), upto(1)},
                                   .gravity = any(),
                                   .drag = upto(seed % 4 == 0 ? 2e-5F : 5),
                                   .gather = upto(1),
                                   .sway = upto(0.3F),
                                   .sway_rate = upto(3),
                                   .sway_spread = upto(1),
                                   .radii = {upto(1), upto(1), upto(1)},
                                   .radius_spread = upto(1),
                                   .colors = {{255, 40, 0, 9}, {0, 200, 90, 255}},
                                   .follows = upto(1) > 0.5F});
    }
    return effect;
}

void require_alike(const std::vector<Particle>& found, const std::vector<Particle>& expected) {
    REQUIRE(found.size() == expected.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
        const Particle& a = found[i];
        const Particle& b = expected[i];
        REQUIRE(a.emitter == b.emitter);
        REQUIRE(std::max({sb::math::length(a.position - b.position),
                          sb::math::length(a.velocity - b.velocity), std::abs(a.radius - b.radius),
                          std::abs(a.age - b.age), std::abs(a.life - b.life),
                          std::abs(a.color.r - b.color.r), std::abs(a.color.g - b.color.g),
                          std::abs(a.color.b - b.color.b), std::abs(a.color.a - b.color.a)}) <
                5e-4F);
    }
}

} // namespace

TEST_CASE("particles are where stepping through their lives takes them") {
    std::size_t seen = 0;
    for (int seed = 0; seed < 60; ++seed) {
        INFO("seed " << seed);
        const Effect effect = random_effect(seed);
        for (const double time : {0.0, -3.7, effect.loop, 0.31 * seed, 86400.5}) {
            const auto found = alive_at(effect, time);
            require_alike(found, plain::particles(effect, time, 1e-3));
            seen += found.size();
        }
    }
    CHECK(seen > 3000);
}

TEST_CASE("an effect repeats, and nothing jumps where the loop closes") {
    for (int seed = 0; seed < 30; ++seed) {
        Effect effect = random_effect(seed);
        require_alike(alive_at(effect, effect.loop - 1e-9), alive_at(effect, 0));
        effect.loop = 1.5;
        CHECK(alive_at(effect, 0.25) == alive_at(effect, 0.25 + 1.5e9));
        CHECK(alive_at(effect, 0.25) == alive_at(effect, 0.25 - 3));
    }
}

TEST_CASE("births keep to the rate, and fill the shape") {
    for (const Shape shape : {Shape::ball, Shape::box, Shape::ring}) {
        const auto alive = alive_at({.loop = 1e6,
                                     .emitters = {{.rate = 2000,
                                                   .lifetime = 2,
                                                   .shape = shape,
                                                   .extent = {2, 1, 2},
                                                   .velocity = {0, 0, 0},
                                                   .scatter = {0, 0, 0}}}},
                                    777'777.7);
        CHECK(double(alive.size()) == Approx(4000).margin(1));
        double square = 0;
        for (const Particle& p : alive) {
            square += p.position.x * p.position.x / double(alive.size());
        }
        const double mean = shape == Shape::ball ? 4.0 / 5 : shape == Shape::box ? 4.0 / 3 : 2;
        CHECK(square == Approx(mean).epsilon(0.06));
    }
}

TEST_CASE("a window starts and stops the births") {
    const Effect effect = {.emitters = {{.rate = 100}}};
    CHECK(alive_at(effect, 9.9, {10, 20}).empty());
    CHECK(alive_at(effect, 10.5, {10, 20}).size() == 50);
    CHECK(alive_at(effect, 15, {10, 20}) == alive_at(effect, 15));
    CHECK(alive_at(effect, 20.75, {10, 20}).size() == 25);
    CHECK(alive_at(effect, 21, {10, 20}).empty());
}

TEST_CASE("a follower repeats its leader, and other emitters and seeds do not") {
    const Effect effect = {.emitters = {{}, {.follows = true}, {}}};
    const auto alive = alive_at(effect, 0);
    REQUIRE(alive.size() == 90);
    CHECK(alive[7].position == alive[37].position);
    CHECK(alive[7].position != alive[67].position);
    CHECK(alive_at({.seed = sb::Seed{2}, .emitters = {{}}}, 0)[7].position != alive[7].position);
}

TEST_CASE("sampling allocates nothing, at any finite time") {
    const System system = System::create(sb::particles::fire()).value();
    std::vector<Particle> buffer(system.capacity());
    const support::AllocationMeter meter;
    std::size_t fewest = SIZE_MAX;
    for (const double time : {0.0, -1e-300, 1e300, -DBL_MAX, 12.3}) {
        fewest =
            std::min(fewest, system.sample(buffer, time, {-HUGE_VAL, HUGE_VAL}).value().size());
    }
    CHECK(meter.count() == 0);
    CHECK(fewest > 100);
}

TEST_CASE("bad effects are refused") {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    CHECK_ERROR("emitters[1].radii[1] must be from 0",
                System::create({.emitters = {{}, {.radii = {1, -1}}}}));
    CHECK_ERROR("emitters[0].gravity[1] must be a finite",
                System::create({.emitters = {{.gravity = {0, nan, 0}}}}));
    CHECK_ERROR("emitters[0].colors needs", System::create({.emitters = {{.colors = {}}}}));
    CHECK_ERROR("emitters[0].lifetime must", System::create({.emitters = {{.lifetime = 0}}}));
    CHECK_ERROR("loop must", System::create({.loop = 0}));
    CHECK_ERROR("emitters[1].rate and lifetime take the effect past the limit",
                System::create({.emitters = {{.rate = 6e4F}, {.rate = 6e4F}}}));

    const System system = System::create({.emitters = {{}}}).value();
    std::vector<Particle> buffer(system.capacity());
    CHECK_ERROR("time must be a finite", system.sample(buffer, nan));
    CHECK_ERROR("holds 3 particles", system.sample(std::span(buffer).first(3), 0));
}
