// The example art, which the build compiles into the command.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace cli {

struct Asset {
    /// Relative to examples/assets, with forward slashes.
    std::string_view name;
    std::span<const std::uint8_t> content;
};

/// In the order of their names.
std::vector<Asset> assets();

} // namespace cli
