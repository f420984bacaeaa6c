// Finds the real third-party files that some tests read.
#pragma once

#include "support/catch.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string_view>
#include <vector>

namespace support {

/// The files with this extension anywhere under `folder` of SEEDBED_TEST_DATA, sorted. Where the
/// variable is unset, this reports a skip and gives none.
inline std::vector<std::filesystem::path> data_files(std::string_view folder,
                                                     std::string_view extension) {
    const char* root = std::getenv("SEEDBED_TEST_DATA");
    if (root == nullptr) {
        WARN("skipped: SEEDBED_TEST_DATA is not set");
        return {};
    }
    std::vector<std::filesystem::path> files;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(std::filesystem::path(root) / folder)) {
        if (entry.path().extension() == extension) {
            files.push_back(entry.path());
        }
    }
    REQUIRE_FALSE(files.empty());
    std::sort(files.begin(), files.end());
    return files;
}

} // namespace support
