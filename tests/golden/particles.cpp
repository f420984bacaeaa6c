#include "golden.hpp"

#include <seedbed/particles.hpp>

namespace {

void digest_particles(golden::Digest& digest, sb::Context& ctx) {
    for (const auto preset : {sb::particles::fire, sb::particles::smoke, sb::particles::sparks}) {
        sb::particles::Effect effect = preset(sb::Seed{5});
        effect.emitters.front().shape = sb::particles::Shape::box;
        effect.emitters.back().shape = sb::particles::Shape::ring;
        const auto system = sb::particles::System::create(effect).value();
        std::vector<sb::particles::Particle> buffer(system.capacity());
        digest.add_all(system.sample(buffer, 1234.5).value());
        const sb::particles::SheetOptions options = {
            .size = {24, 24}, .frames = 3, .layout = {true}};
        digest.add_all(sb::particles::make_sheet(effect, options, ctx).value().image);
    }
}

const golden::Case particles_presets("particles/presets", 0x0F7F73213766680BU, digest_particles);

} // namespace
