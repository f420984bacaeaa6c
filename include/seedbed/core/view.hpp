// A borrowed block of cells in any number of dimensions. Cells of a row are adjacent; rows and
// slices may have gaps, so a view can be a part of a texture or of a larger grid.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/core/result.hpp>
#include <seedbed/core/scalar.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace seedbed {

/// Cells along x, y, z, ... Also the position of a cell.
template <std::size_t D>
using Extent = std::array<int, D>;
using Extent2 = Extent<2>;
using Extent3 = Extent<3>;

/// The product of the sides: 0 if one is not positive, SIZE_MAX if it does not fit.
template <std::size_t D>
[[nodiscard]] constexpr std::size_t cell_count(const Extent<D>& extent) {
    std::size_t count = 1;
    for (const int side : extent) {
        if (side <= 0) {
            return 0;
        }
        count = count > SIZE_MAX / to_size(side) ? SIZE_MAX : count * to_size(side);
    }
    return count;
}

template <class T, std::size_t D>
class View {
public:
    using Pitches = std::array<std::ptrdiff_t, D>;

    View() = default;

    /// Over cells without gaps, x fastest.
    View(T* data, const Extent<D>& extent) : data_(data), extent_(extent) {
        pitches_[0] = 1;
        for (std::size_t axis = 1; axis < D; ++axis) {
            pitches_[axis] = pitches_[axis - 1] * extent[axis - 1];
        }
    }

    /// `pitches` are the steps along y, z, ... in cells. A negative one flips that axis.
    View(T* data, const Extent<D>& extent, const std::array<std::ptrdiff_t, D - 1>& pitches)
        : data_(data), extent_(extent) {
        pitches_[0] = 1;
        for (std::size_t axis = 1; axis < D; ++axis) {
            pitches_[axis] = pitches[axis - 1];
        }
    }

    template <class Mutable>
    requires std::is_same_v<const Mutable, T> View(const View<Mutable, D>& other)
        : data_(other.data()), extent_(other.extent()), pitches_(other.pitches()) {}

    [[nodiscard]] T* data() const { return data_; }
    [[nodiscard]] const Extent<D>& extent() const { return extent_; }
    /// The step along each axis, in cells. The first is 1.
    [[nodiscard]] const Pitches& pitches() const { return pitches_; }
    [[nodiscard]] int width() const { return extent_[0]; }
    [[nodiscard]] int height() const { return std::get<1>(extent_); }
    [[nodiscard]] int depth() const { return std::get<2>(extent_); }
    [[nodiscard]] std::size_t size() const { return cell_count(extent_); }
    [[nodiscard]] bool empty() const { return data_ == nullptr || size() == 0; }

    [[nodiscard]] SEEDBED_INLINE T& operator[](const Extent<D>& cell) const {
        SEEDBED_ASSERT(contains(cell));
        std::ptrdiff_t offset = cell[0];
        SEEDBED_UNROLL
        for (std::size_t axis = 1; axis < D; ++axis) {
            offset += cell[axis] * pitches_[axis];
        }
        return data_[offset];
    }

    template <std::same_as<int>... Index>
    requires(sizeof...(Index) == D) [[nodiscard]] SEEDBED_INLINE T&
    operator()(Index... cell) const {
        return (*this)[{cell...}];
    }

    /// The first cell of the row at y, z, ...
    template <std::same_as<int>... Index>
    [[nodiscard]] SEEDBED_INLINE T* row(Index... rest) const {
        return &(*this)(0, rest...);
    }

    [[nodiscard]] bool contains(const Extent<D>& cell) const {
        for (std::size_t axis = 0; axis < D; ++axis) {
            if (cell[axis] < 0 || cell[axis] >= extent_[axis]) {
                return false;
            }
        }
        return true;
    }

    /// The block of `extent` cells that starts at `corner`. It must lie inside this view.
    [[nodiscard]] View part(const Extent<D>& corner, const Extent<D>& extent) const {
        for (std::size_t axis = 0; axis < D; ++axis) {
            SEEDBED_ASSERT(extent[axis] <= extent_[axis] - corner[axis]);
        }
        View inner = *this;
        inner.data_ = &(*this)[corner];
        inner.extent_ = extent;
        return inner;
    }

private:
    T* data_ = nullptr;
    Extent<D> extent_{};
    Pitches pitches_{};
};

template <class T>
using View1 = View<T, 1>;
template <class T>
using View2 = View<T, 2>;
template <class T>
using View3 = View<T, 3>;

/// Refuses a view without cells. `name` is what the message calls it.
template <class T, std::size_t D>
Result<> require_cells(const View<T, D>& view, std::string_view name) {
    if (view.empty()) {
        return invalid_input(name, " has no cells: its size is ", view.extent());
    }
    return {};
}

/// Refuses a view whose extent is not `expected`.
template <class T, std::size_t D>
Result<> require_extent(const View<T, D>& view, std::string_view name, const Extent<D>& expected) {
    SEEDBED_TRY(require_cells(view, name));
    if (view.extent() != expected) {
        return invalid_input(name, " is ", view.extent(), ", but must be ", expected);
    }
    return {};
}

} // namespace seedbed
