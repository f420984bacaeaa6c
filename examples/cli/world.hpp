// What the files of seedbed world share.
#pragma once

#include "run.hpp"
#include "world_range.hpp"

namespace cli {

inline const std::filesystem::path& folder_of(const Run& run) {
    return run.arguments.inputs[1];
}

/// Such chunks are whole, and no verb rewrites them.
inline void note_lower_chunks(Run& run, std::size_t count) {
    if (count > 0) {
        run.say(sb::text("note: chunks that are lower than the world: ", count,
                         "; they stay so, and the layers above are generated on loading"));
    }
}

sb::Result<> export_world(Run& run);
sb::Result<> exhibit_world(Gallery& gallery, sb::Context& ctx);

} // namespace cli
