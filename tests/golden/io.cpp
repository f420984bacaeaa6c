// The encoders need no third-party code, so their definitions are compiled here.
#include "../io/pictures.hpp"
#include "golden.hpp"

#include <seedbed/io/source/glb_writer.hpp>
#include <seedbed/io/source/obj_writer.hpp>
#include <seedbed/io/source/png_writer.hpp>

namespace {

template <class Pixel>
void add_png(golden::Digest& digest, sb::Context& ctx, const sb::Extent2& extent) {
    static const auto picture = pictures::make<Pixel>(pictures::Kind::patches, extent);
    sb::io::Bytes file;
    sb::io::encode_png(file, picture.view(), ctx).value();
    digest.add_all(file);
}

const golden::Case io_png("io/png", 0xC1F65C4846CD6112U,
                          [](golden::Digest& digest, sb::Context& ctx) {
                              add_png<std::uint8_t>(digest, ctx, {101, 90});
                              add_png<std::uint16_t>(digest, ctx, {203, 150});
                              add_png<sb::Rgb8>(digest, ctx, {211, 150});
                              add_png<sb::Rgba8>(digest, ctx, {400, 330});
                          });

const golden::Case
    io_meshes("io/meshes", 0x99A6D50BE15BB821U, [](golden::Digest& digest, sb::Context& ctx) {
        sb::Mesh mesh;
        for (std::uint32_t i = 0; i < 300; ++i) {
            const auto part = [&](int key) {
                return static_cast<float>(sb::random::hash(7, i, key) >> 44U) / (1 << 20);
            };
            mesh.positions.emplace_back(part(0) * 1024, -part(1), part(2) / 65536);
            mesh.normals.emplace_back(part(3), part(4), part(5));
            mesh.colors.push_back({part(6), part(7), part(8)});
            mesh.uvs.emplace_back(part(9), part(10));
            mesh.indices.push_back(i * 7 % 300);
        }
        sb::io::Bytes file;
        sb::io::encode_obj(file, mesh, ctx).value();
        digest.add_all(file);
        sb::io::encode_glb(file, mesh).value();
        digest.add_all(file);
    });

} // namespace
