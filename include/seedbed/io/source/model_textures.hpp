// Decodes textures, and keeps recent ones. They are known by their files' bytes and not by name, so
// an atlas that is embedded in many models is decoded once, and an edited one is never stale.
#pragma once

#include <seedbed/core/model.hpp>
#include <seedbed/io/image.hpp>
#include <seedbed/io/model.hpp>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace seedbed::io::detail {

struct DecodedTexture {
    std::shared_ptr<const Texture> texture;
    /// What its alpha looks meant for, where the model does not say.
    Opacity opacity = Opacity::opaque;
};

/// In a cutout, half-clear texels are only the rim between the clear and the solid ones. An image
/// that is clear all over comes from a program that left its alpha channel unset.
inline Opacity opacity_of(const Grid2<Rgba8>& image) {
    std::size_t clear = 0;
    std::size_t solid = 0;
    for (const Rgba8& texel : image) {
        clear += texel.a < 16 ? 1 : 0;
        solid += texel.a >= 240 ? 1 : 0;
    }
    if (clear == image.size() || solid == image.size()) {
        return Opacity::opaque;
    }
    return image.size() - clear - solid < smaller(clear, solid) ? Opacity::cutout
                                                                : Opacity::blended;
}

/// Takes the alpha from `mask`: its own if it has any, or else its brightness.
inline Grid2<Rgba8> masked(const Grid2<Rgba8>& colors, const Image& mask) {
    Grid2<std::uint16_t> cover = alpha_of(mask);
    if (std::all_of(cover.begin(), cover.end(), [](int alpha) { return alpha == 65535; })) {
        cover = heights_of(mask);
    }
    Grid2<Rgba8> out(cover.size() > colors.size() ? cover.extent() : colors.extent());
    const auto nearest = [&](const auto& grid, std::int64_t x, std::int64_t y) {
        return grid(static_cast<int>((2 * x + 1) * grid.width() / (2 * out.width())),
                    static_cast<int>((2 * y + 1) * grid.height() / (2 * out.height())));
    };
    for (int y = 0; y < out.height(); ++y) {
        for (int x = 0; x < out.width(); ++x) {
            out(x, y) = nearest(colors, x, y);
            out(x, y).a = static_cast<std::uint8_t>((nearest(cover, x, y) + 128) / 257);
        }
    }
    return out;
}

class TextureCache {
public:
    /// Starts on the next model. The last one's textures all stay, and older ones if there is room.
    void next_model() {
        std::size_t texels = 0;
        for (std::size_t i = 0; i < entries_.size(); ++i) {
            texels += entries_[i].texels();
            if (!std::exchange(entries_[i].used, false) &&
                (i >= 16 || texels > std::size_t{4096} * 4096)) {
                entries_.resize(i);
            }
        }
        texels_ = 0;
        requests_ = 0;
    }

    /// Without `colors`, it is white. Without `mask`, it has the alpha of `colors`.
    Result<DecodedTexture> decode(ByteSpan colors, ByteSpan mask = {}) {
        if (++requests_ > model_file_limit) {
            return limit_exceeded("the model has too many textures: the limit is ",
                                  model_file_limit);
        }
        auto found = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) {
            return as_text(entry.colors) == as_text(colors) && as_text(entry.mask) == as_text(mask);
        });
        if (found == entries_.end()) {
            const Result<DecodedTexture> decoded = decode_anew(colors, mask);
            SEEDBED_TRY(decoded);
            found = entries_.insert(
                found, {{colors.begin(), colors.end()}, {mask.begin(), mask.end()}, *decoded});
        }
        std::rotate(entries_.begin(), found, found + 1);
        Entry& entry = entries_.front();
        texels_ += std::exchange(entry.used, true) ? 0 : entry.texels();
        if (texels_ > model_texel_limit) {
            return limit_exceeded("the model's textures are too large: the limit is ",
                                  model_texel_limit, " texels in all");
        }
        return entry.decoded;
    }

private:
    struct Entry {
        Bytes colors;
        Bytes mask;
        DecodedTexture decoded;
        bool used = false;

        [[nodiscard]] std::size_t texels() const { return decoded.texture->levels()[0].size(); }
    };

    static Result<DecodedTexture> decode_anew(ByteSpan colors, ByteSpan mask) {
        Result<Grid2<Rgba8>> image = colors.empty() && !mask.empty()
                                         ? Grid2<Rgba8>({1, 1}, rgb(0xFFFFFF))
                                         : decode_image(colors).transform(colors_of);
        SEEDBED_TRY(image);
        if (!mask.empty()) {
            const Result<Image> cover = decode_image(mask);
            SEEDBED_TRY(cover);
            *image = masked(*image, *cover);
        }
        const Opacity opacity = opacity_of(*image);
        return Texture::create(*std::move(image)).transform([&](const auto& texture) {
            return DecodedTexture{texture, opacity};
        });
    }

    /// The most recently used is first.
    std::vector<Entry> entries_;
    std::size_t texels_ = 0;
    std::size_t requests_ = 0;
};

} // namespace seedbed::io::detail
