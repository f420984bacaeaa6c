// Poisson-disk sampling of an endless plane or space, seen through any box.
#pragma once

#include <seedbed/core/context.hpp>
#include <seedbed/core/fields.hpp>
#include <seedbed/core/parallel.hpp>
#include <seedbed/core/result.hpp>
#include <seedbed/core/scratch.hpp>
#include <seedbed/core/tiling.hpp>
#include <seedbed/scatter/density.hpp>
#include <seedbed/scatter/frame.hpp>
#include <seedbed/scatter/layers.hpp>
#include <seedbed/scatter/options.hpp>
#include <seedbed/scatter/point.hpp>
#include <seedbed/scatter/tile.hpp>
#include <seedbed/simd/dispatch.hpp>

#include <cstddef>
#include <new>
#include <span>
#include <type_traits>
#include <vector>

SEEDBED_EXACT_BEGIN
namespace seedbed::scatter {
namespace detail {

template <std::size_t D>
struct PoissonJob {
    std::vector<Point<D>>& out;
    const Box<D>& box;
    const Density<D>& density;
    const PoissonOptions& options;
    const Layers& layers;
    const Frame<D>& frame;

    Result<> append(const Range<D>& tile, std::span<const Hit<D>> hits) const {
        for (const Hit<D>& hit : hits) {
            if (!tile.contains(hit.place)) {
                continue;
            }
            const Layer& layer = layers.all[hit.layer];
            Point<D> point{frame.position(hit.place), Seed{hit.identity}};
            if (!options.kinds.empty()) {
                point.kind = kind_in(layer, options.kinds, chance_of(hit.identity, Choice::kind));
            }
            SEEDBED_TRY(density.admit(out, point, box, layer.appears));
        }
        return {};
    }

    /// Tiles are solved a batch at a time, one for each worker, and appended in order.
    Result<> run(Context& ctx) const {
        const Plan<D> plan(layers, frame, options.seed, simd::width(ctx));
        const std::int64_t cell = plan.finest_cell();
        Extent<D> cells{};
        Extent<D> limits{};
        for (std::size_t axis = 0; axis < D; ++axis) {
            const std::int64_t side = frame.range.hi[axis] - frame.range.lo[axis];
            cells[axis] = static_cast<int>(ceil_div(side, cell));
            limits[axis] = D == 2 ? 256 : 80;
        }
        const Tiling<D> tiling(cells, limits);
        const auto tile = [&](std::size_t index) {
            const auto piece = tiling[index];
            Range<D> part = frame.range;
            for (std::size_t axis = 0; axis < D; ++axis) {
                part.lo[axis] += piece.corner[axis] * cell;
                part.hi[axis] = smaller(part.hi[axis], part.lo[axis] + piece.extent[axis] * cell);
            }
            return part;
        };

        Whole<D> sides{};
        for (std::size_t axis = 0; axis < D; ++axis) {
            sides[axis] = tiling.largest()[axis] * cell;
        }
        const auto needs = plan.needs(sides);
        Scratch scratch(ctx);
        const auto works =
            scratch.take<Workspace<D>>(seedbed::detail::worker_count(ctx, tiling.size()));
        for (Workspace<D>& work : works) {
            ::new (&work) Workspace<D>(Plan<D>::workspace(needs, scratch));
        }
        const auto batch = [&](std::size_t index) -> Result<> {
            const std::size_t first = index * works.size();
            const std::size_t count = smaller(works.size(), tiling.size() - first);
            SEEDBED_TRY(parallel_for(ctx, "scatter", count, [&](std::size_t i) {
                plan.solve(tile(first + i), works[i]);
            }));
            for (std::size_t i = 0; i < count; ++i) {
                SEEDBED_TRY(append(tile(first + i), {works[i].hits, works[i].count}));
            }
            return {};
        };
        return run_steps(ctx, "scatter", ceil_div(tiling.size(), works.size()), batch);
    }
};

} // namespace detail

/// Replaces `out` with the points of the endless scatter that lie in `box` and that `density`
/// keeps. Boxes of any size, asked for in any order, agree exactly.
template <std::size_t D>
Result<> poisson(std::vector<Point<D>>& out, const Box<D>& box,
                 const std::type_identity_t<Density<D>>& density, const PoissonOptions& options,
                 Context& ctx = Context().self()) {
    SEEDBED_TRY(validate(options));
    SEEDBED_TRY(density.usable());
    const detail::Layers layers =
        options.kinds.empty() ? detail::layers_of_density<D>(
                                    options.radius, density.full() ? 0 : options.density_levels)
                              : detail::layers_of_kinds<D>(options.kinds);
    const double spacing = layers.finest().spacing;
    const auto frame = detail::Frame<D>::create(box, spacing, detail::packing<D>);
    SEEDBED_TRY(frame);
    out.clear();
    if (frame->empty()) {
        return {};
    }
    return detail::PoissonJob<D>{out, box, density, options, layers, *frame}.run(ctx);
}

/// The same, at full density.
template <std::size_t D>
Result<> poisson(std::vector<Point<D>>& out, const Box<D>& box, const PoissonOptions& options,
                 Context& ctx = Context().self()) {
    return poisson(out, box, Density<D>(), options, ctx);
}

} // namespace seedbed::scatter
SEEDBED_EXACT_END
