// A texture with a cell for each of many icons, which a game's UI can draw from directly.
#pragma once

#include <seedbed/core/view.hpp>
#include <seedbed/gl/storage.hpp>

namespace seedbed::gl {

/// Comes from `Renderer::make_atlas`. Cells count along rows. The top row of the picture is the
/// texture's first, at v = 0, as if an image file had been uploaded.
class Atlas {
public:
    /// A GL_TEXTURE_2D of GL_RGBA8 that holds sRGB bytes with straight alpha. It is filtered
    /// linearly, and deleted with the atlas.
    [[nodiscard]] unsigned texture() const { return target_.image.get(); }
    [[nodiscard]] const Extent2& extent() const { return target_.extent; }
    [[nodiscard]] const Extent2& icon_size() const { return layout_.cell; }
    [[nodiscard]] int cell_count() const { return count_; }
    /// The top left texel of a cell.
    [[nodiscard]] Extent2 corner(int cell) const { return layout_.corner(cell); }

private:
    friend class Renderer;

    detail::Target target_;
    detail::Layout layout_;
    int count_ = 0;
};

} // namespace seedbed::gl
