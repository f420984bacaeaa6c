// Where the plant's edge crosses the lines of the pixel grid, to a fraction of a pixel. Soft alpha
// says so directly; the stairs of hard alpha are levelled by fitting a curve along the edge.
#pragma once

#include <seedbed/core/scalar.hpp>
#include <seedbed/foliage/lines.hpp>

#include <cmath>

SEEDBED_EXACT_BEGIN
namespace seedbed::foliage::detail {

/// How far outside the plant distances are measured, in pixels.
inline constexpr float outer_reach = 3;

/// An edge between `cell` and the next cell of `line`, in a field that is positive inside.
struct Crossing {
    int cell;
    int line;

    /// Moves to the same edge on the line `step` away. Fails if that is over `slack` cells aside.
    [[nodiscard]] SEEDBED_INLINE bool follow(const Lines& field, int step, int slack) {
        const bool starts_inside = field.at(cell, line) > 0;
        line += step;
        if (line < 0 || line >= field.count) {
            return false;
        }
        for (; slack >= 0 && cell >= 0 && cell + 1 < field.length; --slack) {
            if ((field.at(cell, line) > 0) != starts_inside) {
                --cell;
            } else if ((field.at(cell + 1, line) > 0) == starts_inside) {
                ++cell;
            } else {
                return true;
            }
        }
        return false;
    }
};

/// The paraboloids of the distance transform, over alpha that runs from -1/2 to 1/2.
struct Edges {
    /// A sharp edge lies where the two pixels' coverage adds up to. A blurred one, whose pixels
    /// differ by under a half, lies where the line through them is zero.
    [[nodiscard]] static double position(const Lines& levels, const Crossing& edge) {
        const double before = levels.at(edge.cell, edge.line);
        const double after = levels.at(edge.cell + 1, edge.line);
        return edge.cell + 0.5 + (before + after) / clamp(2 * (before - after), -1.0, 1.0);
    }

    /// Fits a parabola to the crossings on both sides, for as long as they stay nearly in line.
    /// Only their means in pairs matter for its value in the middle.
    [[nodiscard]] static double levelled_position(const Lines& levels, const Crossing& edge) {
        constexpr int longest = 24;
        constexpr int steepest = 4;
        const double own = position(levels, edge);
        bool hard = own == edge.cell + 0.5;
        double count = 1;
        double sum_k2 = 0;
        double sum_k4 = 0;
        double sum_bend = 0;
        double sum_bend_k2 = 0;
        Crossing back = edge;
        Crossing ahead = edge;
        for (int k = 1; k <= longest; ++k) {
            if (!back.follow(levels, -1, steepest) || !ahead.follow(levels, 1, steepest)) {
                break;
            }
            const double pair = position(levels, back) + position(levels, ahead);
            const double bend = pair - 2 * own;
            hard = hard && pair == back.cell + ahead.cell + 1;
            if (std::abs(bend) > (hard ? 4 : 1)) {
                break;
            }
            const double k2 = k * k;
            count += 2;
            sum_k2 += 2 * k2;
            sum_k4 += 2 * k2 * k2;
            sum_bend += bend;
            sum_bend_k2 += bend * k2;
        }
        const double determinant = count * sum_k4 - sum_k2 * sum_k2;
        const double shift =
            count > 3 ? (sum_bend * sum_k4 - sum_bend_k2 * sum_k2) / determinant : 0;
        const double allowed = hard ? 0.5 : 0.15;
        return clamp<double>(own + clamp(shift, -allowed, allowed), edge.cell, edge.cell + 1);
    }

    static void find(const Lines& levels, int line, const float* cells, Envelope& envelope) {
        for (int i = 0; i + 1 < levels.length; ++i) {
            if ((cells[i] > 0) != (cells[i + 1] > 0)) {
                envelope.add(levelled_position(levels, {i, line}), 0);
            }
        }
    }

    /// The way from a pixel inside to its nearest edge never leaves the plant.
    [[nodiscard]] SEEDBED_INLINE static bool matters(float level, double squared) {
        return level > 0 || squared < outer_reach * outer_reach;
    }
};

} // namespace seedbed::foliage::detail
SEEDBED_EXACT_END
