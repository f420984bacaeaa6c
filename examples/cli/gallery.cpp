// seedbed gallery: a web page with pictures of every generator.
#include "gallery.hpp"

namespace cli {
namespace {

constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>seedbed gallery</title>
<style>
body { max-width: 72rem; margin: 0 auto; padding: 2rem 1rem; background: #1b1f24; color: #e4e8ec;
       font: 16px/1.5 system-ui, sans-serif }
h1 { margin: 0; color: #9ccb52 }
h2 { margin: 2.5rem 0 0 }
p, figcaption { margin: .25rem 0; color: #a5aeb8 }
code { padding: .15rem .4rem; border-radius: .25rem; background: #2a3038; color: #e4e8ec }
.pictures { display: grid; grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr)); gap: 1rem;
            margin-top: 1rem }
figure { margin: 0 }
img { display: block; width: 100%; height: auto; border-radius: .5rem; background: #5d6f78 }
.pictures:has([style]) { grid-template-columns: repeat(auto-fill, minmax(10rem, 1fr)) }
@keyframes play { from { object-position: 0 0 } to { object-position: 100% 0 } }
@media (prefers-reduced-motion) { img { animation-play-state: paused !important } }
</style>
<h1>seedbed</h1>
<p>Every picture here was generated just now, from a seed.</p>
)";

std::string escaped(std::string_view words) {
    std::string html;
    for (const char letter : words) {
        const bool special = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
        html += special ? sb::text("&#", int{letter}, ";") : std::string(1, letter);
    }
    return html;
}

struct GalleryRecipe {
    sb::Seed seed{1};

    static void describe(auto field) {
        field(&GalleryRecipe::seed, {.name = "seed", .help = "Chooses the pictures"});
    }
};

sb::Result<> run_gallery(Run& run) {
    return run.with_recipe(GalleryRecipe{}, [&](const GalleryRecipe& recipe) -> sb::Result<> {
        Gallery gallery(run, recipe.seed);
        const std::vector<Command> commands = all_commands();
        SEEDBED_TRY(sb::run_steps(run.ctx, "gallery", commands.size(), [&](std::size_t i) {
            return commands[i].exhibit != nullptr ? commands[i].exhibit(gallery, run.ctx)
                                                  : sb::Result<>();
        }));
        return run.stage("index.html", sb::io::as_bytes(gallery.page()));
    });
}

} // namespace

void Gallery::section(std::string_view title, std::string_view summary, std::string_view command) {
    sections_ += sb::text(sections_.empty() ? "" : "</div>\n", "<h2>", escaped(title), "</h2>\n<p>",
                          escaped(summary), " <code>", escaped(command),
                          "</code></p>\n<div class=\"pictures\">\n");
}

sb::Result<> Gallery::animation(const std::string& name, std::string_view caption,
                                const sb::raster::Sheet& sheet, const sb::raster::SheetTag& tag,
                                bool pixelated) {
    int milliseconds = 0;
    for (int i = 0; i < tag.count; ++i) {
        milliseconds += sheet.frames[sb::to_size(tag.first + i)].milliseconds;
    }
    // The element is one frame wide, and the strip steps along behind it.
    add_figure(name + ".png", caption, sheet.frame_size,
               sb::text("aspect-ratio: ", sheet.frame_size[0], "/", sheet.frame_size[1],
                        "; object-fit: cover; animation: play ", milliseconds, "ms steps(",
                        tag.count, ", jump-none) infinite",
                        pixelated ? "; image-rendering: pixelated" : ""));
    return run_.stage_png(name + ".png", sb::raster::make_strip(sheet, tag).view());
}

void Gallery::add_figure(const std::string& file, std::string_view caption,
                         const sb::Extent2& extent, std::string_view style) {
    sections_ += sb::text("<figure><a href=\"", escaped(file), "\"><img src=\"", escaped(file),
                          "\" width=\"", extent[0], "\" height=\"", extent[1], "\" alt=\"",
                          escaped(caption), style.empty() ? "" : "\" style=\"", style,
                          "\"></a><figcaption>", escaped(caption), "</figcaption></figure>\n");
}

std::string Gallery::page() const {
    return sb::text(page_head, sections_, "</div>\n</html>\n");
}

Command gallery_command() {
    return {.name = "gallery",
            .summary = "Write index.html with pictures of every generator",
            .examples = {"-o gallery", "--seed mossy -o gallery"},
            .recipe_help = sb::io::recipe_help(GalleryRecipe{}),
            .run = run_gallery};
}

} // namespace cli
