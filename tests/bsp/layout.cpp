#include "bsp/reader.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"

#include <seedbed/bsp.hpp>

#include <cmath>

TEST_CASE("the default dungeon is true to its graph, and well filled, on 10,000 seeds") {
    sb::Context ctx;
    sb::bsp::Layout layout;
    int double_walls = 0;
    int bends = 0;
    for (int number = 0; number < 10'000; ++number) {
        CAPTURE(number);
        const sb::bsp::Options options{.seed = sb::Seed{number}};
        sb::bsp::lay_out(layout, options, ctx).value();
        REQUIRE_THAT(reader::Reader(layout, options).fault(), Catch::Matchers::Equals(""));
        REQUIRE(layout.rooms.size() >= 9);
        REQUIRE(std::count(layout.cells.begin(), layout.cells.end(), sb::Cell::solid) < 1150);
        REQUIRE(layout.rooms[sb::to_size(layout.exit_room)].depth >= 3);
        for (const sb::bsp::Link& link : layout.links) {
            const auto side = [&](int door) { return layout.doors[sb::to_size(door)].side; };
            bends += side(link.doors[0]) != sb::opposite(side(link.doors[1])) ? 1 : 0;
        }
        const sb::Cell* const cells = layout.cells.data();
        for (const std::size_t pitch : {1U, 48U}) {
            for (std::size_t i = 0; i + 3 * pitch < layout.cells.size(); ++i) {
                double_walls += cells[i] == sb::Cell::floor && !walkable(cells[i + pitch]) &&
                                !walkable(cells[i + 2 * pitch]) &&
                                cells[i + 3 * pitch] == sb::Cell::floor && i % 48 != 46;
            }
        }
    }
    CHECK(bends > 10'000);
    CHECK(double_walls < 10'000);
}

TEST_CASE("any valid options give a dungeon that is true to its graph") {
    sb::Context ctx;
    sb::bsp::Layout layout;
    for (int number = 0; number < 10'000; ++number) {
        CAPTURE(number);
        sb::random::Rng rng(sb::Seed{number});
        const auto pick = [&](int lo, int hi) { return sb::random::integer(rng, lo, hi); };
        const int least = pick(3, 7);
        const sb::bsp::Options options{.seed = sb::Seed{number},
                                       .size = {pick(least + 2, 70), pick(least + 2, 70)},
                                       .min_room = least,
                                       .max_room = 2 * least + pick(0, 20),
                                       .max_aspect = static_cast<float>(pick(4, 16)) / 4,
                                       .spacing = static_cast<float>(pick(0, 4)) / 4,
                                       .corridor_width = pick(1, least),
                                       .loops = static_cast<float>(pick(0, 2)) / 2};
        sb::bsp::lay_out(layout, options, ctx).value();
        REQUIRE_THAT(reader::Reader(layout, options).fault(), Catch::Matchers::Equals(""));
    }
}

TEST_CASE("loops add links to one tree, and no spacing leaves no corridor") {
    std::vector<sb::bsp::Link> before;
    for (const float loops : {0.0F, 0.3F, 1.0F}) {
        const sb::bsp::Options options{.size = {300, 200}, .spacing = 0, .loops = loops};
        const sb::bsp::Layout layout = *sb::bsp::make_layout(options);
        CHECK_THAT(reader::Reader(layout, options).fault(), Catch::Matchers::Equals(""));
        CHECK((layout.links.size() + 1 == layout.rooms.size()) == (loops == 0));
        REQUIRE(layout.links.size() > before.size());
        CHECK(std::equal(before.begin(), before.end(), layout.links.begin(),
                         [](const auto& a, const auto& b) { return a.rooms == b.rooms; }));
        CHECK(sb::to_size(std::count(layout.cells.begin(), layout.cells.end(), sb::Cell::door)) ==
              layout.links.size());
        before = layout.links;
    }
}

TEST_CASE("a layout is reused without allocating, and survives bad options") {
    sb::Context ctx;
    sb::bsp::Layout layout = *sb::bsp::make_layout({.size = {7, 7}});
    CHECK(layout.rooms.size() == 1);
    CHECK(support::warm_allocations([&] { sb::bsp::lay_out(layout, {}, ctx).value(); }) == 0);
    CHECK_ERROR("size is 6x40, but a room of min_room and its walls need 7x7",
                sb::bsp::lay_out(layout, {.size = {6, 40}}));
    CHECK_ERROR("size[0] must be from", sb::bsp::lay_out(layout, {.size = {-1, 40}}));
    CHECK_ERROR("size[1] must be from", sb::bsp::lay_out(layout, {.size = {40, 100'000}}));
    CHECK_ERROR("max_room must be at least twice", sb::bsp::lay_out(layout, {.min_room = 8}));
    CHECK_ERROR("corridor_width must be at most", sb::bsp::lay_out(layout, {.corridor_width = 6}));
    CHECK_ERROR("loops must be a finite", sb::bsp::lay_out(layout, {.loops = NAN}));
    CHECK((layout == *sb::bsp::make_layout()));

    const std::atomic<bool> stop = true;
    ctx.cancel = &stop;
    CHECK_ERROR("cancelled", sb::bsp::lay_out(layout, {}, ctx));
}
