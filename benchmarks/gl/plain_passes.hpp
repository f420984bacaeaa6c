// The peer: icons as most games draw them. One pass draws the mesh with cel shading, a second looks
// at a disc of neighbours for the outline, and glReadPixels fetches the result.
#pragma once

#include <seedbed/gl.hpp>

#include <glm/mat3x3.hpp>

#include <array>
#include <string>
#include <vector>

namespace peer {

namespace sb = seedbed;
namespace k = sb::gl::detail::k;
using sb::gl::detail::Enum;
using sb::gl::detail::Flag;
using sb::gl::detail::Function;
using sb::gl::detail::Name;

/// The plain table of functions, and those that only the peer calls.
struct Api : sb::gl::detail::Api {
    explicit Api(const sb::gl::detail::Loader& loader)
        : sb::gl::detail::Api(loader), load(loader) {}

    sb::gl::detail::Loader load;
    Function<void(unsigned)> clear = load("glClear");
    Function<void(int, int, Flag, const float*)> uniform_matrix3fv = load("glUniformMatrix3fv");
    Function<void(int, int, Flag, const float*)> uniform_matrix4fv = load("glUniformMatrix4fv");
    Function<void(int, int, const float*)> uniform3fv = load("glUniform3fv");
    Function<void(Enum, int, Enum, const void*)> draw_elements = load("glDrawElements");
    Function<void(Enum, int, int)> draw_arrays = load("glDrawArrays");
    Function<void(int, Name*)> gen_renderbuffers = load("glGenRenderbuffers");
    Function<void(Enum, Name)> bind_renderbuffer = load("glBindRenderbuffer");
    Function<void(Enum, int, Enum, int, int)> renderbuffer_storage_multisample =
        load("glRenderbufferStorageMultisample");
    Function<void(Enum, Enum, Enum, Name)> framebuffer_renderbuffer =
        load("glFramebufferRenderbuffer");
    Function<void(int, int, int, int, int, int, int, int, unsigned, Enum)> blit_framebuffer =
        load("glBlitFramebuffer");
};

/// Anti-aliasing: the mesh is drawn `scale` times as large, with so many samples a pixel.
struct Sampling {
    int scale = 1;
    int multisamples = 0;
};

/// It has a context to itself, which takes its objects along when it goes.
class PlainPasses {
public:
    static constexpr Enum max_samples = 0x8D57;

    PlainPasses(const sb::gl::detail::Loader& loader, const sb::Model& model, int side, int outline,
                Sampling sampling)
        : gl_(loader), side_(side), index_count_(static_cast<int>(model.mesh.indices.size())),
          shade_(link(mesh_vertex, mesh_fragment)),
          outline_(link(screen_vertex, outline_fragment(outline))),
          to_clip_(gl_.get_uniform_location(shade_, "to_clip")),
          turn_(gl_.get_uniform_location(shade_, "turn")),
          color_(gl_.get_uniform_location(shade_, "color")) {
        upload(model.mesh);
        add_stage(side, 0, false);
        result_ = stages_.back().framebuffer;
        stages_.clear();
        if (sampling.multisamples > 0) {
            add_stage(side * sampling.scale, sampling.multisamples, true);
        }
        for (int scale = sampling.scale; scale > 0; scale /= 2) {
            add_stage(side * scale, 0, stages_.empty());
        }
    }

    void draw(sb::Rgba8* out, const sb::raster::Scene& scene) const {
        const sb::raster::Instance& instance = scene.instances[0];
        const sb::Matrix to_view = scene.view * instance.transform;
        const glm::mat4 to_clip(sb::math::scaling({1, -1, 1}) * scene.projection * to_view);
        const glm::mat3 turn(to_view);
        gl_.bind_framebuffer(k::draw_framebuffer, stages_[0].framebuffer);
        gl_.viewport(0, 0, stages_[0].side, stages_[0].side);
        gl_.clear(color_bit | depth_bit);
        gl_.enable(k::depth_test);
        gl_.use_program(shade_);
        gl_.uniform_matrix4fv(to_clip_, 1, 0, &to_clip[0][0]);
        gl_.uniform_matrix3fv(turn_, 1, 0, &turn[0][0]);
        gl_.uniform3fv(color_, 1, &instance.model->materials[0].color.r);
        gl_.draw_elements(k::triangles, index_count_, k::unsigned_int, nullptr);

        for (std::size_t i = 1; i < stages_.size(); ++i) {
            const int from = stages_[i - 1].side;
            const int to = stages_[i].side;
            gl_.bind_framebuffer(k::read_framebuffer, stages_[i - 1].framebuffer);
            gl_.bind_framebuffer(k::draw_framebuffer, stages_[i].framebuffer);
            gl_.blit_framebuffer(0, 0, from, from, 0, 0, to, to, color_bit,
                                 from == to ? k::nearest : k::linear);
        }

        gl_.bind_framebuffer(framebuffer, result_);
        gl_.viewport(0, 0, side_, side_);
        gl_.disable(k::depth_test);
        gl_.use_program(outline_);
        gl_.draw_arrays(k::triangles, 0, 3);
        gl_.read_pixels(0, 0, side_, side_, k::rgba, k::unsigned_byte, out);
    }

private:
    static constexpr Enum framebuffer = 0x8D40;
    static constexpr Enum renderbuffer = 0x8D41;
    static constexpr unsigned color_bit = 0x4000;
    static constexpr unsigned depth_bit = 0x100;

