// Dart throwing in rounds, one cell to a lane. Each cell offers its first dart that is clear of
// all points so far, and an offer stands unless an earlier one is too close (Matérn's second
// hard-core process, 1960). No cell or tile goes first, so none shows; and news travels only so
// far in four rounds, so a margin around any block makes it exact.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/core/scalar.hpp>
#include <seedbed/scatter/board.hpp>
#include <seedbed/simd/dispatch.hpp>
#include <seedbed/simd/lanes.hpp>
#include <seedbed/simd/operations.hpp>
#include <seedbed/simd/pairs.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

SEEDBED_EXACT_BEGIN
namespace seedbed::scatter::detail {

template <std::size_t D>
struct Neighbour {
    int offset;
    /// Its corner, from that of the cell two back along each axis, so that no half goes negative.
    std::array<std::uint32_t, Rules<D>::words> corner;
};

template <std::size_t D>
using Neighbours = std::array<Neighbour<D>, Rules<D>::neighbours>;

template <std::size_t D>
Neighbours<D> neighbours_on(const Board<D>& board) {
    Neighbours<D> all;
    std::size_t count = 0;
    for (int i = 0; i < (D == 2 ? 25 : 125); ++i) {
        const int x = i % 5 - 2;
        const int y = i / 5 % 5 - 2;
        const int z = D == 2 ? 0 : i / 25 - 2;
        if (const int steps = x * x + y * y + z * z; steps != 0 && steps != 4 * int{D}) {
            Neighbour<D>& next = all[count++];
            next.offset = board.row(y, z) * board.pitch + x;
            next.corner.back() = static_cast<std::uint32_t>((z + 2) * cell_units);
            next.corner[0] = static_cast<std::uint32_t>((x + 2 + ((y + 2) << 16)) * cell_units);
        }
    }
    return all;
}

template <std::size_t D, int N>
struct Darts {
    static constexpr std::size_t words = Rules<D>::words;
    static constexpr int too_close = Rules<D>::spacing * Rules<D>::spacing;
    static constexpr std::int32_t never = INT32_MAX;
    using Bits = simd::Uints<N>;
    using Ints = simd::Ints<N>;
    using Place = std::array<Bits, words>;

    /// A copy, which stores through lanes cannot alias.
    const Board<D> board;
    const Neighbours<D>& neighbours;

    /// Wellons's lowbias32.
    SEEDBED_INLINE static Bits mix(const Bits& input) {
        Bits bits = (input ^ (input >> 16)) * 0x7FEB'352DU;
        bits = (bits ^ (bits >> 15)) * 0x846C'A68BU;
        return bits ^ (bits >> 16);
    }

