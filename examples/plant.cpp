// From a seed to a tree's sprite, to its height and normal maps, to a picture lit through them.
#include <seedbed/foliage.hpp>
#include <seedbed/io.hpp>
#include <seedbed/plant.hpp>

#include <cstdio>

namespace sb = seedbed;

namespace {

constexpr const char* rules = R"(
steps: 12
thickness: 0.07
flare: 0.5
leaf_shape: palmate
leaf_size: 0.36
axiom: F(0.3) B(1.3)
B(l) : l > 0.22 -> F(l) /(random(60, 120)) [&(random(25, 45)) B(l*0.72)] ^(random(15, 35)) B(l*0.8)
B(l) -> F(l) [+(60) ~L] [-(60) ~L] ~L
)";

sb::Result<> write_tree(sb::Seed seed) {
    const auto species = sb::plant::parse(rules);
    SEEDBED_TRY(species);
    const auto drawing = sb::plant::grow(*species, {.seed = seed});
    SEEDBED_TRY(drawing);
    const auto sprite = sb::plant::make_sprite(*drawing, species->look, {.lit = false});
    SEEDBED_TRY(sprite);
    const auto maps = sb::foliage::make_maps(sprite->image.view());
    SEEDBED_TRY(maps);
    const auto lit = sb::foliage::make_lit(sprite->image.view(), maps->normal.view());
    SEEDBED_TRY(lit);

    SEEDBED_TRY(sb::io::write_png("tree.png", sprite->image.view()));
    SEEDBED_TRY(sb::io::write_png("tree_height.png", maps->height.view()));
    SEEDBED_TRY(sb::io::write_png("tree_normal.png", maps->normal.view()));
    return sb::io::write_png("tree_lit.png", lit->view());
}

} // namespace

int main(int argc, char** argv) {
    const sb::Result<> written = write_tree(sb::Seed{argc > 1 ? argv[1] : "1"});
    std::puts(written ? "wrote tree.png, tree_height.png, tree_normal.png and tree_lit.png"
                      : written.error().message.c_str());
    return written ? 0 : 1;
}
