// Reads the compiled-in example art as if it were files.
#pragma once

#include "assets.hpp"
#include "command.hpp"

#include <seedbed/core/names.hpp>
#include <seedbed/io/file.hpp>

namespace cli {

/// A FileSource for a ModelReader.
inline sb::Result<sb::io::Bytes> read_asset(const std::filesystem::path& path) {
    const std::vector<Asset> all = assets();
    return sb::find_name(all, path.generic_string(), "asset").transform([&](std::size_t i) {
        return sb::io::Bytes(all[i].content.begin(), all[i].content.end());
    });
}

} // namespace cli