    /// Dart `index` of the cells with these bits.
    SEEDBED_INLINE static Place dart_of(const Bits& bits, int index) {
        const Bits drawn = mix(bits + static_cast<std::uint32_t>(index) * 0x9E37'79B9U);
        Place dart;
        dart[words - 1] = (drawn * 0x9E37'79B9U) >> 20;
        dart[0] = drawn & 0x0FFF'0FFFU;
        return dart;
    }

    /// A place in the cell itself, in the terms of `Neighbour::corner`.
    SEEDBED_INLINE static Place centred(const Place& place) {
        Place moved;
        moved[words - 1] = place[words - 1] + 0x2000U;
        moved[0] = place[0] + 0x2000'2000U;
        return moved;
    }

    SEEDBED_INLINE static Place load(const typename Board<D>::Planes& planes, int cell,
                                     const std::array<std::uint32_t, words>& corner = {}) {
        Place place;
        SEEDBED_UNROLL
        for (std::size_t word = 0; word < words; ++word) {
            place[word] = Bits::load(planes[word] + cell) + corner[word];
        }
        return place;
    }

    SEEDBED_INLINE static Ints squared_distance(const Place& a, const Place& b) {
        const Ints across = simd::squared_distance(a[0], b[0]);
        return D == 2 ? across : across + simd::squared_distance(a[words - 1], b[words - 1]);
    }

    /// Calls `visit(cell)` for vectors that cover all but `inset` cells at each side.
    template <class Visit>
    SEEDBED_INLINE void sweep(int inset, const Visit& visit) const {
        const int inset_z = D == 2 ? 0 : inset;
        for (int z = inset_z; z < board.extent[2] - inset_z; ++z) {
            for (int y = inset; y < board.extent[1] - inset; ++y) {
                const int row = board.row(y, z) * board.pitch;
                for (int x = inset; x < board.extent[0] - inset; x += N) {
                    visit(row + x);
                }
            }
        }
    }

    SEEDBED_INLINE void clear() const {
        for (int row = 0; row < board.extent[1] * board.extent[2]; ++row) {
            const Bits key = static_cast<std::uint32_t>(board.row_keys[row]);
            for (int x = 0; x < board.pitch; x += N) {
                const int cell = row * board.pitch + x;
                mix(Bits::load(board.column_bits + x) + key).store(board.bits + cell);
                Bits(0).store(board.barred + cell);
                Ints(never).store(board.turn + cell);
                SEEDBED_UNROLL
                for (std::size_t word = 0; word < words; ++word) {
                    Bits(0).store(board.offer[word] + cell);
                    Bits(word == 0 ? vacant : 0).store(board.point[word] + cell);
                }
            }
        }
    }

    /// Bars those of darts `first` to `last` that hit an obstacle, in all but `inset` cells.
    SEEDBED_INLINE void bar(const Obstacle<D>& obstacle, int inset, int first, int last) const {
        std::array<int, 3> lo{};
        std::array<int, 3> hi = board.extent;
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            lo[axis] = larger((obstacle.centre[axis] - obstacle.reach) >> 12, inset);
            hi[axis] =
                smaller(((obstacle.centre[axis] + obstacle.reach) >> 12) + 1, hi[axis] - inset);
        }
        // A wide obstacle is measured in coarser units, so that its distances fit in 16 bits.
        const int coarse = 32 - std::countl_zero(static_cast<std::uint32_t>(obstacle.reach) >> 14U);
        const std::uint32_t kept = (0xFFFU >> coarse) * 0x1'0001U;
        const int reach = obstacle.reach >> coarse;
        for (int x = lo[0]; x < hi[0]; x += N) {
            const Ints corners = (Ints::iota() + x) << 12;
            const Ints along = simd::larger((obstacle.centre[0] - corners) >> coarse, -reach);
            for (int z = lo[2]; z < hi[2]; ++z) {
                for (int y = lo[1]; y < hi[1]; ++y) {
                    const auto from = [&](std::size_t axis, int cell) SEEDBED_INLINE_LAMBDA {
                        return static_cast<std::uint32_t>(
                            (obstacle.centre[axis] - cell * cell_units) >> coarse);
                    };
                    Place centre;
                    centre[words - 1] = from(D - 1, z) & 0xFFFFU;
                    centre[0] = (simd::as<std::uint32_t>(along) & 0xFFFFU) | from(1, y) << 16U;
                    const int cell = board.row(y, z) * board.pitch + x;
                    const Bits bits = Bits::load(board.bits + cell);
                    Ints hits = 0;
                    for (int k = last - 1; k >= first; --k) {
                        Place dart = dart_of(bits, k);
                        SEEDBED_UNROLL
                        for (Bits& word : dart) {
                            word = (word >> coarse) & kept;
                        }
                        hits = hits + hits - (squared_distance(dart, centre) < reach * reach);
                    }
                    (Bits::load(board.barred + cell) | simd::as<std::uint32_t>(hits) << first)
                        .store(board.barred + cell);
                }
            }
        }
    }

    /// Offers the first clear one of darts `first` to `last`. By luck alone, turns would favour the
    /// edges of cells, where a gap gets two offers; by the dart's number alone, their middles. Luck
    /// that is worth four numbers leaves no trace of the grid.
    SEEDBED_INLINE void offer(int cell, int first, int last) const {
        const Bits bits = Bits::load(board.bits + cell);
        const Ints taken = Bits::load(board.point[0] + cell) != vacant;
        const Bits barred = Bits::load(board.barred + cell) | simd::as<std::uint32_t>(taken);
        Ints best = 31;
        Place chosen{};
        for (int start = last - volley; start >= first; start -= volley) {
            std::array<Place, volley> darts;
            std::array<Ints, volley> nearest;
            SEEDBED_UNROLL
            for (std::size_t k = 0; k < volley; ++k) {
                darts[k] = centred(dart_of(bits, start + static_cast<int>(k)));
                nearest[k] = never;
            }
            if (first > 0) {
                for (const Neighbour<D>& neighbour : neighbours) {
                    const Place other =
                        load(board.point, cell + neighbour.offset, neighbour.corner);
                    SEEDBED_UNROLL
                    for (std::size_t k = 0; k < volley; ++k) {
                        nearest[k] = simd::smaller(nearest[k], squared_distance(darts[k], other));
                    }
                }
            }
            SEEDBED_UNROLL
            for (int k = volley - 1; k >= 0; --k) {
                const Ints refused = (nearest[to_size(k)] < too_close) |
                                     simd::as<std::int32_t>(barred << (31 - start - k));
                best = simd::select(refused, best, start + k);
                SEEDBED_UNROLL
                for (std::size_t word = 0; word < words; ++word) {
                    chosen[word] = simd::select(refused, chosen[word], darts[to_size(k)][word]);
                }
            }
        }
        const Bits luck = mix(~bits + static_cast<std::uint32_t>(last)) >> 6;
        const Ints turn = (best << 24) + simd::as<std::int32_t>(luck);
        simd::select(best == 31, Ints(never), turn).store(board.turn + cell);
        SEEDBED_UNROLL
        for (std::size_t word = 0; word < words; ++word) {
            (chosen[word] & 0x0FFF'0FFFU).store(board.offer[word] + cell);
        }
    }

    /// Offers with equal turns both fall.
    SEEDBED_INLINE void settle(int cell) const {
        const Ints turn = Ints::load(board.turn + cell);
        if (simd::all(turn == never)) {
            return;
        }
        const Place own = load(board.offer, cell);
        const Place dart = centred(own);
        Ints stands = turn < never;
        for (const Neighbour<D>& neighbour : neighbours) {
            const Place other = load(board.offer, cell + neighbour.offset, neighbour.corner);
            stands &= (turn < Ints::load(board.turn + cell + neighbour.offset)) |
                      (squared_distance(dart, other) > too_close - 1);
        }
        SEEDBED_UNROLL
        for (std::size_t word = 0; word < words; ++word) {
            std::uint32_t* point = board.point[word] + cell;
            simd::select(stands, own[word], Bits::load(point)).store(point);
        }
    }

    SEEDBED_INLINE void play(std::span<const Obstacle<D>> obstacles) const {
        clear();
        const int halo = Rules<D>::halo(board.rounds);
        for (int round = 0, first = 0; round < board.rounds; ++round) {
            const int later = board.rounds - 1 - round;
            const int last = first + volley * Rules<D>::volleys[to_size(round)];
            const int inset = halo - 2 - Rules<D>::stride * later;
            for (const Obstacle<D>& obstacle : obstacles) {
                bar(obstacle, inset, first, last);
            }
            sweep(inset, [&](int cell) SEEDBED_INLINE_LAMBDA { offer(cell, first, last); });
            sweep(halo - Rules<D>::margin(later),
                  [&](int cell) SEEDBED_INLINE_LAMBDA { settle(cell); });
            first = last;
        }
    }
};

/// Fills `board.point`, which is then right in all but the halo.
template <std::size_t D>
void throw_darts(const Board<D>& board, std::span<const Obstacle<D>> obstacles, int lanes) {
    const Neighbours<D> neighbours = neighbours_on(board);
    simd::dispatch(lanes, [&]<int N>() SEEDBED_INLINE_LAMBDA {
        Darts<D, N>{board, neighbours}.play(obstacles);
    });
}

} // namespace seedbed::scatter::detail
SEEDBED_EXACT_END
