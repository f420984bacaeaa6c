// A private copy of nlohmann-json, in a namespace of its own, so that a host may link any other
// version built with any other settings.
#pragma once

#ifdef INCLUDE_NLOHMANN_JSON_HPP_
#error "include <seedbed/io/implementation.hpp> in a source file that does not use nlohmann-json"
#endif

#define nlohmann seedbed_nlohmann
#include <nlohmann/json.hpp>
#undef nlohmann
