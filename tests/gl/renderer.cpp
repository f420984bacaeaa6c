// Batches, atlases, tickets, tiles, the lifetime of models, and bad input.
#include "rig.hpp"
#include "support/allocations.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <numeric>
#include <string_view>
#include <vector>

namespace {

/// Different scenes of two models, some of which reach past the sides of their icon.
struct Crowd {
    std::shared_ptr<sb::Model> gourd = std::make_shared<sb::Model>(scenes::gourd(8, 5));
    std::shared_ptr<sb::Model> pane = std::make_shared<sb::Model>(rig::card({-1, 0}, {1, 0.6}));
    std::vector<sb::raster::Scene> list;
    rig::Picture sheet;
    std::vector<sb::View2<sb::Rgba8>> views;

    Crowd(int count, const sb::Extent2& size) : sheet({size[0] * count, size[1]}) {
        pane->materials[0].opacity = sb::Opacity::blended;
        for (int i = 0; i < count; ++i) {
            sb::raster::Scene& scene = list.emplace_back(scenes::scene_of(*gourd));
            const auto shade = static_cast<float>(i % 11) / 10;
            scene.instances[0].transform =
                sb::math::translation({i % 5 * 0.3 - 0.6, i % 3 * 0.3, 0});
            scene.instances[0].colors = {{shade, 1 - shade, 0.5F, 1}};
            if (i % 2 == 1) {
                scene.instances.push_back(
                    {pane.get(), sb::math::rotation(2, i), {{1, 1, 1, 0.4F}}});
            }
            views.push_back(sheet.view().part({i * size[0], 0}, size));
        }
    }

    void check_agrees(const sb::raster::Style& style) const {
        rig::Picture wanted(sheet.extent());
        sb::Context ctx;
        for (std::size_t i = 0; i < list.size(); ++i) {
            const sb::Extent2 corner = {static_cast<int>(i) * views[i].width(), 0};
            sb::raster::render(wanted.view().part(corner, views[i].extent()), list[i], style, ctx)
                .value();
        }
        rig::check_close(sheet.view(), wanted.view());
    }
};

/// Counts the calls of one GL function.
template <int Tag, class... Arguments>
struct Spy {
    static inline void (*real)(Arguments...) = nullptr;
    static inline int calls = 0;

    static headless::GlContext::Address around(headless::GlContext::Address address) {
        real = reinterpret_cast<decltype(real)>(address);
        return reinterpret_cast<headless::GlContext::Address>(+[](Arguments... arguments) {
            ++calls;
            real(arguments...);
        });
    }
};

} // namespace

TEST_CASE("icons of a batch stay in their cells, however it is split") {
    rig::Shared* gl = rig::shared();
    if (gl == nullptr) {
        return;
    }
    const sb::raster::Style style = {.shadow = {.opacity = 0.5F}, .samples = 3};
    for (const bool compute : {true, false}) {
        sb::gl::Renderer tiled = gl->make({.tile_size = 200, .compute = compute});
        // Many to a tile; one across several; wider than a tile but not as high; many read-backs.
        for (const auto& [count, width, height] :
             {std::array{150, 21, 17}, {2, 150, 140}, {3, 100, 9}, {260, 1, 256}}) {
            CAPTURE(compute, count, width, height);
            for (sb::gl::Renderer* renderer : {&tiled, &gl->renderers[compute ? 0 : 1]}) {
                Crowd crowd(count, {width, height});
                REQUIRE_OK(renderer->render(crowd.views, crowd.list, style));
                crowd.check_agrees(style);
            }
        }
    }
}

TEST_CASE("a copy past the cache is exact at any alignment and length") {
    std::vector<std::uint8_t> from(4400);
    std::iota(from.begin(), from.end(), std::uint8_t{1});
    for (std::size_t offset = 0; offset < 70; ++offset) {
        const std::size_t bytes = 4090 + 3 * offset;
        std::vector<std::uint8_t> copied(from.size());
        std::vector<std::uint8_t> wanted(from.size());
        sb::gl::detail::stream_copy(&copied[offset], &from[5], bytes);
        std::copy_n(&from[5], bytes, &wanted[offset]);
        CHECK((copied == wanted));
    }
}

