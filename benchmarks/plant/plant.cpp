#include "support/bench.hpp"

#include <seedbed/plant/model.hpp>
#include <seedbed/plant/species.hpp>

namespace {

const bench::Suite suite([] {
    for (const int steps : {7, 9, 11}) {
        bench::Job(sb::text("plant model, ", steps, " steps of 3 branches"))
            .ours([=](benchmark::State& state, sb::Context& ctx) {
                const auto species =
                    *sb::plant::parse("axiom: A(1)\nangle: 120\n"
                                      "A(l) -> F(l) [+(60) ~L(l)] [&(35) A(l*0.7)] / [&(40) "
                                      "A(l*0.7)] / &(20) A(l*0.8)");
                const auto drawing = *sb::plant::grow(species, {.steps = steps}, ctx);
                const auto textures = *sb::plant::make_textures(species.look);
                sb::Model model;
                for ([[maybe_unused]] auto iteration : state) {
                    sb::plant::build(model, drawing, species.look, textures, ctx).value();
                }
            });
    }
});

} // namespace
