// The plain way to rewrite a string, which the tests trust and the benchmarks race.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace oracle {

/// Looks each symbol up in a table and appends its successor.
class Rewriter {
public:
    Rewriter(std::initializer_list<std::pair<char, std::string_view>> rules = {}) {
        for (std::size_t code = 0; code < table_.size(); ++code) {
            table_[code] = std::string(1, static_cast<char>(code));
        }
        for (const auto& [symbol, successor] : rules) {
            set(symbol, successor);
        }
    }

    void set(char symbol, std::string_view successor) {
        table_[static_cast<unsigned char>(symbol)] = successor;
        text_ += std::string(1, symbol) + " -> " + std::string(successor) + "\n";
    }

    /// The rules as the lines of a file.
    [[nodiscard]] const std::string& text() const { return text_; }

    void rewrite(const std::string& word, std::string& next) const {
        next.clear();
        for (const char symbol : word) {
            next += table_[static_cast<unsigned char>(symbol)];
        }
    }

    void derive(std::string& word, std::string& spare, int steps) const {
        for (int step = 0; step < steps; ++step) {
            rewrite(word, spare);
            word.swap(spare);
        }
    }

private:
    std::array<std::string, 256> table_;
    std::string text_;
};

} // namespace oracle
