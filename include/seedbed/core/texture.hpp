// An image with its chain of mipmaps, which both renderers sample.
#pragma once

#include <seedbed/core/color.hpp>
#include <seedbed/core/grid.hpp>
#include <seedbed/core/result.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

SEEDBED_EXACT_BEGIN
namespace seedbed {

/// What lies past the edge of a texture, along one axis.
enum class Wrap { repeat, clamp, mirror };

/// Immutable, so models and threads may share it.
class Texture {
public:
    static Result<std::shared_ptr<const Texture>> create(Grid2<Rgba8> image) {
        SEEDBED_TRY(require_cells(image.view(), "the texture"));
        return std::shared_ptr<const Texture>(new Texture(std::move(image)));
    }

    /// The image first. Each level is half the one before, rounded down, and the last is 1x1.
    [[nodiscard]] std::span<const Grid2<Rgba8>> levels() const { return levels_; }
    [[nodiscard]] bool opaque() const { return opaque_; }

private:
    explicit Texture(Grid2<Rgba8> image) {
        for (const Rgba8& texel : image) {
            opaque_ = opaque_ && texel.a == 255;
        }
        levels_.push_back(std::move(image));
        while (levels_.back().size() > 1) {
            levels_.push_back(halved(levels_.back()));
        }
    }

    /// Averages in linear light, weighing colours by their alpha.
    static Grid2<Rgba8> halved(const Grid2<Rgba8>& from) {
        Grid2<Rgba8> to({larger(from.width() / 2, 1), larger(from.height() / 2, 1)});
        for (int y = 0; y < to.height(); ++y) {
            for (int x = 0; x < to.width(); ++x) {
                Color sum = {0, 0, 0, 0};
                for (int i = 0; i < 4; ++i) {
                    const Color c = to_linear(from(smaller(2 * x + i % 2, from.width() - 1),
                                                   smaller(2 * y + i / 2, from.height() - 1)));
                    const float weight = c.a + 0x1p-16F;
                    sum = {sum.r + c.r * weight, sum.g + c.g * weight, sum.b + c.b * weight,
                           sum.a + weight};
                }
                to(x, y) = to_srgb({sum.r / sum.a, sum.g / sum.a, sum.b / sum.a, sum.a / 4});
            }
        }
        return to;
    }

    std::vector<Grid2<Rgba8>> levels_;
    bool opaque_ = true;
};

} // namespace seedbed
SEEDBED_EXACT_END
