#include "support/allocations.hpp"
#include "support/catch.hpp"

#include <seedbed/camera.hpp>
#include <seedbed/random.hpp>

#include <glm/gtc/matrix_transform.hpp>

#include <vector>

namespace {

using namespace sb::camera;

/// The box around projected points: x and y in pixels from the lower left, z as depth.
struct Seen {
    glm::dvec3 lo = glm::dvec3(1e300);
    glm::dvec3 hi = glm::dvec3(-1e300);
};

template <class Points>
Seen project(const Points& points, const sb::Matrix& matrix, const Frame& frame) {
    Seen seen;
    for (const auto& point : points) {
        const glm::dvec4 clip = matrix * glm::dvec4(glm::dvec3(point), 1);
        const glm::dvec3 at = {(clip.x / clip.w + 1) / 2 * frame.size[0],
                               (clip.y / clip.w + 1) / 2 * frame.size[1], clip.z / clip.w};
        seen = {glm::min(seen.lo, at), glm::max(seen.hi, at)};
    }
    return seen;
}

void require_fitted(const Seen& seen, const Frame& frame) {
    REQUIRE(seen.lo.x + seen.hi.x == Approx(frame.size[0]).margin(1e-3));
    REQUIRE(seen.lo.y + seen.hi.y == Approx(frame.size[1]).margin(1e-3));
    REQUIRE(std::min(seen.lo.x, seen.lo.y) == Approx(frame.margin).margin(1e-3));
    REQUIRE(seen.lo.z > (frame.clip_space == ClipSpace::opengl ? -1 : 0));
    REQUIRE(seen.hi.z < 1);
}

std::vector<sb::Vec3> cloud(sb::random::Rng& rng, const sb::Vec3& size, const sb::Vec3& centre) {
    std::vector<sb::Vec3> points(sb::random::integer<std::size_t>(rng, 5, 40));
    for (sb::Vec3& point : points) {
        point = centre + size * sb::random::in_sphere(rng);
    }
    return points;
}

Shot any_shot(sb::random::Rng& rng) {
    const auto angle = [&] { return sb::random::uniform(rng, -180.0F, 180.0F); };
    return {angle(), angle(), angle(), static_cast<Projection>(sb::random::below(rng, 2)),
            sb::random::uniform(rng, 2.0F, 70.0F)};
}

} // namespace

TEST_CASE("any subject is centred, touches the margin and lies between the planes") {
    sb::random::Rng rng;
    const std::array<std::pair<sb::Vec3, sb::Vec3>, 6> kinds = {{{{1, 2, 3}, {0, 0, 0}},
                                                                 {{5, 0, 1}, {1, 1, 1}},
                                                                 {sb::Vec3(1e-30F), {0, 0, 0}},
                                                                 {sb::Vec3(1e30F), {0, 2e30F, 0}},
                                                                 {{1, 1, 1}, {1e6F, -3e5F, 9e5F}},
                                                                 {{0.1F, 9, 0.1F}, {0, 9, 0}}}};
    int spikes = 0;
    for (int round = 0; round < 1200; ++round) {
        const auto& [size, centre] = kinds[sb::to_size(round) % kinds.size()];
        const auto points = cloud(rng, size, centre);
        const Shot shot = any_shot(rng);
        const Frame frame = {{sb::random::integer(rng, 60, 300), sb::random::integer(rng, 60, 300)},
                             sb::random::uniform(rng, 0.0, 20.0),
                             static_cast<ClipSpace>(sb::random::below(rng, 3))};
        const Framing framing = fit(points, shot, frame).value();
        INFO("round " << round);
        // The eye stops short of a spike that is narrower than the field of view.
        const glm::dvec3 box = framing.box_hi - framing.box_lo;
        if (-framing.box_hi.z < 1e-3 * std::max({box.x, box.y, box.z})) {
            ++spikes;
        } else {
            require_fitted(project(points, framing.projection * framing.view, frame), frame);
        }
    }
    CHECK(spikes < 60);
}

TEST_CASE("the box is tight, and can be what touches the margin") {
    sb::random::Rng rng;
    for (int round = 0; round < 100; ++round) {
        const auto points = cloud(rng, {3, 1, 2}, {4, 5, 6});
        Shot shot = any_shot(rng);
        shot.fit = Fit::box;
        const Frame frame = {{200, 120}, 7};
        const Framing framing = fit(points, shot, frame).value();
        const Seen box = project(points, framing.view, {{2, 2}});
        REQUIRE(glm::distance(box.lo - glm::dvec3(1, 1, 0), framing.box_lo) < 1e-9);
        REQUIRE(glm::distance(box.hi - glm::dvec3(1, 1, 0), framing.box_hi) < 1e-9);
        std::vector<glm::dvec3> corners(8);
        for (unsigned i = 0; i < 8; ++i) {
            corners[i] =
                glm::mix(framing.box_lo, framing.box_hi, glm::bvec3(i & 1U, i & 2U, i & 4U));
        }
        require_fitted(project(corners, framing.projection, frame), frame);
    }
}

