// The background grid of one layer of darts, and the rules of the game that is played on it.
// Cells are so small that each holds one point at most, as in Bridson (2007).
#pragma once

#include <seedbed/core/scalar.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace seedbed::scatter::detail {

/// A place in a cell is 12 bits per axis, two axes to a word.
inline constexpr int cell_units = 4096;
/// The first word of an empty cell: a place eight cells away, which is in nobody's way.
inline constexpr std::uint32_t vacant = 0x8000;
/// Darts are tested four at a time, against each neighbour that is loaded.
inline constexpr int volley = 4;
inline constexpr int most_rounds = 4;

template <std::size_t D>
struct Rules {
    static_assert(D == 2 || D == 3);
    static constexpr std::size_t words = D - 1;
    /// The spacing in units: just over a cell's diagonal.
    static constexpr int spacing = D == 2 ? 5793 : 7095;
    /// Cells up to two away, but for the corners and the cell itself.
    static constexpr std::size_t neighbours = D == 2 ? 20 : 116;
    /// The volleys of each round. Later rounds look for smaller gaps.
    static constexpr std::array<int, most_rounds> volleys =
        D == 2 ? std::array{1, 1, 2, 3} : std::array{1, 1, 1, 2};
    /// How many cells a round can carry news: two spacings, one to bar a dart, one to outrank one.
    static constexpr int stride = ceil_div(2 * spacing, cell_units);

    /// The cells around the wanted ones in which a round must be settled, with `later` to follow.
    static constexpr int margin(int later) { return later == 0 ? 0 : 4 + stride * (later - 1); }
    /// The margin of a whole board.
    static constexpr int halo(int rounds) { return margin(rounds - 1) + 2; }
};

/// Keeps darts out of a ball. In units, from the board's first corner.
template <std::size_t D>
struct Obstacle {
    std::array<std::int32_t, D> centre;
    std::int32_t reach;
};

/// Planes of one word per cell, x fastest. Rows have room for a vector to run past their end.
template <std::size_t D>
struct Board {
    using Planes = std::array<std::uint32_t*, Rules<D>::words>;

    /// One deep in two dimensions.
    std::array<int, 3> extent{1, 1, 1};
    int pitch = 0;
    int rounds = 0;
    /// Random bits of each column and each row. A cell mixes those of its own.
    std::uint64_t* column_keys = nullptr;
    std::uint64_t* row_keys = nullptr;
    std::uint32_t* column_bits = nullptr;
    std::uint32_t* bits = nullptr;
    /// Bit k is set if an obstacle bars dart k.
    std::uint32_t* barred = nullptr;
    /// This round's dart and its turn, of which the lowest wins.
    Planes offer{};
    std::int32_t* turn = nullptr;
    Planes point{};

    static int pitch_for(int width, int lanes) { return round_up(width + lanes - 1, lanes); }

    [[nodiscard]] int row(int y, int z) const { return z * extent[1] + y; }
};

} // namespace seedbed::scatter::detail
