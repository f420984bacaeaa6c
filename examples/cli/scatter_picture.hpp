// Draws scattered points as discs on paper.
#pragma once

#include <seedbed/core.hpp>

#include <array>
#include <cmath>

namespace cli {

class DotPicture {
public:
    static constexpr seedbed::Rgb8 ink = {32, 58, 52};
    /// By kind, round and round.
    static constexpr std::array<seedbed::Rgb8, 6> colors = {{{46, 110, 80},
                                                             {150, 184, 84},
                                                             {214, 138, 62},
                                                             {96, 116, 148},
                                                             {176, 74, 84},
                                                             {120, 92, 64}}};

    explicit DotPicture(const seedbed::Extent2& extent) : pixels_(extent, {247, 243, 232}) {}

    [[nodiscard]] seedbed::View2<const seedbed::Rgb8> view() const { return pixels_.view(); }

    /// In pixels. A disc of less than a pixel fades, as it cannot shrink.
    void disc(double x, double y, double radius, const seedbed::Rgb8& color) {
        const double drawn = seedbed::larger(radius, 0.5);
        const double strength = radius * radius / (drawn * drawn);
        const auto cell = [](double at, int side) {
            return static_cast<int>(seedbed::clamp<double>(at, 0, side - 1));
        };
        const int right = cell(x + drawn, pixels_.width());
        const int bottom = cell(y + drawn, pixels_.height());
        for (int row = cell(y - drawn, pixels_.height()); row <= bottom; ++row) {
            for (int column = cell(x - drawn, pixels_.width()); column <= right; ++column) {
                const double dx = column + 0.5 - x;
                const double dy = row + 0.5 - y;
                const double cover =
                    seedbed::clamp(drawn + 0.5 - std::sqrt(dx * dx + dy * dy), 0.0, 1.0);
                const auto mixed = [&](double under, double over) {
                    return static_cast<std::uint8_t>(
                        std::lround(seedbed::math::lerp(under, over, cover * strength)));
                };
                seedbed::Rgb8& pixel = pixels_(column, row);
                pixel = {mixed(pixel.r, color.r), mixed(pixel.g, color.g), mixed(pixel.b, color.b)};
            }
        }
    }

private:
    seedbed::Grid2<seedbed::Rgb8> pixels_;
};

} // namespace cli
