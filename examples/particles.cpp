// Samples a fountain as a game would each frame, then bakes a blue fire into flame.png and
// flame.json.
#include <seedbed/io.hpp>
#include <seedbed/particles.hpp>

#include <cstdio>
#include <vector>

namespace sb = seedbed;

namespace {

sb::Result<> play_fountain() {
    const auto fountain = sb::particles::System::create(
        {.loop = 60,
         .emitters = {{.rate = 200,
                       .velocity = {0, 5, 0},
                       .gravity = {0, -9.8F, 0},
                       .colors = {sb::rgb(0xFFFFFF), {60, 140, 255, 0}}}}});
    SEEDBED_TRY(fountain);
    std::vector<sb::particles::Particle> buffer(fountain->capacity());
    for (const double time : {0.25, 0.5, 3600.0}) {
        const auto alive = fountain->sample(buffer, time, {.start = 0});
        SEEDBED_TRY(alive);
        std::printf("%zu drops at %g s\n", alive->size(), time);
    }
    return {};
}

sb::Result<> bake_flame() {
    sb::particles::Effect flame = sb::particles::fire(sb::Seed{"torch"});
    for (sb::particles::Emitter& emitter : flame.emitters) {
        for (sb::Rgba8& color : emitter.colors) {
            std::swap(color.r, color.b);
        }
    }
    const auto sheet = sb::particles::make_sheet(flame, {.size = {96, 128}});
    SEEDBED_TRY(sheet);
    SEEDBED_TRY(sb::io::write_png("flame.png", sheet->image.view()));
    const std::string json = sb::io::json_text(sb::io::sheet_json(*sheet, "flame.png"));
    return sb::io::write_file("flame.json", sb::io::as_bytes(json));
}

} // namespace

int main() {
    if (const auto done = play_fountain().and_then(bake_flame); !done) {
        std::puts(done.error().message.c_str());
        return 1;
    }
}
