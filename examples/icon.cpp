// Draws a watering can's icon as a game would: when its stats change, and only if the cache lacks
// it. Usage: example_icon examples/assets/can/can.kit.json
#include <seedbed/icon.hpp>
#include <seedbed/io.hpp>

#include <cstdio>
#include <map>

namespace sb = seedbed;

namespace {

sb::Result<> draw_upgrades(const char* kit_path) {
    const auto file = sb::io::read_kit(kit_path);
    SEEDBED_TRY(file);
    const auto maker = sb::icon::Maker::create(file->kit, file->options);
    SEEDBED_TRY(maker);

    sb::Context ctx;
    std::map<std::uint64_t, sb::Grid2<sb::Rgba8>> cache;
    for (const double capacity : {0.0, 3.0, 3.5}) {
        const auto item = file->kit.stats().item({{"capacity", capacity}, {"speed", 2}});
        SEEDBED_TRY(item);
        sb::Grid2<sb::Rgba8>& icon = cache[*maker->key(*item)];
        if (icon.empty()) {
            icon = *maker->make_icon(*item, ctx);
        }
        SEEDBED_TRY(sb::io::write_png("can.png", icon.view()));
    }
    std::printf("drew %zu icons; the last is in can.png\n", cache.size());
    return {};
}

} // namespace

int main(int argc, char** argv) {
    const sb::Result<> done =
        draw_upgrades(argc > 1 ? argv[1] : "examples/assets/can/can.kit.json");
    if (!done) {
        std::puts(done.error().message.c_str());
    }
    return done ? 0 : 1;
}