TEST_CASE("the matrices are the ones that glm builds from the camera's own numbers") {
    sb::random::Rng rng;
    const auto points = cloud(rng, {1, 2, 3}, {3, 0, 0});
    const auto same = [](const sb::Matrix& ours, const glm::dmat4& theirs) {
        for (int column = 0; column < 4; ++column) {
            REQUIRE(glm::distance(ours[column], theirs[column]) < 1e-9);
        }
    };
    for (const Projection projection : {Projection::orthographic, Projection::perspective}) {
        const Shot shot = {.roll = 20, .projection = projection, .field_of_view = 40};
        const Framing gl = fit(points, shot, {{300, 200}}).value();
        same(gl.view, glm::lookAtRH(gl.eye, gl.eye + gl.forward, gl.up));
        const auto [kind, w, h, front, back] = gl.frustum;
        const bool flat = kind == Projection::orthographic;
        same(gl.projection, flat ? glm::orthoRH_NO(-w, w, -h, h, front, back)
                                 : glm::perspectiveRH_NO(glm::radians(40.0), 1.5, front, back));
        glm::dmat4 zero_to_one = flat ? glm::orthoRH_ZO(-w, w, -h, h, front, back)
                                      : glm::perspectiveRH_ZO(glm::radians(40.0), 1.5, front, back);
        same(fit(points, shot, {{300, 200}, 0, ClipSpace::direct3d})->projection, zero_to_one);
        zero_to_one[1][1] *= -1;
        same(fit(points, shot, {{300, 200}, 0, ClipSpace::vulkan})->projection, zero_to_one);
    }
}

TEST_CASE("yaw, pitch and roll turn the way that their help says") {
    const auto turned = [](const Shot& shot, const sb::Point& point) {
        return sb::math::apply(rotation_of(shot), point);
    };
    CHECK(turned({90, 0, 0}, {0, 0, 1}) == sb::Point(1, 0, 0));
    CHECK(turned({0, 90, 0}, {0, 1, 0}) == sb::Point(0, 0, 1));
    CHECK(turned({0, 0, 90}, {1, 0, 0}) == sb::Point(0, 1, 0));
    CHECK(turned({90, 90, 90}, {0, 0, 1}) == sb::Point(0, 1, 0));
}

TEST_CASE("subjects that share a retreat keep their relative size") {
    const std::vector<sb::Vec3> square = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    const std::array small = {Piece{square, sb::math::scaling({0.25, 0.25, 1})}};
    for (const Projection projection : {Projection::orthographic, Projection::perspective}) {
        const Shot shot = {0, 0, 0, projection};
        const Frame frame = {.size = {100, 100}, .retreat = fit(square, shot)->retreat};
        const Framing framing = fit(small, shot, frame).value();
        const Seen seen =
            project(square, framing.projection * framing.view * small[0].transform, frame);
        CHECK(seen.lo.x == Approx(37.5));
        CHECK(seen.hi.y == Approx(62.5));
    }
}

TEST_CASE("pieces in the caller's own vertices are framed together, without allocating") {
    struct Vertex {
        int flags;
        std::array<float, 3> position;
    };
    const std::array<Vertex, 2> rod = {{{7, {0, 0, 0}}, {7, {0, 1, 0}}}};
    const sb::Strided<const sb::Vec3> positions(&rod[0].position, rod.size(), sizeof(Vertex));
    const std::array pieces = {Piece{positions}, Piece{},
                               Piece{positions, sb::math::translation({8, 0, 0})}};
    Framing framing;
    CHECK(support::warm_allocations([&] { framing = *fit(pieces, {0, 0, 0}); }) == 0);
    CHECK(framing.frustum.half_width == 4);
    CHECK(framing.eye.x == 4);
}

TEST_CASE("a needle that points at the eye stays in front of it") {
    const std::vector<sb::Vec3> needle = {{0, 0, 0}, {0, 0, 5}};
    for (const Projection projection : {Projection::orthographic, Projection::perspective}) {
        const Framing framing = fit(needle, {0, 0, 0, projection}).value();
        CHECK(sb::is_finite(framing.projection));
        CHECK(framing.frustum.near_plane > 0);
    }
}

TEST_CASE("what cannot be framed is an error") {
    std::vector<sb::Vec3> points;
    CHECK_ERROR("no vertices", fit(points));
    points = {{1, 2, 3}, {1, 2, 3}};
    CHECK_ERROR("one point", fit(points));
    points[1].x = 0;
    CHECK_ERROR("leaves no room", fit(points, {}, {{64, 20}, 10}));
    CHECK_ERROR("size[1] must be at least 1", fit(points, {}, {{64, 0}}));
    CHECK_ERROR("field_of_view", fit(points, {.field_of_view = 180}));
    points[1].x = NAN;
    CHECK_ERROR("positions[1] is not finite", fit(points));
}
