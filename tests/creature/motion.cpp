#include "creature/herd.hpp"

namespace {

constexpr std::array animations = {cr::Animation::walk, cr::Animation::idle};

cr::Rig subject(int seed) {
    return seed < 0 ? *cr::make_rig(herd::stilts()) : herd::rig_of(seed);
}

TEST_CASE("planted feet stand still on the ground at the stated speed") {
    constexpr int steps = 97;
    for (int seed = -1; seed < 200; ++seed) {
        const cr::Rig rig = subject(seed);
        for (const cr::Animation animation : animations) {
            const float travel = rig.ground_speed(animation) * rig.cycle(animation).seconds / steps;
            auto before = herd::posed(rig, animation, 0);
            float slide = 0;
            float hover = 0;
            int planted = 0;
            for (int step = 1; step <= steps; ++step) {
                const auto now = herd::posed(rig, animation, step / double{steps});
                for (std::size_t i = 0; i < now.size(); ++i) {
                    if (now[i].planted && before[i].planted) {
                        const sb::Vec3 moved = now[i].position + sb::Vec3(0, 0, travel);
                        slide = std::max(slide, herd::apart(moved, before[i].position));
                        hover = std::max(hover, std::abs(now[i].position.y - now[i].radius));
                        ++planted;
                    }
                }
                before = now;
            }
            const auto feet = std::count_if(rig.bones.begin(), rig.bones.end(),
                                            [](const cr::Bone& bone) { return bone.foot != 0; });
            INFO("seed " << seed);
            CHECK(slide < 1e-5F);
            CHECK(hover < 1e-5F);
            CHECK(planted >= feet * steps / 2);
        }
        INFO("seed " << seed);
        CHECK(rig.gait.stride > 0.15F);
    }
}

TEST_CASE("cycles loop without a jump, and every segment keeps its length") {
    constexpr int steps = 200;
    for (int seed = -1; seed < 100; ++seed) {
        const cr::Rig rig = subject(seed);
        for (const cr::Animation animation : animations) {
            auto before = herd::posed(rig, animation, -1.0 / steps);
            float stretch = 0;
            float jump = 0;
            for (int step = 0; step < steps; ++step) {
                const auto now = herd::posed(rig, animation, 1e6 + step / double{steps});
                for (std::size_t i = 1; i < now.size(); ++i) {
                    const cr::Bone& bone = rig.bones[i];
                    const float length = herd::apart(now[i].position, now[bone.parent].position);
                    stretch = std::max(stretch, std::abs(length - sb::math::length(bone.offset)));
                    jump = std::max(jump, herd::apart(now[i].position, before[i].position));
                }
                before = now;
            }
            INFO("seed " << seed);
            CHECK(stretch < 1e-4F);
            CHECK(jump < 0.04F);
            CHECK((seed < 0 || jump > 1e-4F));
        }
    }
}

TEST_CASE("a serpent's body follows its own track") {
    const cr::Rig rig = herd::rig_of({.plan = cr::Plan::serpent});
    const cr::Body body = *cr::make_body({.plan = cr::Plan::serpent});
    const auto place = [&](std::size_t bone, float phase) {
        return herd::posed(rig, cr::Animation::walk, phase)[bone].position +
               sb::Vec3(0, 0, rig.gait.stride * phase);
    };
    for (std::size_t i = 1; i < rig.bones.size(); ++i) {
        if (body.parts[rig.bones[i].part].name.starts_with("spine")) {
            float nearest = 1;
            for (int step = -200; step < 100; ++step) {
                const sb::Vec3 gap = place(0, static_cast<float>(step) / 100) - place(i, 0.3F);
                nearest = std::min(nearest, sb::math::length({gap.x, 0, gap.z}));
            }
            CHECK(nearest < rig.bones[0].rest.radius / 2);
        }
    }
}

} // namespace
