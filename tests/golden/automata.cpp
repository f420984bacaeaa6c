#include "golden.hpp"

#include <seedbed/automata.hpp>

namespace {

void digest_automata(golden::Digest& digest, sb::Context& ctx) {
    namespace ca = sb::automata;
    ca::BitGrid bits({131, 277});
    ca::fill(bits.view(), sb::Seed{5}, 0.4F).value();
    for (const ca::Border border :
         {ca::Border::dead, ca::Border::alive, ca::Border::wrap, ca::Border::mirror}) {
        ca::step(bits.view(), {}, {3, border}, ctx).value();
        digest.add_all(bits.view().words());
    }
    ca::CaveOptions options;
    for (const int width : {2, 3}) {
        options.passage_width = width;
        const ca::Cave cave = *ca::make_cave(options, ctx);
        digest.add_all(cave.chamber_map);
        digest.add_all(cave.chambers);
        digest.add(std::array{cave.entrance, cave.exit});
    }
}

const golden::Case automata_caves("automata/steps and caves", 0xBCCF76397B291F2DU, digest_automata);

} // namespace
