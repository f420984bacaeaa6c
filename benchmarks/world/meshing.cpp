// The time to mesh one section of hills, in each form and at each level of detail.
#include "world/meshing.hpp"
#include "support/bench.hpp"

#include <string>

namespace meshing {
namespace {

/// The sections of 10 x 10 columns that the ground passes through, or else the others.
std::vector<world::Neighborhood> hill_sections(bool with_ground) {
    static const Block block = [] {
        Block made({12, 4, 12}, hills);
        made.on_floor = true;
        return made;
    }();
    const world::Mesher mesher(layout(true));
    std::vector<world::Neighborhood> kept;
    world::SectionMesh made;
    for_each_cell({1, 0, 1}, {11, 4, 11}, [&](const sb::Extent3& at) {
        mesher.mesh(made, block.around(at)).value();
        if ((made.mesh.triangle_count() > made.translucent_triangles) == with_ground) {
            kept.push_back(block.around(at));
        }
    });
    return kept;
}

/// The voxels from -1 on around the section, as `read(section, index)` gives them.
template <class T, class Read>
std::vector<sb::Grid3<T>> unpacked(int side, const Read& read) {
    std::vector<sb::Grid3<T>> grids;
    for (const world::Neighborhood& around : hill_sections(true)) {
        sb::Grid3<T>& grid = grids.emplace_back(sb::Extent3{side, side, side});
        for_each_cell({-1, -1, -1}, {side - 1, side - 1, side - 1}, [&](const sb::Extent3& at) {
            const auto [x, y, z] = at;
            grid(x + 1, y + 1, z + 1) =
                read(around.sections[world::neighbor_index(x >> 4, y >> 4, z >> 4)],
                     world::voxel_index({x, y, z}));
        });
    }
    return grids;
}

template <class Inputs, class Work>
void time_each_section(benchmark::State& state, const Inputs& inputs, const Work& work) {
    while (state.KeepRunningBatch(std::ssize(inputs))) {
        for (const auto& input : inputs) {
            work(input);
        }
    }
}

/// With `joined`, the sections on the -x side are one level finer.
bench::Job add_meshing(const std::string& name, bool smooth, bool with_ground,
                       std::uint8_t level = 0, bool joined = false) {
    bench::Job job("mesh section, " + name);
    job.ours([=](benchmark::State& state, sb::Context& ctx) {
        std::vector<world::Neighborhood> inputs = hill_sections(with_ground);
        for (world::Neighborhood& around : inputs) {
            for (std::size_t i = 0; i < around.levels.size(); ++i) {
                around.levels[i] =
                    static_cast<std::uint8_t>(joined && i % 3 == 0 ? level - 1 : level);
            }
        }
        const world::Mesher mesher(layout(smooth));
        world::SectionMesh made;
        time_each_section(state, inputs, [&](const world::Neighborhood& around) {
            mesher.mesh(made, around, ctx).value();
        });
    });
    return job;
}

void add_dry_meshing(const std::string& name, const world::MeshOptions& options) {
    bench::Job("mesh section, " + name).ours([=](benchmark::State& state, sb::Context& ctx) {
        world::Layout dry = layout(true);
        dry.definitions[water].color.a = 0;
        const world::Mesher mesher(dry, options);
        world::SectionMesh made;
        time_each_section(state, hill_sections(true), [&](const world::Neighborhood& around) {
            mesher.mesh(made, around, ctx).value();
        });
    });
}

const bench::Suite section_meshes([] {
    add_dry_meshing("smooth, without water", {});
    add_dry_meshing("smooth, without water, blended", {.blend = true});
    add_meshing("smooth", true, true).peer("bare marching cubes", [](benchmark::State& state) {
        const auto grids = unpacked<float>(
            19, [](const world::Section& section, std::size_t i) { return section.density(i); });
        sb::Context ctx;
        sb::Mesh mesh;
        time_each_section(state, grids, [&](const sb::Grid3<float>& grid) {
            sb::surface::marching_cubes(mesh, grid.view(), {.apron = 1}, ctx).value();
        });
    });
    add_meshing("blocky", false, true).peer("plain faces", [](benchmark::State& state) {
        const auto grids = unpacked<int>(
            18, [](const world::Section& section, std::size_t i) { return section.voxel(i).type; });
        std::vector<Face> faces;
        time_each_section(state, grids, [&](const sb::Grid3<int>& grid) {
            faces.clear();
            plain_faces(faces, {1, 1, 1}, {17, 17, 17}, true,
                        [&](const sb::Extent3& at) { return grid.view()[at]; });
        });
    });
    for (const bool smooth : {true, false}) {
        const std::string form = smooth ? "smooth" : "blocky";
        add_meshing(form + ", without ground", smooth, false);
        for (std::uint8_t level = 1; level <= world::max_level; ++level) {
            add_meshing(sb::text(form, ", level ", int{level}), smooth, true, level);
        }
        add_meshing(form + ", level 2 beside level 1", smooth, true, 2, true);
    }
});

} // namespace
} // namespace meshing
