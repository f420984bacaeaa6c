// One page of a texture atlas: images packed in rows, and JSON in the array form that
// TexturePacker and Aseprite write.
#pragma once

#include <seedbed/core/color.hpp>
#include <seedbed/core/grid.hpp>
#include <seedbed/core/shelves.hpp>
#include <seedbed/io/json.hpp>

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace seedbed::io {

class AtlasPage {
public:
    struct Packed {
        Grid2<Rgba8> image;
        Json json;
    };

    /// An image with a side longer than `side` has a page to itself.
    explicit AtlasPage(int side = 2048) : side_(side), shelves_(side) {}

    [[nodiscard]] bool empty() const { return frames_.empty(); }

    [[nodiscard]] bool has_room_for(const Extent2& size) const {
        Shelves trial = shelves_;
        trial.place(size);
        return empty() || larger(trial.extent()[0], trial.extent()[1]) <= side_;
    }

    /// The members of `extra` join those of the image's frame in the JSON.
    void add(std::string name, Grid2<Rgba8> image, Json extra = Json::object()) {
        shelves_.place(image.extent());
        frames_.push_back({std::move(name), std::move(image), std::move(extra)});
    }

    /// `file_name` is what the JSON calls the picture. Rows are at most `row_width` long; with 0,
    /// the page is as nearly square as the images allow.
    [[nodiscard]] Packed pack(std::string_view file_name, int row_width = 0) const {
        const int width = row_width > 0 ? row_width : squarest_width();
        Packed packed = {Grid2<Rgba8>(extent_at(width), {0, 0, 0, 0}), Json::object()};
        Shelves shelves(width);
        Json list = Json::list();
        for (const Frame& frame : frames_) {
            const auto [w, h] = frame.image.extent();
            const auto [x, y] = shelves.place({w, h});
            for (int row = 0; row < h; ++row) {
                std::copy_n(&frame.image(0, row), w, &packed.image(x, y + row));
            }
            list.items.push_back(describe(frame, x, y));
        }
        Json meta = Json::object();
        meta.add("app", Json::of("seedbed"));
        meta.add("image", Json::of(file_name));
        meta.add("format", Json::of("RGBA8888"));
        meta.add("size", numbers({{"w", packed.image.width()}, {"h", packed.image.height()}}));
        meta.add("scale", Json::of("1"));
        packed.json.add("frames", std::move(list));
        packed.json.add("meta", std::move(meta));
        return packed;
    }

private:
    struct Frame {
        std::string name;
        Grid2<Rgba8> image;
        Json extra;
    };

    static Json numbers(std::initializer_list<std::pair<std::string_view, int>> members) {
        Json object = Json::object();
        for (const auto& [key, value] : members) {
            object.add(key, Json::of(value));
        }
        return object;
    }

    static Json describe(const Frame& frame, int x, int y) {
        const auto [w, h] = frame.image.extent();
        Json json = Json::object();
        json.add("filename", Json::of(frame.name));
        json.add("frame", numbers({{"x", x}, {"y", y}, {"w", w}, {"h", h}}));
        json.add("rotated", Json::of(false));
        json.add("trimmed", Json::of(false));
        json.add("spriteSourceSize", numbers({{"x", 0}, {"y", 0}, {"w", w}, {"h", h}}));
        json.add("sourceSize", numbers({{"w", w}, {"h", h}}));
        json.items.insert(json.items.end(), frame.extra.items.begin(), frame.extra.items.end());
        return json;
    }

    [[nodiscard]] Extent2 extent_at(int width) const {
        Shelves shelves(width);
        for (const Frame& frame : frames_) {
            shelves.place(frame.image.extent());
        }
        return shelves.extent();
    }

    [[nodiscard]] int squarest_width() const {
        int too_narrow = 0;
        int wide_enough = side_;
        while (wide_enough - too_narrow > 1) {
            const int width = (too_narrow + wide_enough) / 2;
            (extent_at(width)[1] <= width ? wide_enough : too_narrow) = width;
        }
        return wide_enough;
    }

    int side_;
    Shelves shelves_;
    std::vector<Frame> frames_;
};

} // namespace seedbed::io
