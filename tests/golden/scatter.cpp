#include "../scatter/meshes.hpp"
#include "golden.hpp"

#include <seedbed/scatter.hpp>

namespace {

template <std::size_t D>
void digest_scatters(golden::Digest& digest, sb::Context& ctx, const sb::scatter::Box<D>& box) {
    std::vector<sb::scatter::Point<D>> points;
    const auto add = [&](const sb::Result<>& found) {
        found.value();
        for (const auto& point : points) {
            digest.add(point.position);
            digest.add(point.seed);
            digest.add(point.kind);
        }
    };
    const std::array<std::uint8_t, 8> cells = {0, 90, 255, 30, 200, 7, 140, 255};
    sb::Extent<D> extent;
    extent.fill(2);
    const sb::View<const std::uint8_t, D> map(cells.data(), extent);
    const sb::Seed seed{11};
    if constexpr (D == 2) {
        add(sb::scatter::poisson(points, box, {.seed = seed, .radius = 0.7}, ctx));
        add(sb::scatter::poisson(points, box, map, {.seed = seed}, ctx));
    }
    add(sb::scatter::poisson(points, box,
                             {.seed = seed, .kinds = {{0.6, 9}, {0.62, 2}, {1.9, 0.25}}}, ctx));
    add(sb::scatter::jittered(points, box, map, {.seed = seed, .spacing = 1.3, .jitter = 0.7},
                              ctx));
    for (const std::uint32_t index : {0U, 1U, 77U, UINT32_MAX}) {
        digest.add(sb::scatter::Sequence<D>(seed)[index]);
    }
}

void digest_plane_scatter(golden::Digest& digest, sb::Context& ctx) {
    digest_scatters<2>(digest, ctx, {.origin = {INT64_MIN, 5}, .lo = {0, -0.3}, .hi = {140, 9}});
}

void digest_space_scatter(golden::Digest& digest, sb::Context& ctx) {
    digest_scatters<3>(digest, ctx, {.origin = {-3, 1'000'000'000'000, 0}, .hi = {6, 4, 4}});
}

void digest_surface_scatter(golden::Digest& digest, sb::Context& ctx) {
    sb::Mesh mesh = meshes::field(9, 0.25F);
    std::vector<sb::scatter::SurfacePoint> points;
    for (int smooth = 0; smooth < 2; ++smooth) {
        sb::scatter::on_surface(points, mesh, {.seed = sb::Seed{4}, .radius = 0.7}, ctx).value();
        digest.add_all(points);
        mesh.normals = mesh.positions;
    }
}

const golden::Case scatter_plane("scatter/plane", 0x651ECDC33685A698U, digest_plane_scatter);
const golden::Case scatter_space("scatter/space", 0x984FCC467457851EU, digest_space_scatter);
const golden::Case scatter_surface("scatter/surface", 0xDE1E5968BA4497A2U, digest_surface_scatter);

} // namespace
