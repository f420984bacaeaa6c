// What a World tells its host each frame: jobs to run, meshes to show, and what went wrong.
#pragma once

#include <seedbed/world/job.hpp>
#include <seedbed/world/services.hpp>

#include <cstddef>
#include <vector>

namespace seedbed::world {

enum class MeshChange { added, replaced, removed };

/// A section is added before it is replaced or removed. One without a surface has no mesh.
struct MeshEvent {
    MeshChange change = MeshChange::added;
    SectionPosition position{};
    int level = 0;
    /// The host's to keep; the world has no copy. Empty when removed.
    SectionMesh mesh{};
};

/// The world tries again by itself, after Options::retry.
struct Failure {
    JobKind kind = JobKind::load;
    ChunkPosition chunk{};
    Error error{};
};

struct Update {
    /// The most pressing first.
    std::vector<Job> jobs{};
    /// Apply all of them, in order, before drawing.
    std::vector<MeshEvent> meshes{};
    std::vector<Failure> failures{};
};

struct Statistics {
    std::size_t loaded_chunks = 0;
    /// Within a viewer's distance, but not loaded: yet to come, over the budget, or failed.
    std::size_t missing_chunks = 0;
    std::size_t unsaved_chunks = 0;
    /// Handed out, with no result seen yet.
    std::size_t jobs = 0;
    /// What counts against Options::memory_budget.
    std::size_t memory_bytes = 0;
};

} // namespace seedbed::world
