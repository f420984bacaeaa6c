// What the files of seedbed world share.
#pragma once

#include "run.hpp"
#include "world_range.hpp"

namespace cli {

inline const std::filesystem::path& folder_of(const Run& run) {
    return run.arguments.inputs[1];
}

sb::Result<> export_world(Run& run);
sb::Result<> exhibit_world(Gallery& gallery, sb::Context& ctx);

} // namespace cli
