#include "golden.hpp"

#include <seedbed/camera.hpp>

namespace {

void digest_framings(golden::Digest& digest, sb::Context& /*ctx*/) {
    using namespace sb::camera;
    std::vector<sb::Vec3> points(50);
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] = sb::Vec3(i * i % 17, i * 7 % 23, i * i * i % 11);
    }
    const std::array pieces = {Piece{points},
                               Piece{points, sb::math::matrix_of({{9, 2, 1}, {10, 75, -31}})}};
    for (int i = 0; i < 12; ++i) {
        const Shot shot = {
            -33, 21, 8, static_cast<Projection>(i % 2), 37, static_cast<Fit>(i / 2 % 2)};
        const Framing framing =
            fit(pieces, shot, {{200, 90}, 3.3, static_cast<ClipSpace>(i / 4)}).value();
        digest.add(framing.view);
        digest.add(framing.projection);
        digest.add(framing.eye);
    }
}

const golden::Case camera_framings("camera/framings", 0xC70227AF5D528910U, digest_framings);

} // namespace
