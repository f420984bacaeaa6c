// An OpenGL context without a window, for programs that have none of their own. EGL is loaded at
// run time, so they build and start on machines without it.
#pragma once

#include <seedbed/core/result.hpp>

#include <array>
#include <cstdlib>
#include <memory>
#include <string_view>
#include <utility>

#if __has_include(<dlfcn.h>)
#include <dlfcn.h>
#endif

namespace headless {

struct Wish {
    /// Passes over any GPU, for Mesa's llvmpipe.
    bool software = false;
    /// Asks for a compatibility profile, not a core one.
    bool legacy = false;
};

class GlContext {
public:
    using Address = void (*)();
    using Loader = Address (*)(const char* name);

    /// On a GPU if there is one. The new context is current on this thread.
    static seedbed::Result<std::unique_ptr<GlContext>> create(const Wish& wish = {}) {
        std::unique_ptr<GlContext> made(new GlContext(load_egl()));
        if (made->loader_ == nullptr) {
            return seedbed::invalid_input("no OpenGL is available: libEGL.so.1 was not found");
        }
        if (!made->open_any(wish)) {
            return seedbed::invalid_input(
                "no OpenGL is available: no EGL driver offers OpenGL 3.3 without a window");
        }
        return made;
    }

    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;

    /// The display stays open, since other contexts may share it.
    ~GlContext() {
        if (context_ != nullptr) {
            if (call<Handle>("eglGetCurrentContext") == context_) {
                bind(nullptr);
            }
            call<unsigned>("eglDestroyContext", display_, context_);
        }
    }

    [[nodiscard]] Loader get_proc_address() const { return loader_; }

    void make_current() const { bind(context_); }

    /// Whether the CPU does the drawing.
    [[nodiscard]] bool software() const { return software_; }

private:
    using Handle = void*;

    enum : int {
        egl_none = 0x3038,
        egl_extensions = 0x3055,
        egl_opengl_api = 0x30A2,
        egl_major_version = 0x3098,
        egl_minor_version = 0x30FB,
        egl_profile_mask = 0x30FD,
        egl_platform_device = 0x313F,
        egl_platform_surfaceless = 0x31DD,
    };

    explicit GlContext(Loader loader) : loader_(loader) {}

    static Loader load_egl() {
#if __has_include(<dlfcn.h>)
        // Mesa would print a warning for each device that it tries and cannot use.
        setenv("EGL_LOG_LEVEL", "fatal", 0);
        if (void* library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL)) {
            return reinterpret_cast<Loader>(dlsym(library, "eglGetProcAddress"));
        }
#endif
        return nullptr;
    }

    /// Gives 0 if EGL has no such function.
    template <class Returned, class... Arguments>
    Returned call(const char* name, Arguments... arguments) const {
        const auto function = reinterpret_cast<Returned (*)(Arguments...)>(loader_(name));
        return function != nullptr ? function(arguments...) : Returned();
    }

    bool bind(Handle context) const {
        // A context of another driver has to be released first.
        call<unsigned>("eglReleaseThread");
        call<unsigned>("eglBindAPI", egl_opengl_api);
        return call<unsigned>("eglMakeCurrent", display_, Handle(), Handle(), context) != 0;
    }

    bool open_any(const Wish& wish) {
        std::array<Handle, 32> devices{};
        int count = 0;
        call<unsigned>("eglQueryDevicesEXT", static_cast<int>(devices.size()), devices.data(),
                       &count);
        for (const bool on_cpu : {wish.software, true}) {
            software_ = on_cpu;
            for (int i = 0; i < count; ++i) {
                Handle device = devices[static_cast<std::size_t>(i)];
                if (is_software(device) == on_cpu && open(egl_platform_device, device, wish)) {
                    return true;
                }
            }
        }
        return open(egl_platform_surfaceless, nullptr, wish);
    }

    bool is_software(Handle device) const {
        const auto* names = call<const char*>("eglQueryDeviceStringEXT", device, egl_extensions);
        return names != nullptr &&
               std::string_view(names).find("EGL_MESA_device_software") != std::string_view::npos;
    }

    bool open(int platform, Handle device, const Wish& wish) {
        display_ = call<Handle>("eglGetPlatformDisplayEXT", platform, device, nullptr);
        if (display_ == nullptr ||
            call<unsigned>("eglInitialize", display_, nullptr, nullptr) == 0 ||
            call<unsigned>("eglBindAPI", egl_opengl_api) == 0) {
            return false;
        }
        // 4.3 has compute shaders, and some drivers give no more than is asked for.
        for (const int major : {4, 3}) {
            const std::array<int, 7> attributes = {
                egl_major_version,   major,   egl_minor_version, 3, egl_profile_mask,
                wish.legacy ? 2 : 1, egl_none};
            context_ =
                call<Handle>("eglCreateContext", display_, Handle(), Handle(), attributes.data());
            if (context_ != nullptr && bind(context_)) {
                return true;
            }
            call<unsigned>("eglDestroyContext", display_, std::exchange(context_, nullptr));
        }
        return false;
    }

    Loader loader_;
    Handle display_ = nullptr;
    Handle context_ = nullptr;
    bool software_ = false;
};

} // namespace headless
