// Furnishing from 16² to 1024² cells, beside a flood fill per prop.
#include "placement/oracle.hpp"
#include "placement/rooms.hpp"
#include "support/bench.hpp"

namespace {

namespace pl = sb::placement;

/// A new seed each time, so that the branch predictor cannot learn the room.
template <class Furnish>
void time_rooms(benchmark::State& state, int side, const Furnish& furnish) {
    const rooms::Room room = rooms::hall(side, side);
    pl::Furnishing result;
    furnish(result, room, sb::Seed{}).value();
    int seed = 0;
    for (auto _ : state) {
        furnish(result, room, sb::Seed{++seed}).value();
        benchmark::DoNotOptimize(result.props.data());
    }
    state.SetItemsProcessed(state.iterations() * side * side);
}

/// The oracle is told where the props go, so it pays for nothing but one flood fill each.
void time_flood_fills(benchmark::State& state, int side, const pl::Options& options) {
    const rooms::Room bare = rooms::hall(side, side);
    const pl::Furnishing known = *pl::make_furnishing(bare.view(), options);
    for (auto _ : state) {
        rooms::Room room = bare;
        for (const pl::Placed& placed : known.props) {
            if (options.zones[placed.zone].props[placed.prop].blocking) {
                benchmark::DoNotOptimize(oracle::block(room, placed.rect, 1));
            }
        }
    }
}

void add_sizes(const std::string& theme, const pl::Options& options) {
    for (const int side : {16, 64, 256, 1024}) {
        bench::Job job(sb::text("placement/", theme, "/", side));
        job.ours([=](benchmark::State& state, sb::Context& ctx) {
            pl::Options seeded = options;
            time_rooms(state, side, [&](auto& result, const auto& room, sb::Seed seed) {
                seeded.seed = seed;
                return pl::furnish(result, room.view(), seeded, ctx);
            });
        });
        if (side <= 64) {
            job.peer("flood_fill",
                     [=](benchmark::State& state) { time_flood_fills(state, side, options); });
        }
    }
}

const bench::Suite furnishing([] {
    add_sizes("tavern", rooms::tavern());
    pl::Options packed = rooms::tavern();
    for (pl::Zone& zone : packed.zones) {
        zone.chance = 1;
    }
    add_sizes("chance_1", packed);
    bench::Job("placement/tavern_plan/16").ours([](benchmark::State& state, sb::Context& ctx) {
        const pl::Plan plan = *pl::Plan::create(rooms::tavern());
        time_rooms(state, 16, [&](auto& result, const auto& room, sb::Seed seed) {
            return plan.furnish(result, room.view(), {seed}, ctx);
        });
    });
});

} // namespace
