// What to draw and from where. The CPU renderer and the OpenGL renderer take the same scene.
#pragma once

#include <seedbed/core/color.hpp>
#include <seedbed/core/matrix.hpp>
#include <seedbed/core/model.hpp>

#include <vector>

namespace seedbed::raster {

struct Instance {
    /// Borrowed.
    const Model* model = nullptr;
    /// From the model's space, in which a vertex lies at `model->origin` plus its position.
    Matrix transform = Matrix(1);
    /// Empty, or a colour to use in place of each material's own; one if the model has none.
    std::vector<Color> colors{};
};

struct Scene {
    std::vector<Instance> instances{};
    /// To the camera's space: x right, y up, looking along -z.
    Matrix view = Matrix(1);
    /// To OpenGL's clip space.
    Matrix projection = Matrix(1);
};

} // namespace seedbed::raster
