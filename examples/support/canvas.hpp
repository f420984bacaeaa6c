// Runs one fragment shader over a picture, and reads it back. It stands in for the engine that
// would own the shader, so it expects a context of its own and restores no state.
#pragma once

#include <seedbed/core/color.hpp>
#include <seedbed/core/grid.hpp>
#include <seedbed/gl/storage.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace headless {

namespace ogl = seedbed::gl::detail;

class Canvas {
public:
    /// `fragment` follows the version line and these declarations, with `place` (0, 0) at the top
    /// left: `in vec2 place; out vec4 result;`. `version` is "330" or "300 es".
    static seedbed::Result<Canvas> create(const ogl::Loader& loader, const seedbed::Extent2& extent,
                                          std::string_view fragment,
                                          std::string_view version = "330") {
        const auto driver = ogl::Driver::create(loader);
        SEEDBED_TRY(driver);
        Canvas canvas(*driver, loader);
        const std::string head = seedbed::text("#version ", version, "\nprecision highp float;\n");
        SEEDBED_TRY(canvas.attach(ogl::k::vertex_shader, head + R"(
            out vec2 place;
            void main() {
                place = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
                gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);
            })"));
        SEEDBED_TRY(canvas.attach(ogl::k::fragment_shader,
                                  (head + "in vec2 place;\nout vec4 result;\n").append(fragment)));
        (*driver)->link_program(canvas.program_.get());
        (*driver)->use_program(canvas.program_.get());
        if ((*driver)->named(ogl::k::current_program) != canvas.program_.get()) {
            return seedbed::invalid_input("the canvas's shaders do not link");
        }
        SEEDBED_TRY(
            canvas.target_.reserve(*driver, {rgba32f, ogl::k::rgba, ogl::k::float32}, extent));
        return canvas;
    }

    /// Gives a sampler a repeating texture with mips. Colours are sRGB, and the rest is linear.
    seedbed::Result<> set(const char* sampler, seedbed::View2<const std::uint16_t> heights) {
        return upload(sampler, {r16, red, ogl::k::unsigned_short}, heights);
    }

    seedbed::Result<> set(const char* sampler, seedbed::View2<const seedbed::Rgb8> normals) {
        return upload(sampler, {ogl::k::rgba8, rgb, ogl::k::unsigned_byte}, normals);
    }

    seedbed::Result<> set(const char* sampler, seedbed::View2<const seedbed::Rgba8> colors) {
        return upload(sampler, {ogl::k::srgb8_alpha8, ogl::k::rgba, ogl::k::unsigned_byte}, colors);
    }

    void set(const char* uniform, const seedbed::Vec4& value) const {
        uniform4fv_(location(uniform), 1, &value.x);
    }

    /// Discarded fragments are 0.
    [[nodiscard]] seedbed::Grid2<seedbed::Vec4> draw() const {
        target_.clear();
        gl_->bind_vertex_array(vertices_.get());
        gl_->draw_arrays_instanced(ogl::k::triangles, 0, 3, 1);
        seedbed::Grid2<seedbed::Vec4> picture(target_.extent);
        gl_->bind_framebuffer(ogl::k::read_framebuffer, target_.framebuffer.get());
        gl_->read_pixels(0, 0, picture.width(), picture.height(), ogl::k::rgba, ogl::k::float32,
                         picture.data());
        return picture;
    }

private:
    enum : unsigned { red = 0x1903, rgb = 0x1907, r16 = 0x822A, rgba32f = 0x8814 };

    Canvas(ogl::SharedDriver gl, const ogl::Loader& loader)
        : gl_(std::move(gl)), program_(gl_, gl_->create_program()), vertices_(gl_),
          generate_mipmap_(loader("glGenerateMipmap")), uniform4fv_(loader("glUniform4fv")) {}

    [[nodiscard]] int location(const char* name) const {
        return gl_->get_uniform_location(program_.get(), name);
    }

    seedbed::Result<> attach(ogl::Enum kind, const std::string& source) const {
        const ogl::Owned<&ogl::Api::delete_shader> shader(gl_, gl_->create_shader(kind));
        const char* characters = source.c_str();
        gl_->shader_source(shader.get(), 1, &characters, nullptr);
        gl_->compile_shader(shader.get());
        gl_->attach_shader(program_.get(), shader.get());
        int compiled = 0;
        gl_->get_shaderiv(shader.get(), ogl::k::compile_status, &compiled);
        std::array<char, 1024> log{};
        gl_->get_shader_info_log(shader.get(), static_cast<int>(log.size()), nullptr, log.data());
        return compiled != 0 ? seedbed::Result<>() : seedbed::invalid_input(log.data());
    }

    template <class Texel>
    seedbed::Result<> upload(const char* sampler, const ogl::Format& format,
                             seedbed::View2<const Texel> texels) {
        const unsigned unit = ++units_used_;
        if (unit > textures_.size()) {
            return seedbed::limit_exceeded("a canvas takes ", textures_.size(), " textures");
        }
        textures_[unit - 1] = ogl::Image(gl_);
        gl_->bind_unit(unit, textures_[unit - 1].get());
        gl_->pixel_storei(ogl::k::unpack_alignment, 1);
        gl_->pixel_storei(ogl::k::unpack_row_length, static_cast<int>(texels.pitches().back()));
        SEEDBED_TRY(ogl::store(*gl_, 0, format, texels.extent(), texels.data()));
        generate_mipmap_(ogl::k::texture_2d);
        gl_->tex_parameteri(ogl::k::texture_2d, ogl::k::texture_min_filter,
                            ogl::k::linear_mipmap_linear);
        gl_->uniform1i(location(sampler), static_cast<int>(unit));
        return {};
    }

    ogl::SharedDriver gl_;
    ogl::Owned<&ogl::Api::delete_program> program_;
    ogl::VertexArray vertices_;
    ogl::Target target_;
    std::array<ogl::Image, 8> textures_;
    unsigned units_used_ = 0;
    ogl::Function<void(ogl::Enum)> generate_mipmap_;
    ogl::Function<void(int, int, const float*)> uniform4fv_;
};

} // namespace headless
