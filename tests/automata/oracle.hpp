// A life-like automaton with a byte to a cell, written as one would by hand, with care for speed:
// a rim instead of bounds tests, and a table instead of branches.
#pragma once

#include <seedbed/automata.hpp>

#include <array>
#include <cstdint>
#include <utility>

namespace oracle {

namespace sb = seedbed;

class ByteAutomaton {
public:
    explicit ByteAutomaton(const sb::automata::BitGrid& bits)
        : width_(bits.width()), height_(bits.height()), now_({width_ + 2, height_ + 2}),
          next_(now_.extent()) {
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x) {
                now_(x + 1, y + 1) = bits(x, y) ? 1 : 0;
            }
        }
    }

    void step(const sb::automata::Rule& rule, sb::automata::Border border) {
        fill_rim(border);
        std::array<std::uint8_t, 18> table{};
        for (unsigned count = 0; count <= 8; ++count) {
            table[count] = (rule.birth >> count) & 1U;
            table[9 + count] = (rule.survival >> count) & 1U;
        }
        const int width = width_;
        for (int y = 1; y <= height_; ++y) {
            const std::uint8_t* above = &now_(0, y - 1);
            const std::uint8_t* row = &now_(0, y);
            const std::uint8_t* below = &now_(0, y + 1);
            std::uint8_t* out = &next_(0, y);
            for (int x = 1; x <= width; ++x) {
                const int count = above[x - 1] + above[x] + above[x + 1] + row[x - 1] + row[x + 1] +
                                  below[x - 1] + below[x] + below[x + 1];
                out[x] = table[sb::to_size(9 * row[x] + count)];
            }
        }
        std::swap(now_, next_);
    }

    [[nodiscard]] sb::View2<const std::uint8_t> cells() const {
        return now_.view().part({1, 1}, {width_, height_});
    }

private:
    void fill_rim(sb::automata::Border border) {
        using sb::automata::Border;
        const auto beyond = [&](std::uint8_t opposite, std::uint8_t nearest) -> std::uint8_t {
            if (border == Border::wrap || border == Border::mirror) {
                return border == Border::wrap ? opposite : nearest;
            }
            return border == Border::alive ? 1 : 0;
        };
        const sb::View2<std::uint8_t> now = now_.view();
        for (int y = 1; y <= height_; ++y) {
            now(0, y) = beyond(now(width_, y), now(1, y));
            now(width_ + 1, y) = beyond(now(1, y), now(width_, y));
        }
        for (int x = 0; x <= width_ + 1; ++x) {
            now(x, 0) = beyond(now(x, height_), now(x, 1));
            now(x, height_ + 1) = beyond(now(x, 1), now(x, height_));
        }
    }

    int width_;
    int height_;
    sb::Grid2<std::uint8_t> now_;
    sb::Grid2<std::uint8_t> next_;
};

} // namespace oracle
