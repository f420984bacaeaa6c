// Draws four gems into an atlas with OpenGL, reads it back, and writes it to gems.png.
#include "support/headless_gl.hpp"

#include <seedbed/gl.hpp>
#include <seedbed/icon.hpp>
#include <seedbed/io.hpp>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <vector>

namespace sb = seedbed;

namespace {

sb::Result<> draw_gems() {
    // A game has a context already, and passes glfwGetProcAddress or the like.
    const auto context = headless::GlContext::create();
    SEEDBED_TRY(context);
    const auto get_proc_address = (*context)->get_proc_address();

    const auto gem = std::make_shared<sb::Model>();
    gem->mesh.positions = {{0, 1.4F, 0}, {0, -1.4F, 0}, {1, 0, 0},
                           {0, 0, 1},    {-1, 0, 0},    {0, 0, -1}};
    gem->mesh.indices = {0, 3, 2, 0, 4, 3, 0, 5, 4, 0, 2, 5, 1, 2, 3, 1, 3, 4, 1, 4, 5, 1, 5, 2};
    const sb::icon::Options options = {.style = {.shadow = {.opacity = 0.4F}}};
    std::vector<sb::raster::Scene> scenes;
    for (const std::uint32_t color : {0xE8425AU, 0xF5B73CU, 0x4CC96BU, 0x3FC5E8U}) {
        SEEDBED_TRY(sb::icon::compose(scenes.emplace_back(), *gem, options));
        scenes.back().instances[0].colors = {sb::to_linear(sb::rgb(color))};
    }

    auto renderer = sb::gl::Renderer::create(get_proc_address);
    SEEDBED_TRY(renderer);
    SEEDBED_TRY(renderer->upload(gem));
    auto atlas = renderer->make_atlas(options.extent(), 4);
    SEEDBED_TRY(atlas);
    SEEDBED_TRY(renderer->draw(*atlas, scenes, options.style));
    // The UI can now draw from atlas->texture(), at atlas->corner(i).

    sb::gl::Ticket ticket;
    SEEDBED_TRY(renderer->read(ticket, *atlas));
    // A game would go on with its frames until ticket.ready().
    return ticket.wait().and_then(
        [](auto pixels) { return sb::io::write_png("gems.png", pixels); });
}

} // namespace

int main() {
    if (const sb::Result<> drawn = draw_gems(); !drawn) {
        std::puts(drawn.error().message.c_str());
        return 1;
    }
}
