// Mesh writing, with OBJ beside the usual loop of snprintf.
#include "samples.hpp"
#include "support/bench.hpp"

#include <seedbed/io.hpp>

#include <cstdio>

namespace {

const sb::Mesh& landscape() {
    static const sb::Mesh mesh = [] {
        constexpr std::uint32_t side = 257;
        const sb::Grid2<float> heights = samples::hills(side);
        sb::Mesh made;
        for (std::uint32_t i = 0; i < side * side; ++i) {
            const float height = heights.data()[i];
            made.positions.emplace_back(i % side, 100 * height, i / side);
            made.normals.push_back(sb::math::normalize({height, 1, -height / 3}));
            if (i % side > 0 && i > side) {
                made.indices.insert(made.indices.end(),
                                    {i, i - side, i - 1, i - 1, i - side, i - side - 1});
            }
        }
        return made;
    }();
    return mesh;
}

void print_obj(std::string& out, const sb::Mesh& mesh) {
    out.clear();
    std::array<char, 128> line{};
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const sb::Vec3 p = mesh.positions[i];
        const sb::Vec3 n = mesh.normals[i];
        std::snprintf(line.data(), line.size(), "v %.9g %.9g %.9g\nvn %.9g %.9g %.9g\n", p.x, p.y,
                      p.z, n.x, n.y, n.z);
        out += line.data();
    }
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const std::array n = {mesh.indices[i] + 1, mesh.indices[i + 1] + 1,
                              mesh.indices[i + 2] + 1};
        std::snprintf(line.data(), line.size(), "f %u//%u %u//%u %u//%u\n", n[0], n[0], n[1], n[1],
                      n[2], n[2]);
        out += line.data();
    }
}

const bench::Suite mesh_suite([] {
    bench::Job("io: write OBJ, 131,072 triangles")
        .ours([](benchmark::State& state, sb::Context& ctx) {
            sb::io::Bytes out;
            sb::io::encode_obj(out, landscape(), ctx).value();
            for (auto _ : state) {
                sb::io::encode_obj(out, landscape(), ctx).value();
            }
        })
        .peer("snprintf", [](benchmark::State& state) {
            std::string out;
            print_obj(out, landscape());
            for (auto _ : state) {
                print_obj(out, landscape());
            }
        });
    bench::Job("io: write GLB, 131,072 triangles")
        .ours([](benchmark::State& state, sb::Context& /*ctx*/) {
            sb::io::Bytes out;
            sb::io::encode_glb(out, landscape()).value();
            for (auto _ : state) {
                sb::io::encode_glb(out, landscape()).value();
            }
        });
});

} // namespace
