// Saves a sprite sheet: NAME.png, NAME.json and, if it has normals, NAME_normal.png.
#pragma once

#include "run.hpp"

namespace cli {

/// Points out a file of an earlier run that no longer matches `picture`. It is the user's to
/// delete.
inline void mention_leftover(Run& run, const std::filesystem::path& name,
                             const std::filesystem::path& picture) {
    const std::filesystem::path& output = run.arguments.output;
    const std::filesystem::path file =
        (run.arguments.output_is_folder ? output : output.parent_path()) / name;
    if (std::error_code failure; std::filesystem::exists(file, failure)) {
        run.say(sb::text(sb::io::path_text(file),
                         " is left from an earlier run, and may not match the new ",
                         sb::io::path_text(picture)));
    }
}

/// `picture` is NAME.png, as `Run::stage` takes it.
inline sb::Result<> stage_sheet(Run& run, const std::filesystem::path& picture,
                                const sb::raster::Sheet& sheet) {
    const std::filesystem::path normals = picture.stem() += "_normal.png";
    SEEDBED_TRY(run.stage_png(picture, sheet.image.view()));
    if (!sheet.normals.empty()) {
        SEEDBED_TRY(run.stage_png(normals, sheet.normals.view()));
    } else {
        mention_leftover(run, normals, picture);
    }
    const std::string json = sb::io::json_text(
        sb::io::sheet_json(sheet, sb::io::path_text(picture), sb::io::path_text(normals)));
    return run.stage(picture.stem() += ".json", sb::io::as_bytes(json));
}

} // namespace cli
