// Frames an engine's own vertices in a wide picture, for Vulkan.
#include <seedbed/camera.hpp>

#include <array>
#include <cstdio>

namespace sb = seedbed;

struct Vertex {
    std::array<float, 3> position;
    std::array<float, 2> uv;
};

int main() {
    const std::array<Vertex, 3> sail = {
        {{{0, 0, 0}, {0, 1}}, {{3, 0, 1}, {1, 1}}, {{0, 5, 0}, {0, 0}}}};

    const sb::Strided<const sb::Vec3> positions(&sail[0].position, sail.size(), sizeof(Vertex));
    const auto framing = sb::camera::fit(
        positions, {.yaw = 20, .projection = sb::camera::Projection::perspective},
        {.size = {320, 180}, .margin = 8, .clip_space = sb::camera::ClipSpace::vulkan});
    const glm::mat4 to_clip(framing->projection * framing->view);

    for (std::size_t i = 0; i < positions.size(); ++i) {
        const glm::vec4 clip = to_clip * glm::vec4(positions[i], 1);
        std::printf("pixel %.1f, %.1f\n", 160 + 160 * clip.x / clip.w, 90 + 90 * clip.y / clip.w);
    }
}