    static constexpr const char* mesh_vertex = R"(#version 330
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec3 normal;
        uniform mat4 to_clip;
        uniform mat3 turn;
        out vec3 n;
        void main() { n = turn * normal; gl_Position = to_clip * vec4(position, 1); })";
    static constexpr const char* mesh_fragment = R"(#version 330
        in vec3 n;
        uniform vec3 color;
        out vec4 result;
        void main() {
            float facing = max(dot(normalize(n), vec3(-0.48, 0.62, 0.62)), 0.0);
            result = vec4(color * (0.5 + 0.25 * floor(facing * 2.99)), 1);
        })";
    static constexpr const char* screen_vertex = R"(#version 330
        void main() { gl_Position = vec4((gl_VertexID & 1) * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); })";

    /// The disc is written out, and opaque pixels skip it.
    static std::string outline_fragment(int radius) {
        std::string taps;
        for (int y = -radius; y <= radius; ++y) {
            for (int x = -radius; x <= radius; ++x) {
                if (x * x + y * y <= radius * radius) {
                    taps += sb::text("most = max(most, texelFetchOffset(body, p, 0, ivec2(", x, ",",
                                     y, ")).a);\n");
                }
            }
        }
        return R"(#version 330
            uniform sampler2D body;
            out vec4 result;
            void main() {
                ivec2 p = ivec2(gl_FragCoord.xy);
                result = texelFetch(body, p, 0);
                if (result.a == 1.0) return;
                float most = 0.0;)" +
               taps + "result += vec4(0.16, 0.12, 0.19, 1) * (most - result.a); }";
    }

    struct Stage {
        Name framebuffer;
        int side;
    };

    [[nodiscard]] Name link(const std::string& vertex, const std::string& fragment) const {
        const Name program = gl_.create_program();
        for (const std::string* source : {&vertex, &fragment}) {
            const Name shader =
                gl_.create_shader(source == &vertex ? k::vertex_shader : k::fragment_shader);
            const char* characters = source->c_str();
            gl_.shader_source(shader, 1, &characters, nullptr);
            gl_.compile_shader(shader);
            gl_.attach_shader(program, shader);
        }
        gl_.link_program(program);
        return program;
    }

    static Name make(const Function<void(int, Name*)>& generate) {
        Name name = 0;
        generate(1, &name);
        return name;
    }

    void upload(const sb::Mesh& mesh) const {
        const auto fill = [&](Enum target, const auto& values) {
            gl_.bind_buffer(target, make(gl_.gen_buffers));
            gl_.buffer_data(target, static_cast<std::ptrdiff_t>(values.size() * sizeof(values[0])),
                            values.data(), k::static_draw);
        };
        gl_.bind_vertex_array(make(gl_.gen_vertex_arrays));
        fill(k::element_array_buffer, mesh.indices);
        for (const unsigned location : {0U, 1U}) {
            fill(k::array_buffer, location == 0 ? mesh.positions : mesh.normals);
            gl_.enable_vertex_attrib_array(location);
            gl_.vertex_attrib_pointer(location, 3, k::float32, 0, 0, nullptr);
        }
    }

    /// The texture of the last stage stays bound, for the outline.
    void add_stage(int side, int multisamples, bool with_depth) {
        stages_.push_back({make(gl_.gen_framebuffers), side});
        gl_.bind_framebuffer(framebuffer, stages_.back().framebuffer);
        const auto attach = [&](Enum point, Enum format) {
            const Name name = make(gl_.gen_renderbuffers);
            gl_.bind_renderbuffer(renderbuffer, name);
            gl_.renderbuffer_storage_multisample(renderbuffer, multisamples, format, side, side);
            gl_.framebuffer_renderbuffer(framebuffer, point, renderbuffer, name);
        };
        if (with_depth) {
            attach(k::depth_attachment, k::depth_component24);
        }
        if (multisamples > 0) {
            attach(k::color_attachment0, k::rgba8);
            return;
        }
        const Name texture = make(gl_.gen_textures);
        gl_.bind_texture(k::texture_2d, texture);
        gl_.tex_image_2d(k::texture_2d, 0, k::rgba8, side, side, 0, k::rgba, k::unsigned_byte,
                         nullptr);
        gl_.tex_parameteri(k::texture_2d, k::texture_min_filter, k::nearest);
        gl_.tex_parameteri(k::texture_2d, k::texture_mag_filter, k::nearest);
        gl_.framebuffer_texture_2d(framebuffer, k::color_attachment0, k::texture_2d, texture, 0);
    }

    Api gl_;
    int side_;
    int index_count_;
    Name shade_;
    Name outline_;
    int to_clip_;
    int turn_;
    int color_;
    std::vector<Stage> stages_;
    Name result_ = 0;
};

} // namespace peer
