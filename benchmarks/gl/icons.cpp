// Icons of 2,000 triangles, 128 pixels and an outline of 4, beside two plain OpenGL passes: the CPU
// renderer against one thread of llvmpipe, and the OpenGL renderer against the same GPU.
#include "plain_passes.hpp"
#include "raster/scenes.hpp"
#include "support/bench.hpp"
#include "support/headless_gl.hpp"

#include <seedbed/gl.hpp>
#include <seedbed/raster.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace {

constexpr int side = 128;
constexpr int outline = 4;

/// Each icon is turned a little further, and has its own memory.
struct Icons {
    std::shared_ptr<const sb::Model> model = std::make_shared<sb::Model>(scenes::icon_model());
    std::vector<sb::raster::Scene> list;
    sb::Grid2<sb::Rgba8> pixels;
    std::vector<sb::View2<sb::Rgba8>> views;

    explicit Icons(int count) : pixels({side, side * count}) {
        for (int i = 0; i < count; ++i) {
            list.push_back(scenes::scene_of(*model));
            list.back().instances[0].transform = sb::math::rotation(1, i);
            views.push_back(pixels.view().part({0, i * side}, {side, side}));
        }
    }

    /// Stops the run unless the last icon covers about what the CPU's does.
    void require_drawn(int samples) const {
        const auto area = [](sb::View2<const sb::Rgba8> image) {
            return std::count_if(image.data(), image.data() + image.size(),
                                 [](sb::Rgba8 pixel) { return pixel.a >= 128; });
        };
        const auto wanted =
            sb::raster::make_image({side, side}, list.back(), scenes::icon_style(samples));
        if (std::abs(area(views.back()) - area(wanted->view())) > area(wanted->view()) / 20) {
            sb::Result<>(sb::invalid_input("a contender drew the wrong picture")).value();
        }
    }
};

using Draw = std::function<void(Icons& icons)>;
using MakeDraw = std::function<Draw(headless::GlContext::Loader loader, const Icons& icons)>;

/// A context with its shaders and meshes, made at the first repetition and kept for the others.
struct Contender {
    std::unique_ptr<headless::GlContext> context;
    Draw draw;
};

bench::Body on_gl(bool software, const std::shared_ptr<Icons>& icons, int samples,
                  const MakeDraw& make) {
    // Never freed: drivers may be gone by the time that static objects are destroyed.
    auto* kept = new Contender;
    return [=](benchmark::State& state) {
        if (kept->context == nullptr) {
            kept->context = headless::GlContext::create({.software = software}).value();
            kept->draw = make(kept->context->get_proc_address(), *icons);
            std::fill(icons->pixels.begin(), icons->pixels.end(), sb::Rgba8{0, 0, 0, 0});
            kept->draw(*icons);
            icons->require_drawn(samples);
        }
        kept->context->make_current();
        kept->draw(*icons);
        for ([[maybe_unused]] auto iteration : state) {
            kept->draw(*icons);
        }
    };
}

/// The most samples that a multisampled pixel may have there, if there is such a device.
std::optional<int> multisample_limit(bool software) {
    const auto context = headless::GlContext::create({.software = software});
    if (!context || (*context)->software() != software) {
        return std::nullopt;
    }
    int limit = 0;
    peer::Api((*context)->get_proc_address()).get_integerv(peer::PlainPasses::max_samples, &limit);
    return limit;
}

/// Every way in which the peer can take `samples` squared samples a pixel.
void add_peers(bench::Job& job, bool software, int limit, const std::shared_ptr<Icons>& icons,
               int samples) {
    for (int scale = samples; scale > 0; scale /= 2) {
        const int each = (samples / scale) * (samples / scale);
        if (each > sb::larger(limit, 1)) {
            continue;
        }
        const auto make = [=](headless::GlContext::Loader loader, const Icons& of) -> Draw {
            const auto passes = std::make_shared<peer::PlainPasses>(
                loader, *of.model, side, outline, peer::Sampling{scale, each > 1 ? each : 0});
            return [passes](Icons& all) {
                for (std::size_t i = 0; i < all.list.size(); ++i) {
                    passes->draw(all.views[i].data(), all.list[i]);
                }
            };
        };
        job.peer(sb::text("passes", scale > 1 ? sb::text(" SSAA ", scale * scale) : "",
                          each > 1 ? sb::text(" MSAA ", each) : ""),
                 on_gl(software, icons, samples, make));
    }
}

void add_cpu_row(int limit, int samples) {
    const auto icons = std::make_shared<Icons>(1);
    bench::Job job(sb::text("icon on the CPU, ", samples, "x"), 3);
    job.ours([=](benchmark::State& state, sb::Context& ctx) {
        const sb::raster::Style style = scenes::icon_style(samples);
        for ([[maybe_unused]] auto iteration : state) {
            sb::raster::render(icons->views[0], icons->list[0], style, ctx).value();
        }
    });
    add_peers(job, true, limit, icons, samples);
}

void add_gpu_row(int limit, int count, int samples, const sb::gl::Options& options = {},
                 double target = 0) {
    const auto icons = std::make_shared<Icons>(count);
    const auto make = [=](headless::GlContext::Loader loader, const Icons& of) -> Draw {
        const auto renderer =
            std::make_shared<sb::gl::Renderer>(sb::gl::Renderer::create(loader, options).value());
        renderer->upload(of.model).value();
        return [=](Icons& all) {
            renderer->render(all.views, all.list, scenes::icon_style(samples)).value();
        };
    };
    bench::Job job(sb::text("icons on the GPU, ", count, " read back, ", samples, "x",
                            options.compute ? "" : ", OpenGL 3.3 only"),
                   target);
    job.ours([body = on_gl(false, icons, samples, make)](benchmark::State& state,
                                                         sb::Context& /*ctx*/) { body(state); });
    add_peers(job, false, limit, icons, samples);
}

const bench::Suite icon_suite([] {
    // llvmpipe then draws on the calling thread.
    setenv("LP_NUM_THREADS", "0", 0);
    if (const std::optional<int> limit = multisample_limit(true)) {
        for (const int samples : {1, 2, 4}) {
            add_cpu_row(*limit, samples);
        }
    } else {
        std::puts("icon on the CPU: left out, because Mesa's llvmpipe was not found");
    }
    if (const std::optional<int> limit = multisample_limit(false)) {
        add_gpu_row(*limit, 1024, 1, {}, 6);
        add_gpu_row(*limit, 1024, 1, {.compute = false});
        add_gpu_row(*limit, 256, 1);
        add_gpu_row(*limit, 256, 2);
        add_gpu_row(*limit, 256, 4);
        add_gpu_row(*limit, 1, 1);
        add_gpu_row(*limit, 1, 4);
    }
});

} // namespace
