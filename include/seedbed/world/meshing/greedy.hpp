// Finds the faces that look one way from bit masks, and merges them into rectangles (Lysenko,
// "Meshing in a Minecraft game", 2012) where material and ambient occlusion agree.
#pragma once

#include <seedbed/core/scratch.hpp>
#include <seedbed/world/meshing/masks.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace seedbed::world::detail {

/// Sides are numbered -x, +x, -y, +y, -z, +z. A side's own axes u and v are the other two, in
/// order.
inline constexpr std::array<std::size_t, 3> u_axis = {1, 0, 0};
inline constexpr std::array<std::size_t, 3> v_axis = {2, 2, 1};

/// A rectangle of faces.
struct Quad {
    /// The first voxel, plus 1.
    std::array<std::uint8_t, 3> at;
    std::uint8_t side;
    std::uint8_t width;
    std::uint8_t height;
    std::uint16_t type;
    /// Two bits for each corner: (0, 0), (1, 0), (0, 1) and (1, 1) in u and v.
    std::uint8_t occlusion;
};

/// A Quad's occlusion, by the 3 x 3 voxels in front of a face: bit u + 3 v is set if it is opaque.
inline constexpr auto corner_occlusion = [] {
    std::array<std::uint8_t, 512> table{};
    for (unsigned front = 0; front < table.size(); ++front) {
        for (unsigned corner = 0; corner < 4; ++corner) {
            const unsigned u = corner % 2 * 2;
            const unsigned v = corner / 2 * 2;
            const unsigned sides = (front >> (u + 3) & 1U) + (front >> (1 + 3 * v) & 1U);
            const unsigned dark = sides == 2 ? 3 : sides + (front >> (u + 3 * v) & 1U);
            table[front] |= static_cast<std::uint8_t>(dark << 2 * corner);
        }
    }
    return table;
}();

class Greedy {
public:
    explicit Greedy(Scratch& scratch)
        : keys_(scratch.take<std::uint32_t>(pitches[2] * Mask::side)),
          places_(scratch.take<std::uint16_t>(most_voxels)),
          quads_(scratch.take<Quad>(6 * most_voxels)) {
        std::fill(keys_.begin(), keys_.end(), 0);
    }

    [[nodiscard]] std::span<const Quad> quads() const { return quads_.first(quad_count_); }

    /// Adds the faces on one side of the voxels in `shown` where the next voxel is not in `hiding`.
    /// `shade` may be null. `type_of(x, y, z)` is never 0. Layers start at `lowest`, 0 or -1.
    template <unsigned Side, class TypeOf>
    void add(const Mask& shown, const Mask& hiding, const Mask* shade, int lowest,
             const TypeOf& type_of) {
        constexpr int sign = Side % 2 == 0 ? -1 : 1;
        constexpr Extent3 normal = {Side / 2 == 0 ? sign : 0, Side / 2 == 1 ? sign : 0,
                                    Side / 2 == 2 ? sign : 0};
        std::uint32_t* const keys = keys_.data();
        std::uint16_t* const places = places_.data();
        std::size_t count = 0;
        for (int z = 0; z < section_size; ++z) {
            for (int y = lowest; y < section_size; ++y) {
                const std::uint32_t next = hiding.row(y + normal[1], z + normal[2]);
                std::uint32_t faces =
                    shown.row(y, z) & ~(next << 1U >> (1 + normal[0])) & Mask::inside;
                for (; faces != 0; faces &= faces - 1) {
                    places[count++] = static_cast<std::uint16_t>(to_size(std::countr_zero(faces)) +
                                                                 to_size(y + 1) * pitches[1] +
                                                                 to_size(z + 1) * pitches[2]);
                }
            }
        }
        for (const std::uint16_t place : places_.first(count)) {
            const int x = place % 32 - 1;
            const int y = place / 32 % Mask::side - 1;
            const int z = place / 32 / Mask::side - 1;
            const unsigned front =
                shade != nullptr
                    ? in_front<Side / 2>(*shade, x + normal[0], y + normal[1], z + normal[2])
                    : 0;
            keys[place] = std::uint32_t{type_of(x, y, z)} << 8U | corner_occlusion[front];
        }
        merge(Side, count);
    }

private:
    /// With the layer under the world's floor.
    static constexpr std::size_t most_voxels = 16 * 17 * 16;
    static constexpr std::array<std::size_t, 3> pitches = {1, 32, 32 * Mask::side};

    /// The 3 x 3 bits around a voxel, across `Axis`.
    template <unsigned Axis>
    SEEDBED_INLINE static unsigned in_front(const Mask& mask, int x, int y, int z) {
        unsigned bits = 0;
        SEEDBED_UNROLL
        for (int v = 0; v < 3; ++v) {
            if constexpr (Axis == 0) {
                const auto bit = [&](int u) {
                    return (mask.row(y + u - 1, z + v - 1) >> (x + 1) & 1U) << u;
                };
                bits |= (bit(0) | bit(1) | bit(2)) << 3 * v;
            } else {
                bits |= ((Axis == 1 ? mask.row(y, z + v - 1) : mask.row(y + v - 1, z)) >> x & 7U)
                        << 3 * v;
            }
        }
        return bits;
    }

    /// Neighbours share corners, so equal keys also mean that occlusion is level between them, and
    /// a rectangle is shaded just as its faces would be. It leaves every key 0 again.
    void merge(unsigned side, std::size_t count) {
        const std::size_t u = pitches[u_axis[side / 2]];
        const std::size_t v = pitches[v_axis[side / 2]];
        Quad* out = quads_.data() + quad_count_;
        for (const std::uint16_t place : places_.first(count)) {
            std::uint32_t* const start = &keys_[place];
            const std::uint32_t key = *start;
            if (key == 0) {
                continue;
            }
            std::size_t width = 0;
            for (; start[width * u] == key; ++width) {
                start[width * u] = 0;
            }
            std::size_t height = 1;
            for (std::uint32_t* row = start + v; take_row(row, u, width, key); row += v) {
                ++height;
            }
            const auto narrow = [](std::size_t value) { return static_cast<std::uint8_t>(value); };
            *out++ = {
                {narrow(place % 32), narrow(place / 32 % Mask::side), narrow(place / pitches[2])},
                narrow(side),
                narrow(width),
                narrow(height),
                static_cast<std::uint16_t>(key >> 8U),
                narrow(key)};
        }
        quad_count_ = to_size(out - quads_.data());
    }

    static bool take_row(std::uint32_t* row, std::size_t pitch, std::size_t width,
                         std::uint32_t key) {
        for (std::size_t i = 0; i < width; ++i) {
            if (row[i * pitch] != key) {
                return false;
            }
        }
        for (std::size_t i = 0; i < width; ++i) {
            row[i * pitch] = 0;
        }
        return true;
    }

    /// The type and occlusion of each face that waits to be merged, or 0.
    std::span<std::uint32_t> keys_;
    std::span<std::uint16_t> places_;
    std::span<Quad> quads_;
    std::size_t quad_count_ = 0;
};

} // namespace seedbed::world::detail
