#include "golden.hpp"

#include <seedbed/core.hpp>

namespace {

const golden::Case portable_math(
    "core/math", 0x040AA6A10CAD6E0BU, [](golden::Digest& digest, sb::Context& /*ctx*/) {
        for (int i = 1; i < 2000; ++i) {
            const double x = (i - 1000) / 37.0;
            const double positive = i / 61.0;
            digest.add(std::array{sb::math::sin(x), sb::math::cos(x), sb::math::exp(x),
                                  sb::math::log(positive), sb::math::pow(positive, x),
                                  sb::math::atan2(x, positive)});
            const sb::Vec3 v(x, positive, 3);
            digest.add(sb::math::normalize(sb::math::cross(v, {0.3F, v.x, v.y})));
            digest.add(sb::mix(sb::to_linear(sb::rgb(0x80C0F0)), {v.x, v.y, 0.2F}, 0.3F));
        }
    });

} // namespace
