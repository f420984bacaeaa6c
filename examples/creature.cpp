// Bakes a generated creature into sheet.png, and draws one frame of a hand-built one as worm.png.
#include <seedbed/creature.hpp>
#include <seedbed/io.hpp>
#include <seedbed/random.hpp>

#include <cstdio>

namespace sb = seedbed;
namespace cr = seedbed::creature;

namespace {

sb::Result<> bake(sb::Seed seed) {
    const auto rig = cr::make_body({.seed = seed}).and_then(cr::make_rig);
    SEEDBED_TRY(rig);
    const auto sheet = cr::make_sheet(*rig, {.look = {.size = 64, .pixel_art = true}});
    SEEDBED_TRY(sheet);
    SEEDBED_TRY(sb::io::write_png("sheet.png", sheet->image.view()));
    const std::string json = sb::io::json_text(sb::io::sheet_json(*sheet, "sheet.png"));
    return sb::io::write_file("sheet.json", sb::io::as_bytes(json));
}

/// The smallest creature: a chain of two to four parts that wiggles.
cr::Body worm(sb::Seed seed) {
    sb::random::Rng rng(seed);
    cr::Body body;
    for (int i = 0, count = sb::random::integer(rng, 2, 4); i < count; ++i) {
        body.parts.push_back({.name = sb::text(i),
                              .parent = i == 0 ? "" : sb::text(i - 1),
                              .position = i == 0 ? sb::Vec3(0, 0.3F, 0.4F) : sb::Vec3(0, 0, -0.4F),
                              .radius = sb::random::uniform(rng, 0.12F, 0.3F),
                              .color = sb::rgb(i % 2 == 0 ? 0xF2A541 : 0x4FB286),
                              .walk = {.angles = {0, 25, 0}, .lag = 0.2F * static_cast<float>(i)}});
    }
    return body;
}

sb::Result<> draw_one_frame(const cr::Body& body) {
    const auto rig = cr::make_rig(body);
    SEEDBED_TRY(rig);
    const cr::Look look = {.size = 128};
    const auto framing = cr::fit(*rig, look);
    SEEDBED_TRY(framing);

    sb::Context ctx;
    sb::Grid2<sb::Rgba8> frame({look.size, look.size});
    SEEDBED_TRY(cr::draw(frame.view(), *rig, {.phase = 0.37, .heading = 70}, look, *framing, ctx));
    return sb::io::write_png("worm.png", frame.view());
}

} // namespace

int main() {
    const sb::Seed seed{"mossy"};
    const auto saved = bake(seed).and_then([&] { return draw_one_frame(worm(seed)); });
    std::puts(saved ? "wrote sheet.png, sheet.json and worm.png" : saved.error().message.c_str());
    return saved ? 0 : 1;
}
