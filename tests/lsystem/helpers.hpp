// Short ways from the text of rules to a word or a drawing.
#pragma once

#include "support/catch.hpp"

#include <seedbed/lsystem.hpp>

#include <string>

namespace ls = seedbed::lsystem;

/// The derived word as text, or the message of the error on the way.
inline std::string derived(std::string_view source, const ls::Options& options = {}) {
    const auto rules = ls::parse(source);
    if (!rules) {
        return rules.error().message;
    }
    const auto word = ls::make_word(*rules, options);
    return word ? ls::to_text(*word) : word.error().message;
}

struct Example {
    const char* source;
    const char* expected;
};

/// Each source gives just that word, or a message that starts so.
inline void check_examples(std::initializer_list<Example> examples) {
    for (const auto& [source, expected] : examples) {
        INFO(source);
        const std::string_view wanted = expected;
        const bool message = wanted.starts_with("line ") || wanted.starts_with("step ");
        CHECK(derived(source).substr(0, message ? wanted.size() : std::string::npos) == expected);
    }
}
