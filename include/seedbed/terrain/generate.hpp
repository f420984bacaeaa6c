// Runs the stages of a landscape: ground, density, marching cubes and colours.
#pragma once

#include <seedbed/core.hpp>
#include <seedbed/surface.hpp>
#include <seedbed/terrain/density.hpp>
#include <seedbed/terrain/ground.hpp>
#include <seedbed/terrain/heightmap.hpp>
#include <seedbed/terrain/options.hpp>
#include <seedbed/terrain/paint.hpp>

#include <cstdint>

namespace seedbed::terrain {
namespace detail {

inline Result<> mesh_ground(Mesh& mesh, const Ground& ground, const Options& options,
                            Context& ctx) {
    Scratch scratch(ctx);
    const auto& [x, y, z] = options.size;
    const View3<float> density = scratch.grid<float>(Extent3{x + 3, y + 3, z + 3});
    SEEDBED_TRY(shape_density(density, ground, options, ctx));
    SEEDBED_TRY(
        surface::marching_cubes(mesh, density, {.apron = 1, .closed = options.closed}, ctx));
    return paint(mesh, ground, options, ctx);
}

} // namespace detail

/// The land lies between y = 0 and this: `land.height`, or what its default of 0 stands for.
[[nodiscard]] inline float top_of(const Options& options, bool with_heightmap) {
    const float usual = with_heightmap ? static_cast<float>(options.size[1]) : 80;
    return options.land.height > 0 ? options.land.height : usual;
}

/// Replaces `mesh` with positions, normals and colors. Boxes that touch meet without a seam. The
/// mesh is empty if the box holds only air or, unless it is closed, only rock.
inline Result<> generate(Mesh& mesh, const Options& options = {}, Context& ctx = Context().self()) {
    SEEDBED_TRY(validate(options));
    Scratch scratch(ctx);
    const detail::Ground ground(options, top_of(options, false), scratch);
    SEEDBED_TRY(detail::raise_land(ground, options, ctx));
    return detail::mesh_ground(mesh, ground, options, ctx);
}

/// The same, with `heights` in place of the land's noises. Its corner pixels lie on the corners of
/// the box, with its rows running toward +z.
inline Result<> generate(Mesh& mesh, View2<const std::uint16_t> heights, const Options& options,
                         Context& ctx = Context().self()) {
    SEEDBED_TRY(validate(options));
    SEEDBED_TRY(require_cells(heights, "the heightmap"));
    Scratch scratch(ctx);
    const detail::Ground ground(options, top_of(options, true), scratch);
    SEEDBED_TRY(detail::stretch_heightmap(ground, heights, options, ctx));
    return detail::mesh_ground(mesh, ground, options, ctx);
}

inline Result<Mesh> make_mesh(const Options& options = {}, Context& ctx = Context().self()) {
    Mesh mesh;
    SEEDBED_TRY(generate(mesh, options, ctx));
    return mesh;
}

} // namespace seedbed::terrain