TEST_CASE("tickets give the cells as they were when they were read") {
    rig::Shared* gl = rig::shared();
    if (gl == nullptr) {
        return;
    }
    const Crowd crowd(7, {48, 40});
    sb::gl::Ticket ticket;
    CHECK(ticket.ready());
    CHECK_ERROR("nothing has been read", ticket.wait());
    for (sb::gl::Renderer& renderer : gl->renderers) {
        sb::gl::Atlas atlas = renderer.make_atlas({48, 40}, 11, 4).value();
        CHECK(atlas.extent() == sb::Extent2{192, 120});
        for (const auto& [first, count] : {std::array{5, 2}, {3, 3}, {0, 11}, {10, 1}}) {
            REQUIRE_OK(renderer.draw(atlas, crowd.list, {}, 2));
            REQUIRE_OK(renderer.read(ticket, atlas, first, count));
            REQUIRE_OK(renderer.draw(atlas, std::vector<sb::raster::Scene>(7), {}, 2));
            while (!ticket.ready()) {
            }
            for (int cell = first; cell < first + count; ++cell) {
                CAPTURE(first, cell);
                const sb::View2<const sb::Rgba8> icon = ticket.wait(cell).value();
                if (cell >= 2 && cell < 9) {
                    rig::check_agrees(icon, crowd.list[sb::to_size(cell - 2)], {});
                } else {
                    CHECK(rig::Difference(icon, rig::Picture({48, 40}, {0, 0, 0, 0}).view())
                              .largest == 0);
                }
            }
            CHECK_ERROR("the ticket holds cells", ticket.wait(first + count));
        }
    }
}

TEST_CASE("a model is never drawn from the copy of another at its address") {
    rig::Shared* gl = rig::shared();
    if (gl == nullptr) {
        return;
    }
    sb::gl::Renderer& renderer = gl->renderers[0];
    sb::Model place;
    const auto put = [&](std::uint32_t color) {
        place = rig::card({-1, -1}, {1, 1});
        place.materials[0].texture =
            sb::Texture::create(rig::Picture({1, 1}, sb::rgb(color))).value();
    };
    const auto seen = [&] {
        return renderer.make_image({1, 1}, {{{&place}}}, rig::bare_style()).value()(0, 0);
    };
    std::shared_ptr<const sb::Model> owner(&place, [](const sb::Model*) {});
    put(0xFF0000);
    REQUIRE_OK(renderer.upload(owner));
    put(0x00FF00);
    CHECK(seen() == sb::rgb(0xFF0000));
    REQUIRE_OK(renderer.upload(owner));
    CHECK(seen() == sb::rgb(0x00FF00));
    owner.reset();
    for (const std::uint32_t color : {0x0000FFU, 0xFFFF00U}) {
        put(color);
        CHECK(seen() == sb::rgb(color));
    }
}

TEST_CASE("a batch takes few draw calls, and no more memory for more icons") {
    rig::Shared* gl = rig::shared();
    if (gl == nullptr) {
        return;
    }
    using Draws = Spy<0, unsigned, int, unsigned, const void*, int>;
    using Textures =
        Spy<1, unsigned, int, unsigned, int, int, int, unsigned, unsigned, const void*>;
    using Buffers = Spy<2, int, unsigned*>;
    auto renderer = sb::gl::Renderer::create([&](const char* name) {
                        const auto address = gl->context->get_proc_address()(name);
                        const std::string_view wanted = name;
                        if (wanted == "glDrawElementsInstanced") {
                            return Draws::around(address);
                        }
                        if (wanted == "glGenBuffers") {
                            return Buffers::around(address);
                        }
                        return wanted == "glTexImage2D" ? Textures::around(address) : address;
                    }).value();
    const Crowd crowd(600, {1, 256});
    REQUIRE_OK(renderer.upload(crowd.gourd));
    REQUIRE_OK(renderer.upload(crowd.pane));
    const auto render = [&](std::size_t count) {
        return renderer.render(std::span(crowd.views).first(count),
                               std::span(crowd.list).first(count), {.samples = 1});
    };
    REQUIRE_OK(render(60));
    CHECK(Draws::calls == 2);

    REQUIRE_OK(render(400));
    Textures::calls = Buffers::calls = 0;
    const support::AllocationMeter meter;
    const bool rendered = render(600).has_value();
    // Drivers written in C++ may use the heap a little.
    CHECK(meter.peak_bytes() < 4096);
    CHECK(rendered);
    CHECK(Textures::calls + Buffers::calls == 0);
}

