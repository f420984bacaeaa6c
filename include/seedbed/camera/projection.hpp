// Projection matrices for a right-handed camera that looks along -z, in each clip space.
#pragma once

#include <seedbed/camera/options.hpp>
#include <seedbed/core/matrix.hpp>

SEEDBED_EXACT_BEGIN
namespace seedbed::camera {

/// What a camera sees.
struct Frustum {
    Projection projection = Projection::orthographic;
    /// Half the picture's width and height: in units, or in perspective at a distance of one unit.
    double half_width = 1;
    double half_height = 1;
    /// Distances in front of the eye.
    double near_plane = 1;
    double far_plane = 2;
};

[[nodiscard]] inline Matrix projection_matrix(const Frustum& frustum, ClipSpace clip_space) {
    const double near_depth = clip_space == ClipSpace::opengl ? -1 : 0;
    const double range = frustum.far_plane - frustum.near_plane;
    Matrix m(0);
    m[0][0] = 1 / frustum.half_width;
    m[1][1] = (clip_space == ClipSpace::vulkan ? -1 : 1) / frustum.half_height;
    if (frustum.projection == Projection::perspective) {
        m[2][2] = (near_depth * frustum.near_plane - frustum.far_plane) / range;
        m[3][2] = (near_depth - 1) * frustum.near_plane * frustum.far_plane / range;
        m[2][3] = -1;
    } else {
        m[2][2] = (near_depth - 1) / range;
        m[3][2] = (near_depth * frustum.far_plane - frustum.near_plane) / range;
        m[3][3] = 1;
    }
    return m;
}

} // namespace seedbed::camera
SEEDBED_EXACT_END
