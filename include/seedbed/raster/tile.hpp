// What one thread works in: the samples of a tile, and the batch of triangles being drawn there.
#pragma once

#include <seedbed/core/scalar.hpp>
#include <seedbed/raster/clip.hpp>
#include <seedbed/raster/plan.hpp>
#include <seedbed/raster/vertices.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace seedbed::raster::detail {

/// A block of samples. It ends before `right` and `bottom`.
struct Box {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    /// The box to which joining adds nothing.
    [[nodiscard]] static constexpr Box nothing() { return {INT32_MAX, INT32_MAX, 0, 0}; }

    [[nodiscard]] SEEDBED_INLINE bool empty() const { return left >= right || top >= bottom; }

    [[nodiscard]] SEEDBED_INLINE Box within(const Box& other) const {
        return {larger(left, other.left), larger(top, other.top), smaller(right, other.right),
                smaller(bottom, other.bottom)};
    }

    SEEDBED_INLINE void join(const Box& other) {
        *this = {smaller(left, other.left), smaller(top, other.top), larger(right, other.right),
                 larger(bottom, other.bottom)};
    }
};

/// The samples that the bounds of some corners hold.
SEEDBED_INLINE Box samples_under(const Corner* corners, std::size_t count) {
    Box bounds = {corners[0].x, corners[0].y, corners[0].x, corners[0].y};
    SEEDBED_UNROLL
    for (std::size_t i = 1; i < count; ++i) {
        bounds.join({corners[i].x, corners[i].y, corners[i].x, corners[i].y});
    }
    return {(bounds.left + subsamples - 1) >> subsample_bits,
            (bounds.top + subsamples - 1) >> subsample_bits, (bounds.right >> subsample_bits) + 1,
            (bounds.bottom >> subsample_bits) + 1};
}

/// Samples are counted from the tile's corner. Vectors start at multiples of their own length.
struct alignas(64) Tile {
    static constexpr int side = 64;
    /// A power of two would put a column's samples in few sets of the cache.
    static constexpr int pitch = side + 16;

    template <class T>
    using Plane = std::array<T, to_size(pitch* side)>;

    Plane<float> depth;
    /// The batch's face that has won each sample and has yet to paint it, or -1.
    Plane<std::int32_t> owner;
    std::array<Plane<float>, 4> color;
    Plane<float> silhouette;
    /// Where a surface that may have holes keeps its depth, until its alpha is known.
    Plane<float> pending_depth;
    /// The part that lies in the image.
    Box bounds;
    /// Outside this, the planes are clear.
    Box touched;
};

/// Triangles of one Draw. Together they first settle who owns each sample, so that each sample is
/// painted once, and in full vectors however small the triangles are.
struct alignas(64) Batch {
    static constexpr std::size_t capacity = 512;
    /// Room for a vector's worth past the last face.
    static constexpr std::size_t room = capacity + 16;

    /// A face's record starts with the x and y of its first corner. Each of these attributes then
    /// has a plane of three numbers: its value there, and its slopes along x and y. All are
    /// divided by w.
    enum Attribute { normal = 0, one = 3, uv = 4, tint = 6, attribute_count = 10 };
    static constexpr int record_size = 2 + 3 * attribute_count;

    std::array<float, room * record_size> records;
    std::array<std::array<Corner, 3>, room> faces;
    /// Twice each face's area, in subsamples. It is above 0 if the face runs clockwise.
    std::array<float, room> areas;
    std::array<std::uint32_t, room> triangles;
    std::size_t count;
    const Draw* draw;
    /// Null, or the corners of the only face, which is a piece of a clipped triangle.
    const std::array<Weights, 3>* piece;

    SEEDBED_INLINE void copy_face(std::size_t from, std::size_t to) {
        faces[to] = faces[from];
        areas[to] = areas[from];
        triangles[to] = triangles[from];
    }
};

} // namespace seedbed::raster::detail
