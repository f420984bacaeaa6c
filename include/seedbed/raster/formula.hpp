// Lets a formula be written once for both renderers, in what C++ and GLSL 3.30 have in common.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/core/scalar.hpp>

#include <string_view>

/// Compiles the code that follows `name`, and keeps its text in `name`. The code may hold structs
/// of floats, which have the same layout under std140, and functions marked SEEDBED_FORMULA. These
/// work on `Real`, with arithmetic, `floor`, `clamp`, `smaller` and `larger`.
#define SEEDBED_SHARED_CODE(name, ...)                                                             \
    inline constexpr std::string_view name = #__VA_ARGS__ "\n";                                    \
    __VA_ARGS__

/// In C++, `Real` is a float or lanes of floats.
#define SEEDBED_FORMULA                                                                            \
    template <class Real>                                                                          \
    SEEDBED_INLINE

namespace seedbed::raster {

/// What a shader needs between its `#version` and any shared code.
inline constexpr std::string_view glsl_prelude = "#define SEEDBED_FORMULA\n"
                                                 "#define Real float\n"
                                                 "#define smaller min\n"
                                                 "#define larger max\n";

} // namespace seedbed::raster
