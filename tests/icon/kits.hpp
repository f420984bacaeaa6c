// Small kits of boxes, whose parts are easy to find in a picture.
#pragma once

#include <seedbed/icon.hpp>

#include <memory>

namespace sb = seedbed;

namespace kits {

/// It stands on the origin. Half of its triangles are "paint", and half are a blue "trim".
inline sb::Model box(const sb::Vec3& size) {
    sb::Model model;
    for (int corner = 0; corner < 8; ++corner) {
        model.mesh.positions.push_back(
            size * (sb::Vec3(corner % 2, corner / 2 % 2, corner >> 2) - sb::Vec3(0.5F, 0, 0.5F)));
    }
    model.mesh.indices = {4, 5, 7, 4, 7, 6, 1, 0, 2, 1, 2, 3, 0, 4, 6, 0, 6, 2,
                          5, 1, 3, 5, 3, 7, 6, 7, 3, 6, 3, 2, 0, 1, 5, 0, 5, 4};
    model.materials = {{"paint", 6, {0.5F, 0.5F, 0.5F, 1}}, {"trim", 6, {0, 0, 1, 1}}};
    return model;
}

inline sb::icon::Variant block(const sb::Vec3& size, std::vector<sb::icon::Mount> sockets = {}) {
    return {.geometry = std::make_shared<const sb::Model>(box(size)),
            .sockets = std::move(sockets)};
}

/// A shaft that grows by level and then bends, a head that grows by threshold, and a gem on it.
inline sb::icon::Blueprint hammer() {
    return {.stats = {{"reach"}, {"power", 10}},
            .main_color = {"power", {}, {sb::rgb(0xFF0000), sb::rgb(0x00FF00)}},
            .parts = {{.name = "gem",
                       .parent = "head",
                       .socket = "top",
                       .variants = {{}, block(sb::Vec3(0.3F)), block(sb::Vec3(0.5F))},
                       .color = {.colors = {sb::rgb(0xFFFF00), sb::rgb(0x00FFFF)}}},
                      {.name = "shaft",
                       .stat = "reach",
                       .variants = {block({0.2F, 2, 0.2F}, {{"head", {0, 2, 0}}}),
                                    block({0.2F, 3, 0.2F}, {{"head", {0, 3, 0}}}),
                                    block({0.2F, 4, 0.2F}, {{"head", {0, 4, 0}, {0, 0, 90}}})}},
                      {.name = "head",
                       .parent = "shaft",
                       .stat = "power",
                       .thresholds = {10, 25.5},
                       .variants = {block({1, 1, 1}, {{"top", {0, 1, 0}}}),
                                    block({2, 2, 1}, {{"top", {0, 2, 0}}})},
                       .follows_main_color = true,
                       .materials = {"paint"}}}};
}

} // namespace kits
