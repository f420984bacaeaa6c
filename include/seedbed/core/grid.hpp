// An owning block of cells without gaps, x fastest. Algorithms take its view().
#pragma once

#include <seedbed/core/view.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

namespace seedbed {

template <class T, std::size_t D>
class Grid {
    static_assert(!std::is_same_v<T, bool>, "use std::uint8_t for masks");

public:
    Grid() = default;

    /// A side of zero or less gives a grid without cells, which every algorithm refuses.
    explicit Grid(const Extent<D>& extent, const T& value = T{})
        : cells_(cell_count(extent), value), extent_(extent) {}

    [[nodiscard]] View<T, D> view() { return {cells_.data(), extent_}; }
    [[nodiscard]] View<const T, D> view() const { return {cells_.data(), extent_}; }

    [[nodiscard]] T* data() { return cells_.data(); }
    [[nodiscard]] const T* data() const { return cells_.data(); }
    /// The number of cells.
    [[nodiscard]] std::size_t size() const { return cells_.size(); }
    [[nodiscard]] bool empty() const { return cells_.empty(); }
    [[nodiscard]] const Extent<D>& extent() const { return extent_; }
    [[nodiscard]] int width() const { return extent_[0]; }
    [[nodiscard]] int height() const { return std::get<1>(extent_); }
    [[nodiscard]] int depth() const { return std::get<2>(extent_); }

    [[nodiscard]] T* begin() { return data(); }
    [[nodiscard]] T* end() { return data() + size(); }
    [[nodiscard]] const T* begin() const { return data(); }
    [[nodiscard]] const T* end() const { return data() + size(); }

    template <std::same_as<int>... Index>
    [[nodiscard]] T& operator()(Index... cell) {
        return view()(cell...);
    }

    template <std::same_as<int>... Index>
    [[nodiscard]] const T& operator()(Index... cell) const {
        return view()(cell...);
    }

    /// Changes the extent and keeps the capacity. The cells' values are then unspecified.
    void reshape(const Extent<D>& extent) {
        cells_.resize(cell_count(extent));
        extent_ = extent;
    }

    bool operator==(const Grid&) const = default;

private:
    std::vector<T> cells_;
    Extent<D> extent_{};
};

template <class T>
using Grid1 = Grid<T, 1>;
template <class T>
using Grid2 = Grid<T, 2>;
template <class T>
using Grid3 = Grid<T, 3>;

} // namespace seedbed