TEST_CASE("a texture past the driver's limit is drawn from its mipmaps") {
    rig::Shared* gl = rig::shared();
    if (gl == nullptr) {
        return;
    }
    rig::Picture strip({2 * gl->renderers[0].side_limit() + 2, 1}, sb::rgb(0x2080F0));
    std::fill_n(strip.data(), strip.size() / 2, sb::rgb(0xF04000));
    sb::Model model = rig::card({-0.8, -0.8}, {0.8, 0.8});
    model.materials[0].texture = sb::Texture::create(strip).value();
    rig::check_agrees(*gl, scenes::scene_of(model), {});
}

TEST_CASE("bad input is refused, and nothing is drawn") {
    CHECK_ERROR("no OpenGL context",
                sb::gl::Renderer::create([](const char*) -> void* { return nullptr; }));
    rig::Shared* gl = rig::shared();
    if (gl == nullptr) {
        return;
    }
    const auto load = gl->context->get_proc_address();
    CHECK_ERROR("tile_size", sb::gl::Renderer::create(load, {.tile_size = 0}));
    CHECK_ERROR("did not find glFenceSync", sb::gl::Renderer::create([&](const char* name) {
                    return name == std::string_view("glFenceSync") ? nullptr : load(name);
                }));
    CHECK_ERROR("3.3 is needed, but the context has 2.1", sb::gl::Renderer::create([](const char*) {
                    return +[](unsigned) { return "2.1"; };
                }));

    sb::gl::Renderer& renderer = gl->renderers[0];
    const int limit = renderer.side_limit();
    CHECK_ERROR("no pixels", renderer.make_atlas({0, 4}));
    CHECK_ERROR("0 cells", renderer.make_atlas({4, 4}, 0));
    CHECK_ERROR("driver's limit", renderer.make_atlas({64, 64}, INT32_MAX));
    CHECK_ERROR("driver's limit", renderer.make_atlas({1, limit}, 2, 1));
    CHECK_ERROR("driver's limit", renderer.make_image({limit + 1, 1}, {}));
    CHECK_ERROR("null", renderer.upload(nullptr));
    CHECK_ERROR("no triangles", renderer.upload(std::make_shared<sb::Model>()));

    Crowd crowd(3, {8, 8});
    sb::gl::Atlas atlas = renderer.make_atlas({8, 8}, 4).value();
    sb::gl::Ticket ticket;
    for (const int first : {-1, 2, INT32_MAX}) {
        CHECK_ERROR("has 4 cells", renderer.draw(atlas, crowd.list, {}, first));
        CHECK_ERROR("has 4 cells", renderer.read(ticket, atlas, first, 3));
    }
    CHECK_ERROR("has 4 cells", renderer.read(ticket, atlas, 4));
    CHECK_ERROR("has 4 cells", renderer.read(ticket, atlas, 0, -1));
    CHECK_ERROR("not made by this renderer", gl->renderers[1].draw(atlas, crowd.list));
    CHECK_ERROR("3 images for 0 scenes", renderer.render(crowd.views, {}));
    REQUIRE_OK(renderer.render({}, {}));

    const rig::Picture untouched = crowd.sheet;
    const auto render = [&] { return renderer.render(crowd.views, crowd.list); };
    CHECK_ERROR("samples", renderer.render(crowd.views, crowd.list, {.samples = 5}));
    crowd.list[2].view[0][0] = std::numeric_limits<double>::infinity();
    CHECK_ERROR("scenes[2]: the scene's view is not finite", render());
    crowd.list[1].instances[1].colors.resize(2);
    CHECK_ERROR("scenes[1]: instances[1]: it has 2 colors", render());
    crowd.gourd->mesh.indices[4] = 999;
    CHECK_ERROR("scenes[0]: instances[0]: the mesh's indices[4] is 999", render());
    crowd.views[1] = crowd.views[1].part({0, 0}, {8, 7});
    CHECK_ERROR("is 8x7, but must be 8x8", render());
    CHECK(crowd.sheet == untouched);
}

TEST_CASE("rendering can be cancelled") {
    rig::Shared* gl = rig::shared();
    if (gl == nullptr) {
        return;
    }
    const Crowd crowd(2, {8, 8});
    const std::atomic<bool> cancel = true;
    sb::Context ctx;
    ctx.cancel = &cancel;
    CHECK_ERROR("cancelled", gl->renderers[0].render(crowd.views, crowd.list, {}, ctx));
}
