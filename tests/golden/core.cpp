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

void digest_tangents(golden::Digest& digest, sb::Context& ctx) {
    sb::Mesh mesh;
    for (std::uint32_t i = 0; i < 90; ++i) {
        const auto wobble = [&](std::uint32_t by) { return static_cast<float>(i * by % 31) / 7; };
        mesh.positions.emplace_back(wobble(3), wobble(11), wobble(17));
        mesh.normals.push_back(sb::math::normalize({wobble(5), 1, wobble(13)}));
        mesh.uvs.emplace_back(wobble(7), wobble(19));
        mesh.indices.insert(mesh.indices.end(), {i, (i + 1) % 90, (i + 4) % 90});
    }
    std::vector<sb::Vec4> tangents;
    sb::build_tangents(tangents, mesh, ctx).value();
    digest.add_all(tangents);
}

const golden::Case mesh_tangents("core/tangents", 0xB2583D744393CF48U, digest_tangents);

} // namespace
