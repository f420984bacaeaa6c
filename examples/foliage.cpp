// Makes a plant texture's normal map for an engine whose green points down, such as Unreal.
#include <seedbed/foliage.hpp>
#include <seedbed/io.hpp>

#include <cstdio>

namespace sb = seedbed;

namespace {

sb::Result<> write_normal_map(const char* texture, const char* target) {
    const auto alpha = sb::io::read_alpha(texture);
    SEEDBED_TRY(alpha);
    const auto maps = sb::foliage::make_maps(alpha->view(), {.green = sb::foliage::Green::down});
    SEEDBED_TRY(maps);
    std::printf("the thickest part is %.1f pixels high\n", maps->height_range);
    return sb::io::write_png(target, maps->normal.view());
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        std::puts("usage: example_foliage TEXTURE NORMALS.png");
        return 2;
    }
    const sb::Result<> written = write_normal_map(argv[1], argv[2]);
    if (!written) {
        std::puts(written.error().message.c_str());
    }
    return written ? 0 : 1;
}
