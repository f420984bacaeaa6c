// Creatures for the tests.
#pragma once

#include "support/catch.hpp"

#include <seedbed/creature.hpp>

#include <vector>

namespace cr = seedbed::creature;

namespace herd {

inline cr::Rig rig_of(const cr::Genome& genome) {
    const auto rig = cr::make_body(genome).and_then(cr::make_rig);
    REQUIRE_OK(rig);
    return *rig;
}

inline cr::Rig rig_of(int seed) {
    return rig_of({.seed = sb::Seed{seed}});
}

inline std::vector<cr::Joint> posed(const cr::Rig& rig, cr::Animation animation, double phase) {
    std::vector<cr::Joint> joints(rig.bones.size());
    cr::pose(joints, rig, animation, phase);
    return joints;
}

inline float apart(const sb::Vec3& a, const sb::Vec3& b) {
    return sb::math::length(a - b);
}

/// A trunk on two straight legs, with children listed before their parents.
inline cr::Body stilts() {
    return {.parts = {{.name = "foot", .parent = "knee", .position = {0, -0.4F, 0}, .foot = true},
                      {.name = "knee", .parent = "hip", .position = {0, -0.5F, 0}},
                      {.name = "hip",
                       .parent = "trunk",
                       .position = {0.2F, 0, 0},
                       .mirror = cr::Mirror::alternate},
                      {.name = "trunk", .position = {0, 1, 0}, .radius = 0.3F}}};
}

} // namespace herd
