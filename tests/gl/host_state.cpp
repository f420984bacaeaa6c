// A host that has changed all the state it can gets the same pictures, and all its state back.
#include "rig.hpp"

#if __has_include(<GL/glext.h>)
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#include <map>
#include <string>
#include <vector>

/// A function with its type from the real header. Nothing is linked.
#define HOST(name) reinterpret_cast<decltype(&(name))>(load(#name))

namespace {

struct Host {
    headless::GlContext::Loader load;
    bool legacy = false;
    const GLubyte* digits = HOST(glGetString)(GL_VERSION);
    int version = 10 * (digits[0] - '0') + digits[2] - '0';

    [[nodiscard]] GLenum error() const { return HOST(glGetError)(); }

    /// Asks for every number that could name a piece of state, and keeps the answers.
    [[nodiscard]] std::map<std::string, std::vector<double>> snapshot() const {
        std::map<std::string, std::vector<double>> state;
        std::vector<double> values(4096);
        const auto get = HOST(glGetDoublev);
        const auto get_indexed = HOST(glGetDoublei_v);
        const auto get_error = HOST(glGetError);
        const auto note = [&](GLenum name, const char* kind, GLuint index) {
            if (get_error() == GL_NO_ERROR) {
                state[sb::text(name, kind, index)].assign(values.begin(), values.begin() + 4);
            }
            std::fill_n(values.begin(), 4, 0);
        };
        // Mesa crashes when asked for its UUID in this way.
        for (GLenum name = 0xB00; name < GL_DEVICE_UUID_EXT;
             name = name == 0x3100 ? 0x8000 : name + 1) {
            if (!changes_by_itself(name)) {
                get(name, values.data());
                note(name, " ", 0);
                for (GLuint index = 0; index < 3 && version >= 41; ++index) {
                    get_indexed(name, index, values.data());
                    note(name, " at index ", index);
                }
            }
        }
        GLint active = 0;
        HOST(glGetIntegerv)(GL_ACTIVE_TEXTURE, &active);
        for (GLuint unit = 0; unit < 8; ++unit) {
            HOST(glActiveTexture)(GL_TEXTURE0 + unit);
            for (const GLenum name :
                 std::array<GLenum, 2>{GL_TEXTURE_BINDING_2D, GL_SAMPLER_BINDING}) {
                get(name, values.data());
                note(name, " of unit ", unit);
            }
        }
        HOST(glActiveTexture)(static_cast<GLenum>(active));
        return state;
    }

