// Furnishes an L-shaped tavern that is drawn as text, and prints it.
#include <seedbed/placement.hpp>

#include <cstdio>
#include <string>

namespace sb = seedbed;

int main(int argc, char** argv) {
    std::string map = "###########       "
                      "#.........#       "
                      "#.........#       "
                      "#.........########"
                      "+................#"
                      "#................#"
                      "#................#"
                      "#................+"
                      "#................#"
                      "#................#"
                      "##################";
    const sb::View2<char> room(map.data(), {18, 11});
    const auto classify = [](char letter) {
        return letter == '.' ? sb::Cell::floor : letter == '+' ? sb::Cell::door : sb::Cell::solid;
    };

    using sb::placement::Prop;
    const Prop hearth = {.name = "Hearth",
                         .footprint = {3, 1},
                         .against_wall = true,
                         .fewest = 1,
                         .most = 1,
                         .clearance = 2};
    const Prop shelf = {.name = "Shelf", .footprint = {2, 1}, .against_wall = true, .usable = true};
    const Prop table = {.name = "Table", .footprint = {2, 1}, .margin = 2};
    const Prop chair = {.name = "chair", .weight = 3, .beside = "Table"};
    const sb::placement::Options options = {
        .seed = sb::Seed{argc > 1 ? argv[1] : "tavern"},
        .zones = {{.name = "fire", .with = {"north"}, .props = {hearth}},
                  {.name = "corners", .with = {"corner"}, .chance = 0.7F, .props = {{"Barrel"}}},
                  {.name = "middle", .with = {"inner"}, .chance = 0.2F, .props = {table, chair}},
                  {.name = "walls", .with = {"outer"}, .chance = 0.1F, .props = {shelf}}}};

    sb::placement::Furnishing tavern;
    if (const auto done = sb::placement::furnish(tavern, room, classify, options); !done) {
        std::fprintf(stderr, "%s\n", done.error().message.c_str());
        return 1;
    }

    for (const sb::placement::Placed& placed : tavern.props) {
        const auto cells = room.part(placed.rect.corner, placed.rect.extent);
        for (int y = 0; y < cells.height(); ++y) {
            for (int x = 0; x < cells.width(); ++x) {
                cells(x, y) = options.zones[placed.zone].props[placed.prop].name[0];
            }
        }
    }
    for (int y = 0; y < room.height(); ++y) {
        std::printf("%.*s\n", room.width(), room.row(y));
    }
}
