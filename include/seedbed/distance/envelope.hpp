// The lower envelope of parabolas along a line, in linear time: the step that extends a distance
// transform by one axis. Meijster, Roerdink and Hesselink, "A general algorithm for computing
// distance transforms in linear time" (2000), here with centres anywhere between the cells.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/core/scalar.hpp>
#include <seedbed/core/scratch.hpp>

#include <cstddef>

SEEDBED_EXACT_BEGIN
namespace seedbed::distance {

/// At each cell x of a line, the least `value + (x - centre)²` over the parabolas added.
/// T is std::int64_t, which is exact, or double.
template <Number T>
class Envelope {
public:
    /// For lines of `length` cells. The memory belongs to `scratch`.
    Envelope(Scratch& scratch, int length)
        : pieces_(scratch.take<Piece>(to_size(length)).data()), length_(length) {}

    /// Centres must not decrease from one call to the next.
    SEEDBED_INLINE void add(T centre, T value) {
        Piece added{centre, value, 0};
        while (count_ > 0 && added.at(last().start) <= last().at(last().start)) {
            --count_;
        }
        if (count_ > 0) {
            const T apart = centre - last().centre;
            if (apart <= 0) {
                return;
            }
            const T tie = (value - last().value + apart * (centre + last().centre)) / (2 * apart);
            if (tie >= static_cast<T>(length_ - 1)) {
                return;
            }
            added.start = static_cast<int>(larger(tie, static_cast<T>(last().start))) + 1;
        }
        if (added.start < length_) {
            pieces_[count_++] = added;
        }
    }

    /// Calls `visit(start, end, centre, value)` for each run of cells in which one parabola is the
    /// lowest, from left to right, and starts a new line. There is no run if nothing was added.
    template <class Visit>
    SEEDBED_INLINE void drain(const Visit& visit) {
        for (std::size_t i = 0; i < count_; ++i) {
            const Piece piece = pieces_[i];
            visit(piece.start, i + 1 < count_ ? pieces_[i + 1].start : length_, piece.centre,
                  piece.value);
        }
        count_ = 0;
    }

private:
    /// A parabola that is the lowest from cell `start` to the next piece's start.
    struct Piece {
        T centre;
        T value;
        int start;

        [[nodiscard]] SEEDBED_INLINE T at(int x) const {
            const T offset = static_cast<T>(x) - centre;
            return value + offset * offset;
        }
    };

    [[nodiscard]] SEEDBED_INLINE const Piece& last() const { return pieces_[count_ - 1]; }

    Piece* pieces_;
    std::size_t count_ = 0;
    int length_;
};

} // namespace seedbed::distance
SEEDBED_EXACT_END