    void bind_everything() const {
        HOST(glBindVertexArray)(make(HOST(glGenVertexArrays)));
        for (const GLenum target :
             std::initializer_list<GLenum>{GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER,
                                           GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER}) {
            static_cast<void>(bind_buffer(target));
        }
        HOST(glBindBufferRange)(GL_UNIFORM_BUFFER, 0, bind_buffer(GL_UNIFORM_BUFFER), 256, 64);
        HOST(glBindBufferBase)(GL_UNIFORM_BUFFER, 1, bind_buffer(GL_UNIFORM_BUFFER));
        static_cast<void>(bind_buffer(GL_UNIFORM_BUFFER));
        HOST(glBindFramebuffer)(GL_DRAW_FRAMEBUFFER, make(HOST(glGenFramebuffers)));
        HOST(glBindFramebuffer)(GL_READ_FRAMEBUFFER, make(HOST(glGenFramebuffers)));
        for (GLuint unit = 0; unit < 4; ++unit) {
            const GLuint texture = make(HOST(glGenTextures));
            const GLuint sampler = make(HOST(glGenSamplers));
            HOST(glActiveTexture)(GL_TEXTURE0 + unit);
            HOST(glBindTexture)(GL_TEXTURE_2D, texture);
            HOST(glSamplerParameteri)(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
            HOST(glBindSampler)(unit, sampler);
            if (version >= 42) {
                HOST(glBindImageTexture)(unit, texture, 1, GL_FALSE, 0, GL_READ_WRITE, GL_R32F);
            }
        }
        const GLuint program = HOST(glCreateProgram)();
        const GLuint shader = HOST(glCreateShader)(GL_VERTEX_SHADER);
        const char* source = "#version 330\nvoid main() { gl_Position = vec4(0); }";
        HOST(glShaderSource)(shader, 1, &source, nullptr);
        HOST(glCompileShader)(shader);
        HOST(glAttachShader)(program, shader);
        HOST(glLinkProgram)(program);
        HOST(glUseProgram)(program);
    }

    void change_every_mode() const {
        for (const GLenum name : std::initializer_list<GLenum>{
                 GL_BLEND, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_CULL_FACE, GL_COLOR_LOGIC_OP,
                 GL_DEPTH_CLAMP, GL_DEPTH_TEST, GL_POLYGON_OFFSET_FILL, GL_POLYGON_SMOOTH,
                 GL_PRIMITIVE_RESTART, GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
                 GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_CLIP_DISTANCE1,
                 GL_CLIP_DISTANCE5, GL_CLIP_DISTANCE7}) {
            HOST(glEnable)(name);
        }
        for (const GLenum name : std::initializer_list<GLenum>{
                 GL_PACK_SWAP_BYTES, GL_PACK_LSB_FIRST, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS,
                 GL_PACK_SKIP_PIXELS, GL_PACK_ALIGNMENT, GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_IMAGES,
                 GL_UNPACK_SWAP_BYTES, GL_UNPACK_LSB_FIRST, GL_UNPACK_ROW_LENGTH,
                 GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_ALIGNMENT,
                 GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES}) {
            HOST(glPixelStorei)(name, 8);
        }
        HOST(glEnable)(GL_FRAMEBUFFER_SRGB);
        HOST(glDisablei)(GL_BLEND, 1);
        HOST(glBlendFunc)(GL_ZERO, GL_ONE);
        HOST(glColorMask)(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
        HOST(glColorMaski)(2, GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
        HOST(glScissor)(1, 1, 2, 2);
        HOST(glViewport)(3, 4, 5, 6);
        HOST(glStencilFunc)(GL_NEVER, 1, 1);
        HOST(glCullFace)(GL_FRONT_AND_BACK);
        HOST(glFrontFace)(GL_CW);
        HOST(glLogicOp)(GL_INVERT);
        HOST(glDepthFunc)(GL_GREATER);
        HOST(glDepthMask)(GL_FALSE);
        HOST(glDepthRange)(0.75, 0.25);
        HOST(glClearDepth)(0);
        HOST(glClearColor)(1, 0, 1, 1);
        HOST(glPolygonOffset)(1e3F, 1e7F);
        HOST(glPolygonMode)(GL_FRONT_AND_BACK, GL_LINE);
        HOST(glPrimitiveRestartIndex)(40);
        HOST(glProvokingVertex)(GL_FIRST_VERTEX_CONVENTION);
        HOST(glSampleCoverage)(0, GL_FALSE);
        HOST(glSampleMaski)(0, 0);
        HOST(glClampColor)(GL_CLAMP_READ_COLOR, GL_FALSE);
        HOST(glVertexAttrib4f)(3, 9, 9, 9, 9);
        if (version >= 41) {
            HOST(glViewportIndexedf)(1, 7, 8, 9, 10);
            HOST(glDepthRangeIndexed)(1, 0.5, 0.125);
            HOST(glDisablei)(GL_SCISSOR_TEST, 2);
        }
        if (legacy) {
            HOST(glEnable)(GL_ALPHA_TEST);
            HOST(glAlphaFunc)(GL_NEVER, 0);
            HOST(glPolygonMode)(GL_BACK, GL_POINT);
        }
        REQUIRE(error() == GL_NO_ERROR);
        // A context without these extensions only reports an error.
        HOST(glClipControl)(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
        HOST(glEnable)(GL_PRIMITIVE_RESTART_FIXED_INDEX);
        HOST(glEnable)(GL_CONSERVATIVE_RASTERIZATION_NV);
        HOST(glEnable)(GL_DEPTH_BOUNDS_TEST_EXT);
        HOST(glPixelStorei)(GL_PACK_INVERT_MESA, 1);
        static_cast<void>(error());
    }

    /// How many textures, buffers, vertex arrays, framebuffers, samplers and programs there are.
    [[nodiscard]] int object_count() const {
        int count = 0;
        for (const auto is : {HOST(glIsTexture), HOST(glIsBuffer), HOST(glIsVertexArray),
                              HOST(glIsFramebuffer), HOST(glIsSampler)}) {
            for (GLuint name = 1; name < 4096; ++name) {
                count += is(name);
            }
        }
        // A driver may hold on to a deleted program for a while.
        for (GLuint name = 1; name < 4096; ++name) {
            GLint deleted = 1;
            if (HOST(glIsProgram)(name) != 0) {
                HOST(glGetProgramiv)(name, GL_DELETE_STATUS, &deleted);
            }
            count += 1 - deleted;
        }
        return count;
    }

private:
    static bool changes_by_itself(GLenum name) {
        return name == GL_TIMESTAMP || name == GL_DEBUG_LOGGED_MESSAGES ||
               name == GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH ||
               (name >= GL_GPU_MEMORY_INFO_DEDICATED_VIDMEM_NVX &&
                name <= GL_GPU_MEMORY_INFO_EVICTED_MEMORY_NVX) ||
               (name >= GL_VBO_FREE_MEMORY_ATI && name <= GL_RENDERBUFFER_FREE_MEMORY_ATI);
    }

    static GLuint make(decltype(&glGenBuffers) generate) {
        GLuint name = 0;
        generate(1, &name);
        return name;
    }

    [[nodiscard]] GLuint bind_buffer(GLenum target) const {
        const GLuint buffer = make(HOST(glGenBuffers));
        HOST(glBindBuffer)(target, buffer);
        HOST(glBufferData)(target, 1024, nullptr, GL_STATIC_DRAW);
        return buffer;
    }
};

/// Makes every kind of call, and gives the picture. `between` runs while all its objects live.
rig::Picture use_everything(const Host& host, bool compute, const auto& between) {
    const auto solid = std::make_shared<sb::Model>(scenes::textured(scenes::gourd(12, 8), 33));
    const sb::Model plain = rig::card({-1, -1}, {0, 0}, {0, 0, 1, 1}, 0.5F);
    sb::Model veil = rig::card({-0.8, -0.8}, {0.8, 0.8}, {1, 1, 1, 1}, 0.7F);
    veil.materials[0].texture = rig::patches();
    veil.materials[0].opacity = sb::Opacity::blended;
    sb::raster::Scene scene = scenes::scene_of(*solid);
    scene.instances.insert(scene.instances.end(), {{&plain}, {&veil}});

    auto renderer = sb::gl::Renderer::create(host.load, {.compute = compute}).value();
    REQUIRE_OK(renderer.upload(solid));
    sb::gl::Atlas atlas = renderer.make_atlas({61, 47}, 3, 3).value();
    REQUIRE_OK(renderer.draw(atlas, std::array{scene, scene}, {.shadow = {.opacity = 0.5F}}));
    CHECK_ERROR("no model", renderer.draw(atlas, std::array{scene, sb::raster::Scene{{{}}}}));
    sb::gl::Ticket ticket;
    REQUIRE_OK(renderer.read(ticket, atlas));
    const sb::View2<const sb::Rgba8> pixels = ticket.wait().value();
    rig::Picture picture(pixels.extent());
    std::copy_n(pixels.data(), pixels.size(), picture.data());
    rig::check_agrees(renderer.make_image({61, 47}, scene)->view(), scene, {});
    between();
    return picture;
}

} // namespace

TEST_CASE("the host's state neither matters nor changes") {
    const auto [legacy, compute] =
        GENERATE(std::pair(false, true), std::pair(false, false), std::pair(true, false));
    const auto context = rig::open_context({.legacy = legacy});
    if (context == nullptr) {
        return;
    }
    const Host host = {context->get_proc_address(), legacy};
    const auto use_and_compare = [&, with = compute] {
        const auto before = host.snapshot();
        REQUIRE(before.size() > 200);
        const int objects = host.object_count();
        const auto compare = [&] {
            CHECK(host.error() == GL_NO_ERROR);
            auto after = host.snapshot();
            for (const auto& [name, values] : before) {
                if (after[name] != values) {
                    FAIL_CHECK("state " << name << " was " << values[0] << ", and is "
                                        << after[name].at(0));
                }
            }
        };
        rig::Picture picture = use_everything(host, with, compare);
        compare();
        CHECK(host.object_count() == objects);
        return picture;
    };
    const rig::Picture clean = use_and_compare();
    host.bind_everything();
    host.change_every_mode();
    CHECK(use_and_compare() == clean);
}

TEST_CASE("an atlas is a texture that the host can read, and its errors stay pending") {
    rig::Shared* gl = rig::shared();
    if (gl == nullptr) {
        return;
    }
    const auto load = gl->context->get_proc_address();
    const sb::Model model = scenes::gourd(12, 8);
    const sb::raster::Scene scene = scenes::scene_of(model);
    HOST(glEnable)(0);
    sb::gl::Atlas atlas = gl->renderers[0].make_atlas({40, 30}, 4).value();
    REQUIRE_OK(gl->renderers[0].draw(atlas, {&scene, 1}, {}, 3));
    CHECK(HOST(glGetError)() == GL_INVALID_ENUM);
    rig::Picture texels(atlas.extent());
    HOST(glBindTexture)(GL_TEXTURE_2D, atlas.texture());
    HOST(glGetTexImage)(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
    rig::check_agrees(texels.view().part(atlas.corner(3), atlas.icon_size()), scene, {});
}

TEST_CASE("models that have died leave the GPU") {
    const auto context = rig::open_context();
    if (context == nullptr) {
        return;
    }
    const Host host = {context->get_proc_address()};
    auto renderer = sb::gl::Renderer::create(host.load).value();
    const int idle = host.object_count();
    auto first = std::make_shared<sb::Model>(scenes::textured(scenes::gourd(5, 2), 4));
    const auto twin = std::make_shared<sb::Model>(*first);
    REQUIRE_OK(renderer.upload(first));
    REQUIRE_OK(renderer.upload(twin));
    // Two buffers and a vertex array each, and the texture once.
    CHECK(host.object_count() == idle + 7);
    const sb::Model passing = scenes::textured(*first, 8);
    REQUIRE_OK(renderer.make_image({8, 8}, scenes::scene_of(passing)));
    first.reset();
    renderer.forget(twin.get());
    renderer.release_scratch();
    // Two buffers and a vertex array of its own count only from their first use.
    CHECK(host.object_count() == idle + 3);
}

#else
TEST_CASE("the host's state neither matters nor changes") {
    WARN("skipped: GL/gl.h and GL/glext.h are not installed");
    CHECK(std::getenv("SEEDBED_REQUIRE_GL") == nullptr);
}
#endif
