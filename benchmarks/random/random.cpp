#include "peers.hpp"
#include "support/bench.hpp"

#include <seedbed/random.hpp>

#include <random>
#include <vector>

namespace {

namespace rnd = sb::random;

bench::Body filling(std::size_t count, void (*fill)(std::span<float>, std::uint32_t)) {
    return [=](benchmark::State& state) {
        std::vector<float> values(count);
        std::uint32_t key = 0;
        for (auto _ : state) {
            fill(values, ++key);
            benchmark::ClobberMemory();
        }
    };
}

constexpr std::size_t draw_count = 4096;

/// Times `draw(rng)`. The standard distributions run on the same generator as ours.
template <class Draw>
auto drawing(Draw draw) {
    return [=](benchmark::State& state, auto&... /*ctx*/) {
        Draw own = draw; // NOLINT(performance-unnecessary-copy-initialization): some have state
        rnd::Rng rng(sb::Seed{7});
        std::vector<decltype(own(rng))> values(draw_count);
        for (auto _ : state) {
            rnd::Rng local = rng;
            for (auto& value : values) {
                value = own(local);
            }
            rng = local;
            benchmark::DoNotOptimize(values.data());
            benchmark::ClobberMemory();
        }
    };
}

const bench::Suite random_jobs([] {
    for (const std::size_t count : {std::size_t{256}, std::size_t{65'536}, std::size_t{1} << 22U}) {
        bench::Job job(sb::text("random fill, ", count, " floats"), count > 256 ? 4 : 0);
        job.ours([=](benchmark::State& state, sb::Context& ctx) {
            std::vector<float> values(count);
            int key = 0;
            for (auto _ : state) {
                rnd::fill(values, sb::Seed{++key}, ctx).value();
                benchmark::ClobberMemory();
            }
        });
#ifdef SEEDBED_HAVE_RANDOM123
        job.peer("Philox4x32", filling(count, peers::philox_floats));
#endif
    }

    bench::Job("random one by one, 4096 floats", 1)
        .ours(drawing([](rnd::Rng& rng) { return rnd::unit(rng); }))
        .peer("xoshiro256++", filling(draw_count, peers::xoshiro_floats));
    bench::Job("random one by one, 4096 dice")
        .ours(drawing([](rnd::Rng& rng) { return rnd::integer(rng, 1, 6); }))
        .peer("std", drawing(std::uniform_int_distribution<int>(1, 6)));
    bench::Job("random one by one, 4096 normals")
        .ours(drawing([](rnd::Rng& rng) { return rnd::normal(rng); }))
        .peer("std", drawing(std::normal_distribution<float>()));

    std::vector<float> weights(100);
    rnd::fill(weights, sb::Seed{1}).value();
    bench::Job("random one by one, 4096 picks of 100 weights")
        .ours(drawing(rnd::WeightedTable::create(weights).value()))
        .peer("std", drawing(std::discrete_distribution<int>(weights.begin(), weights.end())));
});

} // namespace
