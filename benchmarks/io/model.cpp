// Model reading, beside tinyobjloader alone. That gives an index for each attribute of each corner:
// it checks nothing, makes no normals and joins no vertices.
#include "samples.hpp"
#include "support/bench.hpp"

#include <seedbed/io.hpp>

#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>

#include <cstdio>
#include <filesystem>
#include <random>

namespace {

/// Hills as a modelling program exports them, in a file that lasts as long as this does.
struct ExportedHills {
    std::filesystem::path path = std::filesystem::temp_directory_path() /
                                 sb::text("seedbed-bench-", std::random_device()(), ".obj");

    /// Quads with texture coordinates and normals, or else triangles with positions alone.
    ExportedHills(int side, bool attributes) {
        const sb::Grid2<float> heights = samples::hills(side);
        std::string file;
        const auto print = [&](const char* form, auto... values) {
            std::array<char, 128> line{};
            std::snprintf(line.data(), line.size(), form, values...);
            file += line.data();
        };
        for (int i = 0; i < side * side; ++i) {
            const double u = static_cast<double>(i % side) / side;
            const double v = static_cast<double>(i) / side / side;
            const double height = heights.data()[i];
            print("v %f %f %f\n", 10 * u, height, 10 * v);
            if (attributes) {
                print("vt %f %f\nvn %.4f %.4f %.4f\n", u, v, height, 0.8, -height / 3);
            }
        }
        for (int i = side + 1; i <= side * side; ++i) {
            if (i % side != 1 && attributes) {
                file += "f";
                for (const int n : {i, i - side, i - side - 1, i - 1}) {
                    print(" %d/%d/%d", n, n, n);
                }
                file += "\n";
            } else if (i % side != 1) {
                print("f %d %d %d\nf %d %d %d\n", i, i - side, i - 1, i - 1, i - side,
                      i - side - 1);
            }
        }
        sb::io::write_file(path, sb::io::as_bytes(file)).value();
    }
    ExportedHills(const ExportedHills&) = delete;
    ExportedHills& operator=(const ExportedHills&) = delete;
    ~ExportedHills() { std::filesystem::remove(path); }
};

void add_obj_job(int side, bool attributes) {
    bench::Job(sb::text("io: read OBJ, ", 2 * (side - 1) * (side - 1), " triangles",
                        attributes ? " as quads with uvs and normals" : ", positions only"))
        .ours([=](benchmark::State& state, sb::Context& /*ctx*/) {
            const ExportedHills hills(side, attributes);
            sb::io::ModelReader reader;
            for (auto _ : state) {
                benchmark::DoNotOptimize(reader.read(hills.path).value());
            }
        })
        .peer("tinyobjloader", [=](benchmark::State& state) {
            const ExportedHills hills(side, attributes);
            for (auto _ : state) {
                benchmark::DoNotOptimize(tinyobj::ObjReader().ParseFromFile(hills.path.string()));
            }
        });
}

const bench::Suite model_suite([] {
    for (const int side : {33, 257}) {
        add_obj_job(side, true);
        add_obj_job(side, false);
    }
});

} // namespace
