// Cuts a block of cells into numbered tiles of nearly equal size, as tasks for parallel_for.
#pragma once

#include <seedbed/core/scalar.hpp>
#include <seedbed/core/view.hpp>

#include <cstddef>

namespace seedbed {

template <std::size_t D>
class Tiling {
public:
    struct Piece {
        Extent<D> corner;
        Extent<D> extent;
    };

    /// No tile is larger than `limits`. Tiles start at multiples of `x_multiple` along x, which
    /// must divide the limit there.
    Tiling(const Extent<D>& whole, const Extent<D>& limits, int x_multiple = 1) : whole_(whole) {
        for (std::size_t axis = 0; axis < D; ++axis) {
            const int pieces = ceil_div(whole[axis], limits[axis]);
            const int even = round_up(ceil_div(whole[axis], pieces), axis == 0 ? x_multiple : 1);
            largest_[axis] = smaller(even, whole[axis]);
            counts_[axis] = ceil_div(whole[axis], largest_[axis]);
        }
    }

    [[nodiscard]] std::size_t size() const { return cell_count(counts_); }
    [[nodiscard]] const Extent<D>& largest() const { return largest_; }

    /// Tiles are numbered x fastest.
    [[nodiscard]] Piece operator[](std::size_t index) const {
        Piece piece{};
        for (std::size_t axis = 0; axis < D; ++axis) {
            piece.corner[axis] = static_cast<int>(index % to_size(counts_[axis])) * largest_[axis];
            piece.extent[axis] = smaller(largest_[axis], whole_[axis] - piece.corner[axis]);
            index /= to_size(counts_[axis]);
        }
        return piece;
    }

private:
    Extent<D> whole_;
    Extent<D> largest_{};
    Extent<D> counts_{};
};

} // namespace seedbed
