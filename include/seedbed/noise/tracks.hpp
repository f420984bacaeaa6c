// Fills a tile an octave at a time, for kernels that look one lattice cell to either side. Lanes
// run along x. The samples along y and z are measured once, and list the planes that they share.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/noise/blocks.hpp>
#include <seedbed/noise/layers.hpp>
#include <seedbed/noise/octave.hpp>
#include <seedbed/noise/tile.hpp>
#include <seedbed/simd.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

/// The hashes of the planes of the cell before, of `cell` itself and of the next.
template <int N>
SEEDBED_INLINE std::array<simd::Uints<N>, 3> planes_around(const Octave& octave, std::size_t axis,
                                                           const simd::Uints<N>& cell) {
    return {hash_plane(octave, axis, neighbour(octave, axis, cell, -1)),
            hash_plane(octave, axis, cell),
            hash_plane(octave, axis, neighbour(octave, axis, cell, 1))};
}

/// `select` by the bits, which never becomes a branch in one lane.
template <class T, int N>
SEEDBED_INLINE simd::Lanes<T, N> choose(const simd::Ints<N>& mask, const simd::Lanes<T, N>& a,
                                        const simd::Lanes<T, N>& b) {
    const auto bits = simd::as<std::int32_t>(b);
    return simd::as<T>(bits ^ (mask & (bits ^ simd::as<std::int32_t>(a))));
}

/// The order in which every form adds up the axes' terms: y comes last, as grids sweep it.
template <std::size_t D>
constexpr std::size_t axis_in_turn(std::size_t turn) {
    return turn == 0 ? 0 : (turn == D - 1 ? 1 : turn + 1);
}

/// A tile's samples along one axis.
struct Track {
    /// A multiple of every lane count.
    static constexpr std::size_t capacity = 64;

    std::size_t count;
    std::size_t plane_count;
    std::array<float, capacity> fraction;
    std::array<std::uint32_t, capacity> cell;
    /// Where a sample's `planes_around` start in `planes`. It never falls.
    std::array<std::uint32_t, capacity> slot;
    std::array<std::uint32_t, 3 * capacity> planes;

    template <int N, std::size_t D>
    SEEDBED_INLINE void measure(const Octave& octave, const Tile<D>& tile, std::size_t axis) {
        static_assert(to_size(tile_limits<D>()[1]) <= capacity);
        count = tile.side(axis);
        for (std::size_t i = 0; i < count; i += N) {
            std::array<double, N> along;
            tile.template coordinates<N>(axis, i, 1, along.data());
            const Spot<N> spot = find_spot<N>(octave, axis, along.data());
            spot.fraction.store(&fraction[i]);
            spot.cell.store(&cell[i]);
        }
        list_planes(octave, axis);
    }

private:
    SEEDBED_NOINLINE void list_planes(const Octave& octave, std::size_t axis) {
        std::uint32_t listed = 0;
        for (std::size_t i = 0; i < count; ++i) {
            if (i == 0 || cell[i] != cell[i - 1]) {
                const auto around = planes_around<1>(octave, axis, cell[i]);
                if (i == 0 || planes[listed - 1] != around[1][0]) {
                    planes[listed++] = around[0][0];
                    planes[listed++] = around[1][0];
                }
                planes[listed++] = around[2][0];
            }
            slot[i] = listed - 3;
        }
        for (std::size_t i = count; i % block_padding != 0; ++i) {
            slot[i] = 0;
        }
        plane_count = listed;
    }
};

/// The sums of the octaves along y, one vector wide.
template <int N>
struct Strip {
    float* sums;
    simd::Uints<N> kept_bits;

    SEEDBED_INLINE void add(std::size_t y, const simd::Floats<N>& value) const {
        const auto term = simd::as<float>(simd::as<std::uint32_t>(value) & kept_bits);
        (simd::Floats<N>::load(sums + y * N) + term).store(sums + y * N);
    }
};

/// The room that `fill_by_tracks` needs, for a sweep that keeps `vectors` for each plane of y.
template <std::size_t D>
std::size_t track_bytes(const Extent<D>& largest, std::size_t vectors) {
    const std::size_t rows = cell_count(largest) / to_size(largest[0]) + 1;
    const std::size_t columns = ceil_div(to_size(largest[0]), block_padding);
    return (rows * columns + 3 * to_size(largest[1]) * vectors) * block_padding * sizeof(float);
}

