// How a World streams: who looks at it, how much it may hold, and when it saves.
#pragma once

#include <seedbed/core/fields.hpp>
#include <seedbed/world/coordinates.hpp>
#include <seedbed/world/services.hpp>

#include <memory>
#include <string>

namespace seedbed::world {

/// The farthest that a viewer sees, in voxels.
inline constexpr int max_view_distance = 8192;

/// A place that the world is kept loaded around.
struct Viewer {
    /// Its height does not matter.
    VoxelPosition position{};
    /// Every chunk with a voxel this near is loaded. The outermost sections get no mesh.
    int distance = 384;

    bool operator==(const Viewer&) const = default;
};

struct Services {
    std::shared_ptr<const ChunkGenerator> generator{};
    /// Without one, edited chunks stay in memory for as long as the World lasts.
    std::shared_ptr<ChunkStore> store{};
    /// Without one there are no meshes, as on a server.
    std::shared_ptr<const SectionMesher> mesher{};
};

struct Options {
    double memory_budget = 512;
    int margin = 32;
    int detail_distance = 128;
    int coarsest_level = max_level;
    int max_jobs = 8;
    double autosave = 10;
    double retry = 1;
    double patience = 5;
    std::string floor{};

    static void describe(auto field) {
        constexpr Invalidates live = Invalidates::nothing;
        field(&Options::memory_budget,
              {.name = "memory_budget",
               .lo = 0,
               .hi = 1e9,
               .unit = "MiB",
               .help = "What loaded chunks may take; the farthest go first",
               .invalidates = live});
        field(&Options::margin,
              {.name = "margin",
               .lo = 0,
               .hi = 1024,
               .unit = "voxels",
               .help = "How much farther a chunk must be to be unloaded or made coarser",
               .invalidates = live});
        field(&Options::detail_distance, {.name = "detail_distance",
                                          .lo = 1,
                                          .hi = max_view_distance,
                                          .unit = "voxels",
                                          .help = "Chunks nearer than this have full detail",
                                          .invalidates = live});
        field(&Options::coarsest_level, {.name = "coarsest_level",
                                         .lo = 0,
                                         .hi = max_level,
                                         .help = "The coarsest level of detail; 0 is full detail",
                                         .invalidates = live});
        field(&Options::max_jobs, {.name = "max_jobs",
                                   .lo = 1,
                                   .hi = 1024,
                                   .help = "How many jobs may be out at once, besides urgent ones",
                                   .invalidates = live});
        field(&Options::autosave, {.name = "autosave",
                                   .lo = 0,
                                   .hi = 1e9,
                                   .unit = "seconds",
                                   .help = "The time from an edit to the save of its chunk",
                                   .invalidates = live});
        field(&Options::retry, {.name = "retry",
                                .lo = 0.001,
                                .hi = 3600,
                                .unit = "seconds",
                                .help = "The wait after a failure; it doubles, up to 32 times this",
                                .invalidates = live});
        field(&Options::patience, {.name = "patience",
                                   .lo = 0.001,
                                   .hi = 1e9,
                                   .unit = "seconds",
                                   .help = "A job that has not started by then is offered again",
                                   .invalidates = live});
        field(&Options::floor,
              {.name = "floor",
               .help = "The type of voxel below y = 0; if empty, the generator's ground",
               .invalidates = Invalidates::program});
    }
};

} // namespace seedbed::world
