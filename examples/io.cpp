// Reads a recipe, makes a heightmap of ripples, and saves it together with the recipe it used.
// Usage: example_io FOLDER [RECIPE]
#include <seedbed/core.hpp>
#include <seedbed/io.hpp>

#include <cmath>
#include <cstdio>

namespace sb = seedbed;
namespace io = seedbed::io;

namespace {

struct Ripples {
    int size = 129;
    float wavelength = 24;

    static void describe(auto field) {
        field(&Ripples::size, {.name = "size",
                               .lo = 2,
                               .hi = 4097,
                               .unit = "pixels",
                               .help = "The side of the heightmap"});
        field(&Ripples::wavelength,
              {.name = "wavelength", .lo = 2, .unit = "pixels", .help = "From crest to crest"});
    }
};

sb::Grid2<std::uint16_t> make_heights(const Ripples& ripples) {
    sb::Grid2<std::uint16_t> heights({ripples.size, ripples.size});
    for (int y = 0; y < ripples.size; ++y) {
        for (int x = 0; x < ripples.size; ++x) {
            const float turns = std::sqrt(static_cast<float>(x * x + y * y)) / ripples.wavelength;
            heights(x, y) = sb::quantize<std::uint16_t>(0.5F + 0.5F * std::cos(6.2831853F * turns));
        }
    }
    return heights;
}

sb::Result<> run(const std::filesystem::path& folder, const char* recipe) {
    Ripples ripples;
    if (recipe != nullptr) {
        SEEDBED_TRY(io::read_recipe(ripples, recipe));
    }
    const auto heights = make_heights(ripples);

    io::Bytes png;
    SEEDBED_TRY(io::encode_png(png, heights.view()));
    io::Outputs outputs;
    SEEDBED_TRY(outputs.stage(folder / "ripples.png", png));
    SEEDBED_TRY(outputs.stage(folder / "ripples.json", io::as_bytes(io::recipe_text(ripples))));
    return outputs.commit();
}

} // namespace

int main(int argc, char** argv) {
    if (argc < 2) {
        std::printf("usage: example_io FOLDER [RECIPE]\n%s", io::recipe_help(Ripples{}).c_str());
        return 2;
    }
    const sb::Result<> done = run(argv[1], argc > 2 ? argv[2] : nullptr);
    if (!done) {
        std::fprintf(stderr, "%s\n", done.error().message.c_str());
    }
    return done ? 0 : 1;
}
