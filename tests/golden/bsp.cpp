#include "golden.hpp"

#include <seedbed/bsp.hpp>

namespace {

void digest_dungeon_layouts(golden::Digest& digest, sb::Context& ctx) {
    for (const sb::bsp::Options& options :
         {sb::bsp::Options{}, {.size = {131, 77}, .corridor_width = 2, .loops = 0.6F}}) {
        const sb::bsp::Layout layout = *sb::bsp::make_layout(options, ctx);
        digest.add_all(layout.cells);
        digest.add_all(layout.rooms);
        for (const sb::bsp::Link& link : layout.links) {
            digest.add(link.doors);
            digest.add(link.loop);
        }
        digest.add(std::array{layout.entrance, layout.exit});
    }
}

const golden::Case bsp_layouts("bsp/layouts", 0x59FB8A1AB8E2FECBU, digest_dungeon_layouts);

} // namespace
