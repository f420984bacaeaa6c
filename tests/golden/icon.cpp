#include "../icon/kits.hpp"
#include "golden.hpp"

namespace {

void digest_icons(golden::Digest& digest, sb::Context& ctx) {
    sb::icon::Options options = sb::icon::options_for(24);
    options.shared_scale = true;
    options.camera.projection = sb::camera::Projection::perspective;
    const auto maker = sb::icon::Maker::create(*sb::icon::Kit::create(kits::hammer()), options);
    for (int seed = 0; seed < 4; ++seed) {
        const sb::icon::Item item = maker->kit().stats().roll(sb::Seed{seed});
        digest.add(*maker->key(item));
        digest.add_all(*maker->make_icon(item, ctx));
    }
}

const golden::Case icon_items("icon/items", 0xC3907F16D2C0EF01U, digest_icons);

} // namespace