/// Fills the samples at `x` as scattered points.
template <std::size_t D, class Kernel>
SEEDBED_NOINLINE void fill_across(int lanes, const Layers<Kernel>& layers, const Tile<D>& tile,
                                  std::size_t x) {
    constexpr std::size_t most =
        round_up(cell_count(tile_limits<D>()) / to_size(tile_limits<D>()[0]), block_padding);
    const std::size_t height = tile.side(1);
    const std::size_t count = height * tile.side(2);
    std::array<std::array<double, most>, D> along;
    Points<D> block{};
    for (std::size_t axis = 0; axis < D; ++axis) {
        std::array<double, Track::capacity> samples{};
        for (std::size_t i = 0; i < (axis == 0 ? 1 : tile.side(axis)); ++i) {
            tile.template coordinates<1>(axis, axis == 0 ? x : i, 0, &samples[i]);
        }
        for (std::size_t i = 0, y = 0, z = 0; i < round_up(count, block_padding); ++i) {
            along[axis][i] = samples[axis == 0 ? 0 : (axis == 1 ? y : z)];
            y = y + 1 < height ? y + 1 : 0;
            z += y == 0 ? 1 : 0;
        }
        block[axis] = along[axis].data();
    }
    std::array<float, most> values;
    values_at(lanes, layers, block, count, values.data());
    for (std::size_t z = 0; z < tile.side(2); ++z) {
        for (std::size_t y = 0; y < height; ++y) {
            tile.row(y, z)[x] = values[z * height + y];
        }
    }
}

/// A Sweep is made once per octave, from the kernel, the octave, the tracks of y and z, and room.
/// `start(x)` moves it to a column of vectors, and `add_slice(z, strip)` follows for each z.
template <class Sweep, int N, std::size_t D, class Kernel>
SEEDBED_INLINE void fill_by_tracks(const Layers<Kernel>& layers, const Tile<D>& source,
                                   std::byte* room) {
    using Floats = simd::Floats<N>;
    const Tile<D> tile = source;
    const std::size_t height = tile.side(1);
    const std::size_t depth = tile.side(2);
    std::size_t width = tile.side(0);
    // Chunks are often 17 or 33 samples wide, and a column for the odd one wastes its lanes.
    while (width % N != 0 && width % N <= N / 8) {
        fill_across(N, layers, tile, --width);
    }
    // One more vector per column keeps columns in different cache sets.
    const std::size_t pitch = (height * depth + 1) * N;
    const std::size_t floats = ceil_div<std::size_t>(width, N) * pitch;
    auto* const sums = reinterpret_cast<float*>(room);
    for (std::size_t i = 0; i < floats; i += N) {
        Floats(0).store(sums + i);
    }
    const simd::Uints<N> kept_bits = layers.folded() ? 0x7FFF'FFFFU : 0xFFFF'FFFFU;
    for (const Octave& each : layers.octaves) {
        const Octave octave = Sweep::lattice(each);
        std::array<Track, D - 1> tracks;
        for (std::size_t axis = 1; axis < D; ++axis) {
            tracks[axis - 1].template measure<N>(octave, tile, axis);
        }
        Sweep sweep(layers.kernel, octave, tracks, room + floats * sizeof(float));
        for (std::size_t x = 0; x < width; x += N) {
            std::array<double, N> along;
            tile.template coordinates<N>(0, x, 1, along.data());
            sweep.start(find_spot<N>(octave, 0, along.data()));
            for (std::size_t z = 0; z < depth; ++z) {
                sweep.add_slice(z, {sums + x / N * pitch + z * height * N, kept_bits});
            }
        }
    }
    const Finish<N> finish(layers.shape);
    for (std::size_t z = 0; z < depth; ++z) {
        for (std::size_t y = 0; y < height; ++y) {
            float* const row = tile.row(y, z);
            const float* sum = sums + (z * height + y) * N;
            for (std::size_t x = 0; x < width; x += N, sum += pitch) {
                finish(Floats::load(sum)).store(row + x, static_cast<int>(width - x));
            }
        }
    }
}

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
