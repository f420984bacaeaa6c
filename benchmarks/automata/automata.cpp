#include "automata/oracle.hpp"
#include "support/bench.hpp"

#include <seedbed/automata.hpp>

namespace {

namespace ca = sb::automata;

/// Neither side's time depends on the rule or on the cells.
void add_steps(const sb::Extent2& size, const ca::StepOptions& options) {
    const auto random_bits = [size] {
        ca::BitGrid bits(size);
        ca::fill(bits.view(), sb::Seed{1}).value();
        return bits;
    };
    const ca::Rule rule = *ca::parse_rule("B3678/S34678");
    bench::Job(sb::text("automaton ", size, ", ", options.steps, " steps, ",
                        names_of(options.border)[static_cast<std::size_t>(options.border)]),
               30)
        .ours([=](benchmark::State& state, sb::Context& ctx) {
            ca::BitGrid bits = random_bits();
            for ([[maybe_unused]] auto iteration : state) {
                ca::step(bits.view(), rule, options, ctx).value();
            }
        })
        .peer("byte a cell", [=](benchmark::State& state) {
            oracle::ByteAutomaton plain(random_bits());
            for ([[maybe_unused]] auto iteration : state) {
                for (int done = 0; done < options.steps; ++done) {
                    plain.step(rule, options.border);
                }
                benchmark::DoNotOptimize(plain.cells().data());
            }
        });
}

void add_cave(const sb::Extent2& size) {
    bench::Job(sb::text("cave ", size)).ours([=](benchmark::State& state, sb::Context& ctx) {
        ca::CaveOptions options{.size = size};
        ca::Cave cave = *ca::make_cave(options, ctx);
        for ([[maybe_unused]] auto iteration : state) {
            options.seed = options.seed.at(0);
            ca::dig_cave(cave, options, ctx).value();
        }
    });
}

const bench::Suite suite([] {
    for (const sb::Extent2& size : {sb::Extent2{64, 64}, {65, 65}, {101, 75}, {1000, 999}}) {
        add_steps(size, {1, ca::Border::dead});
        add_steps(size, {5, ca::Border::wrap});
    }
    add_steps({4096, 4096}, {1, ca::Border::dead});
    for (const sb::Extent2& size : {sb::Extent2{64, 48}, {256, 256}, {1024, 1024}, {4096, 4096}}) {
        add_cave(size);
    }
});

} // namespace
