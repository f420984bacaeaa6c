// A grid's samples along one axis, measured against one octave's lattice. Samples in the same
// cell form a run, and everything that depends only on the cell is done once per run.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/noise/octave.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

struct Ruler {
    /// A multiple of every lane count.
    static constexpr std::size_t capacity = 64;

    struct Run {
        /// One past its last sample. It starts where the run before it ends.
        std::uint32_t end;
        /// The index in `planes` of the plane below it. The one above comes next.
        std::uint32_t plane;
    };

    std::array<float, capacity> fraction;
    std::array<float, capacity> fade;
    std::array<Run, capacity> runs;
    /// Hashes of the lattice planes, each once where neighbouring runs share it.
    std::array<std::uint32_t, 2 * capacity> planes;
    std::size_t run_count;
    std::size_t plane_count;

    /// `coordinates` must be readable up to the next multiple of N.
    template <int N>
    SEEDBED_INLINE void measure(const Octave& octave, std::size_t axis, const double* coordinates,
                                std::size_t count) {
        std::array<std::array<std::uint32_t, capacity>, 2> sides;
        for (std::size_t i = 0; i < count; i += N) {
            const Place<N> place = locate<N>(octave, axis, coordinates + i);
            place.fraction.store(&fraction[i]);
            place.fade.store(&fade[i]);
            place.plane[0].store(&sides[0][i]);
            place.plane[1].store(&sides[1][i]);
        }
        std::size_t found = 0;
        std::uint32_t listed = 0;
        for (std::uint32_t i = 0; i < count; ++found) {
            const std::uint32_t below = sides[0][i];
            if (listed == 0 || planes[listed - 1] != below) {
                planes[listed++] = below;
            }
            planes[listed++] = sides[1][i];
            while (i < count && sides[0][i] == below) {
                ++i;
            }
            runs[found] = {i, listed - 2};
        }
        run_count = found;
        plane_count = listed;
    }
};

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
