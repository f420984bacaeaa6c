// Sorts triangles into bands, which are rows of tiles, and drops those that can cover no sample.
// Each band keeps the scene's order, however many threads fill it.
#pragma once

#include <seedbed/core/parallel.hpp>
#include <seedbed/core/scratch.hpp>
#include <seedbed/raster/clip.hpp>
#include <seedbed/raster/plan.hpp>
#include <seedbed/raster/tile.hpp>
#include <seedbed/raster/vertices.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

SEEDBED_EXACT_BEGIN
namespace seedbed::raster::detail {

/// A scene with its vertices projected.
struct Projected {
    Plan plan;
    Viewport viewport;
    std::span<const Corner> corners;
};

SEEDBED_NOINLINE inline Box samples_under_clipped(const Projected& scene, const Placed& placed,
                                                  const std::uint32_t* indices) {
    std::int32_t all_beyond = -1;
    for (int i = 0; i < 3; ++i) {
        const Corner& corner = scene.corners[placed.first_vertex + indices[i]];
        all_beyond &= corner.outside() ? corner.x : 0;
    }
    if (all_beyond != 0) {
        return {};
    }
    const Polygon polygon = clip(placed, indices, scene.viewport);
    return polygon.count < 3 ? Box{} : samples_under(polygon.corners.data(), polygon.count);
}

class Bins {
public:
    /// Columns of tiles, both inclusive.
    struct Columns {
        std::uint16_t first;
        std::uint16_t last;
    };

    /// `columns` is readable for 16 entries past its end, and so is `triangles`.
    struct Band {
        std::span<const std::uint32_t> triangles;
        const Columns* columns;
    };

    /// `tile_side` is in samples.
    Result<> fill(const Projected& scene, int tile_side, Scratch& scratch, Context& ctx) {
        bands_ = to_size(ceil_div(scene.viewport.extent[1], tile_side));
        chunks_ = ceil_div(scene.plan.triangles, chunk);
        reaches_ = scratch.take<Reach>(scene.plan.triangles).data();
        // A chunk's counters fill whole cache lines, so that threads do not share any.
        pitch_ = round_up<std::size_t>(bands_, 8);
        cursors_ = scratch.take<std::size_t>(chunks_ * pitch_);
        starts_ = scratch.take<std::size_t>(bands_ + 1).data();
        std::fill(cursors_.begin(), cursors_.end(), 0);
        SEEDBED_TRY(parallel_for(ctx, "measuring triangles", chunks_,
                                 [&](std::size_t task) { count(scene, tile_side, task); }));
        std::size_t total = 0;
        for (std::size_t band = 0; band < bands_; ++band) {
            starts_[band] = total;
            for (std::size_t task = 0; task < chunks_; ++task) {
                total += std::exchange(cursors_[task * pitch_ + band], total);
            }
        }
        starts_[bands_] = total;
        triangles_ = scratch.take<std::uint32_t>(total + 16).data();
        columns_ = scratch.take<Columns>(total + 16).data();
        std::fill_n(triangles_ + total, 16, 0);
        std::fill_n(columns_ + total, 16, Columns{});
        return parallel_for(ctx, "sorting triangles", chunks_,
                            [&](std::size_t task) { scatter(scene.plan, task); });
    }

    [[nodiscard]] std::size_t size() const { return bands_; }

    [[nodiscard]] Band operator[](std::size_t band) const {
        return {{triangles_ + starts_[band], triangles_ + starts_[band + 1]},
                columns_ + starts_[band]};
    }

private:
    static constexpr std::uint32_t chunk = 16384;

    struct Reach {
        Columns columns;
        std::uint16_t first_band;
        std::uint16_t end_band;
    };

    void count(const Projected& scene, int tile_side, std::size_t task) const {
        std::size_t* counts = &cursors_[task * pitch_];
        // This product divides exactly, up to sample_limit.
        const auto tile_of = [inverse =
                                  (1U << 22U) / static_cast<unsigned>(tile_side) + 1](int at) {
            return static_cast<std::uint16_t>(static_cast<unsigned>(at) * inverse >> 22U);
        };
        const Box screen = {0, 0, scene.viewport.extent[0], scene.viewport.extent[1]};
        const auto measure = [&](const Placed& placed, std::uint32_t from, std::uint32_t to) {
            const Corner* corners = &scene.corners[placed.first_vertex];
            const std::uint32_t* indices = placed.indices_of(from);
            for (Reach* reach = reaches_ + from; reach < reaches_ + to; ++reach, indices += 3) {
                const std::array face = {corners[indices[0]], corners[indices[1]],
                                         corners[indices[2]]};
                const Box box =
                    (needs_clipping(face) ? samples_under_clipped(scene, placed, indices)
                                          : samples_under(face.data(), 3))
                        .within(screen);
                if (box.empty()) {
                    *reach = {};
                    continue;
                }
                const std::uint16_t first = tile_of(box.top);
                const std::uint16_t end = tile_of(box.bottom - 1 + tile_side);
                *reach = {{tile_of(box.left), tile_of(box.right - 1)}, first, end};
                for (std::size_t band = first; band < end; ++band) {
                    ++counts[band];
                }
            }
        };
        const auto from = static_cast<std::uint32_t>(task) * chunk;
        scene.plan.for_each_run(&Placed::first_triangle, from,
                                smaller(from + chunk, scene.plan.triangles), measure);
    }

    void scatter(const Plan& plan, std::size_t task) const {
        std::size_t* cursors = &cursors_[task * pitch_];
        const auto from = static_cast<std::uint32_t>(task) * chunk;
        for (std::uint32_t i = from, to = smaller(from + chunk, plan.triangles); i < to; ++i) {
            const Reach reach = reaches_[i];
            for (std::size_t band = reach.first_band; band < reach.end_band; ++band) {
                const std::size_t at = cursors[band]++;
                triangles_[at] = i;
                columns_[at] = reach.columns;
            }
        }
    }

    std::size_t bands_ = 0;
    std::size_t chunks_ = 0;
    std::size_t pitch_ = 0;
    Reach* reaches_ = nullptr;
    /// For each chunk and band: first how many triangles it has there, then where the next goes.
    std::span<std::size_t> cursors_;
    std::size_t* starts_ = nullptr;
    std::uint32_t* triangles_ = nullptr;
    Columns* columns_ = nullptr;
};

} // namespace seedbed::raster::detail
SEEDBED_EXACT_END
