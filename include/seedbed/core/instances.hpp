// Many copies of few models, as instanced drawing takes them.
#pragma once

#include <seedbed/core/model.hpp>

#include <glm/mat4x4.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace seedbed {

/// Sixteen floats, column by column, ready for a vertex buffer.
using Transform = glm::mat<4, 4, float, glm::packed_highp>;

/// Everywhere that one model stands.
struct Instances {
    std::string name{};
    std::vector<Transform> transforms{};

    bool operator==(const Instances&) const = default;
};

/// A borrowed model and its places.
struct InstancedModel {
    std::string_view name{};
    const Model* model = nullptr;
    std::span<const Transform> transforms{};
};

} // namespace seedbed
