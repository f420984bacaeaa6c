// Whole creatures. Frames go through the first 33 seeds in turn, which hold every build or nearly.
#include "support/bench.hpp"

#include <seedbed/creature.hpp>

#include <vector>

namespace {

namespace cr = sb::creature;

constexpr std::size_t herd = 33;

cr::Rig rig_of(std::size_t seed) {
    return *cr::make_body({.seed = sb::Seed{seed}}).and_then(cr::make_rig);
}

void add_frame(const char* name, const cr::Look& look) {
    bench::Job(sb::text("creature frame, ", look.size, " ", name))
        .ours([=](benchmark::State& state, sb::Context& ctx) {
            std::vector<std::pair<cr::Rig, cr::Framing>> creatures;
            for (std::size_t seed = 0; seed < herd; ++seed) {
                const cr::Rig rig = rig_of(seed);
                creatures.emplace_back(rig, *cr::fit(rig, look));
            }
            sb::Grid2<sb::Rgba8> out({look.size, look.size});
            std::size_t turn = 0;
            for ([[maybe_unused]] auto iteration : state) {
                const auto& [rig, framing] = creatures[turn++ % herd];
                const auto time = static_cast<float>(turn % 1000);
                cr::draw(out.view(), rig, {.phase = time * 0.1F, .heading = time * 15}, look,
                         framing, ctx)
                    .value();
            }
        });
}

void add_sheet(const char* name, const cr::Look& look) {
    bench::Job(sb::text("creature sheet of 240 frames, ", look.size, " ", name))
        .ours([=](benchmark::State& state, sb::Context& ctx) {
            const cr::Rig rig = rig_of(0);
            for ([[maybe_unused]] auto iteration : state) {
                benchmark::DoNotOptimize(
                    *cr::make_sheet(rig, {.look = look, .animations = {cr::Animation::walk}}, ctx));
            }
        });
}

const bench::Suite creature_suite([] {
    add_frame("default", {});
    add_frame("one sample", {.samples = 1});
    add_frame("default", {.size = 64});
    add_frame("pixel art", {.size = 64, .pixel_art = true});
    add_sheet("default", {});
    add_sheet("pixel art", {.size = 64, .pixel_art = true});
    bench::Job("creature from seed to rig").ours([](benchmark::State& state, sb::Context&) {
        std::size_t turn = 0;
        for ([[maybe_unused]] auto iteration : state) {
            benchmark::DoNotOptimize(rig_of(turn++ % herd));
        }
    });
    bench::Job("creature pose").ours([](benchmark::State& state, sb::Context&) {
        const cr::Rig rig = rig_of(0);
        std::vector<cr::Joint> joints(rig.bones.size());
        double phase = 0;
        for ([[maybe_unused]] auto iteration : state) {
            cr::pose(joints, rig, cr::Animation::walk, phase += 0.01);
            benchmark::ClobberMemory();
        }
    });
});

} // namespace
