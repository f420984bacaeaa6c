#include "particles/oracle.hpp"
#include "support/bench.hpp"

#include <seedbed/particles.hpp>

namespace {

namespace fx = sb::particles;

/// The oracle steps each particle from its birth, 60 times a second.
void add_sampling(float crowd) {
    fx::Effect effect = fx::fire();
    for (fx::Emitter& emitter : effect.emitters) {
        emitter.rate *= crowd;
    }
    const std::size_t count = plain::particles(effect, 0.5, 1).size();
    bench::Job(sb::text("particles sample fire of ", count))
        .ours([=](benchmark::State& state, sb::Context& /*ctx*/) {
            const auto system = fx::System::create(effect).value();
            std::vector<fx::Particle> buffer(system.capacity());
            for ([[maybe_unused]] auto iteration : state) {
                benchmark::DoNotOptimize(system.sample(buffer, 0.5).value().data());
            }
        })
        .peer("stepping", [=](benchmark::State& state) {
            for ([[maybe_unused]] auto iteration : state) {
                benchmark::DoNotOptimize(plain::particles(effect, 0.5, 1.0 / 60).data());
            }
        });
}

void add_drawing(const fx::Effect& effect, int side) {
    const sb::Extent2 size = {side, side};
    const auto pixels = static_cast<float>(side);
    const fx::Placement at = {{pixels * 0.5F, pixels * 0.88F}, pixels * 0.55F};
    bench::Job(sb::text("particles frame ", effect.name, " ", size))
        .ours([=](benchmark::State& state, sb::Context& ctx) {
            const auto system = fx::System::create(effect).value();
            sb::Grid2<sb::Rgba8> image(size);
            for ([[maybe_unused]] auto iteration : state) {
                fx::draw(image.view(), system, 0.5, at, ctx).value();
            }
        })
        .peer("stamped circles", [=](benchmark::State& state) {
            for ([[maybe_unused]] auto iteration : state) {
                benchmark::DoNotOptimize(plain::picture(size, effect, 0.5, at).data());
            }
        });
}

void add_baking(int frames, bool trim) {
    bench::Job(sb::text("particles sheet of ", frames, " fire 128x128", trim ? " trimmed" : ""))
        .ours([=](benchmark::State& state, sb::Context& ctx) {
            const fx::Effect effect = fx::fire();
            for ([[maybe_unused]] auto iteration : state) {
                benchmark::DoNotOptimize(
                    fx::make_sheet(effect, {.frames = frames, .layout = {trim}}, ctx).has_value());
            }
        });
}

const bench::Suite suite([] {
    add_sampling(1);
    add_sampling(10);
    // 405 squared is ten times the pixels.
    for (const int side : {128, 405}) {
        for (const auto preset : {fx::fire, fx::smoke, fx::sparks}) {
            add_drawing(preset(sb::Seed{1}), side);
        }
    }
    add_baking(24, false);
    add_baking(240, false);
    add_baking(240, true);
});

} // namespace
