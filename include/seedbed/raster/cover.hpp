// Finds the samples that a triangle covers, and tests their depth. Pineda, "A parallel algorithm
// for polygon rasterization" (1988), in integers, so that a shared edge has no gap and no overlap.
#pragma once

#include <seedbed/raster/pixels.hpp>
#include <seedbed/raster/tile.hpp>
#include <seedbed/simd/lanes.hpp>
#include <seedbed/simd/operations.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

SEEDBED_EXACT_BEGIN
namespace seedbed::raster::detail {

/// The sample (x, y) is on the inner side where `per_x * x + per_y * y + at_origin` is 0 or more.
struct Edge {
    std::int32_t per_x;
    std::int32_t per_y;
    std::int32_t at_origin;

    /// `turn` is 1 if the triangle runs clockwise in the image, and -1 if not.
    SEEDBED_INLINE Edge(const Corner& from, const Corner& to, std::int32_t turn)
        : per_x((from.y - to.y) * turn), per_y((to.x - from.x) * turn) {
        // A sample on the edge belongs to the triangle to its right, or else below it.
        const bool top_or_left = 2 * per_x + (per_y > 0 ? 1 : 0) > 0;
        const std::int64_t exact =
            -std::int64_t{per_x} * from.x - std::int64_t{per_y} * from.y - (top_or_left ? 0 : 1);
        // Past this bound, the sign is the same all over the tile.
        constexpr std::int64_t bound = 1 << 30;
        at_origin = static_cast<std::int32_t>(clamp(exact >> subsample_bits, -bound, bound));
    }

    /// Drops rows of `strip` in which every sample is outside, to within a row.
    SEEDBED_INLINE void trim(Box& strip) const {
        const std::int32_t best = at_origin + per_x * (per_x > 0 ? strip.right - 1 : strip.left);
        const float row = static_cast<float>(-best) / static_cast<float>(per_y == 0 ? 1 : per_y);
        const auto crossing = static_cast<int>(clamp<float>(row, -2, Tile::side));
        strip.top = per_y > 0 ? larger(strip.top, crossing) : strip.top;
        strip.bottom = per_y < 0 ? smaller(strip.bottom, crossing + 2) : strip.bottom;
    }
};

/// Gives `id` the samples of the face that are nearer than the tile's depth, and writes their
/// depth to `depths`. Returns a box around them, which is empty if there are none.
template <int N>
SEEDBED_INLINE Box cover(Tile& tile, float* depths, const std::array<Corner, 3>& face, float area,
                         std::int32_t id) {
    const auto [a, b, c] = face;
    const Box box = samples_under(face.data(), 3).within(tile.bounds);
    if (box.empty()) {
        return {};
    }
    const std::int32_t turn = std::bit_cast<std::int32_t>(area) >> 31 | 1;
    const std::array edges = {Edge(b, c, turn), Edge(c, a, turn), Edge(a, b, turn)};

    constexpr float unit = 1.0F / subsamples;
    const float scale = subsamples / std::abs(area);
    const float to_b = (b.z - a.z) * scale;
    const float to_c = (c.z - a.z) * scale;
    const float z_per_x =
        to_b * static_cast<float>(edges[1].per_x) + to_c * static_cast<float>(edges[2].per_x);
    const float z_per_y =
        to_b * static_cast<float>(edges[1].per_y) + to_c * static_cast<float>(edges[2].per_y);

    Ints<N> won = 0;
    for (int x = box.left & -N; x < box.right; x += N) {
        Box strip = {x, box.top, x + N, box.bottom};
        if (box.bottom - box.top > 12) {
            SEEDBED_UNROLL
            for (const Edge& edge : edges) {
                edge.trim(strip);
            }
        }
        const Ints<N> xs = Ints<N>::iota() + x;
        // One row early, so that no step goes past the tile's last row.
        const auto start = [&](const Edge& edge) SEEDBED_INLINE_LAMBDA {
            return xs * edge.per_x + (edge.at_origin + edge.per_y * (strip.top - 1));
        };
        Ints<N> first = start(edges[0]);
        Ints<N> second = start(edges[1]);
        Ints<N> third = start(edges[2]);
        const Floats<N> z_above =
            (simd::convert<float>(xs) - static_cast<float>(a.x) * unit) * z_per_x + a.z;
        Floats<N> dy = static_cast<float>(strip.top * subsamples - a.y) * unit;
        for (int at = strip.top * Tile::pitch + x; at < strip.bottom * Tile::pitch;
             at += Tile::pitch, dy += 1) {
            first += edges[0].per_y;
            second += edges[1].per_y;
            third += edges[2].per_y;
            const Floats<N> z = z_above + dy * z_per_y;
            const Floats<N> before = Floats<N>::load(tile.depth.data() + at);
            const Ints<N> wins = ~(first | second | third) & (z < before);
            select(wins, z, before).store(depths + at);
            std::int32_t* owner = tile.owner.data() + at;
            select(wins, Ints<N>(id), Ints<N>::load(owner)).store(owner);
            won |= wins;
        }
    }
    return any(won) ? box : Box{};
}

/// Covers with a range of the batch's faces. An opaque batch comes whole, and loses the faces that
/// win nothing.
template <int N>
SEEDBED_INLINE Box cover_faces(Tile& tile, Batch& batch, std::size_t from, std::size_t to) {
    const bool opaque = batch.draw->opacity == Opacity::opaque;
    float* depths = opaque ? tile.depth.data() : tile.pending_depth.data();
    Box touched = Box::nothing();
    std::size_t kept = from;
    for (std::size_t i = from; i < to; ++i) {
        const Box box =
            cover<N>(tile, depths, batch.faces[i], batch.areas[i], static_cast<std::int32_t>(kept));
        if (box.right > 0) {
            touched.join(box);
            batch.copy_face(i, kept++);
        }
    }
    batch.count = opaque ? kept : batch.count;
    return touched;
}

} // namespace seedbed::raster::detail
SEEDBED_EXACT_END
