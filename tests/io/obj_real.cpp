// OBJ files from elsewhere: real exports, and one bracket that is saved in 75 ways.
#include "models.hpp"
#include "support/data.hpp"

#include <numeric>
#include <sstream>

namespace {

/// The area and the number of triangles, from the polygons' outlines.
std::pair<double, std::size_t> measure_outlines(const fs::path& path) {
    std::ifstream file(path);
    std::vector<sb::Point> positions;
    std::pair<double, std::size_t> total;
    for (std::string line, word; std::getline(file, line);) {
        std::istringstream words(line);
        if (words >> word && word == "v") {
            sb::Point& p = positions.emplace_back();
            words >> p.x >> p.y >> p.z;
        } else if (line.starts_with("f ")) {
            std::vector<sb::Point> ring;
            while (words >> word) {
                ring.push_back(positions.at(std::stoul(word) - 1));
            }
            sb::Point twice = {0, 0, 0};
            for (std::size_t i = 0; i < ring.size(); ++i) {
                twice += sb::math::cross(ring[i], ring[(i + 1) % ring.size()]);
            }
            // A bent quad has more area than its outline shows, so a convex one counts as two
            // halves.
            const auto corner = [&](std::size_t i) {
                return sb::math::cross(ring[(i + 1) % 4] - ring[i], ring[(i + 3) % 4] - ring[i]);
            };
            const auto size = [](const sb::Point& v) { return std::hypot(v.x, v.y, v.z); };
            bool convex_quad = ring.size() == 4;
            for (std::size_t i = 0; i < 4 && convex_quad; ++i) {
                convex_quad = sb::math::dot(corner(i), twice) > 0;
            }
            total.first += (convex_quad ? size(corner(1)) + size(corner(3)) : size(twice)) / 2;
            total.second += ring.size() - 2;
        }
    }
    return total;
}

void require_bracket(const sb::Model& model, const std::string& name) {
    double volume = 0;
    for (std::size_t i = 0; i < model.mesh.triangle_count(); ++i) {
        const auto [a, b, c] = corners_of(model, i);
        volume += sb::math::dot(a, sb::math::cross(b, c)) / 6;
    }
    CHECK(volume == Approx(1.5234375));
    CHECK(sb::bounds_of(model.mesh.positions).lo == sb::Vec3(-1.25, -1, 0.125));
    CHECK(sb::bounds_of(model.mesh.positions).hi == sb::Vec3(1.25, 0.5, 0.75));
    CHECK(is_flat_shaded(model));
    CHECK(model.mesh.colors.empty() != name.starts_with("vertex-colours"));
    CHECK(
        (model.mesh.colors.empty() || model.mesh.colors.front().g == Approx(0.215).margin(0.002)));
    if (name == "mtl-none") {
        REQUIRE(model.materials.size() == 1);
        CHECK(model.materials[0].name == "default");
        return;
    }
    REQUIRE(model.materials.size() == 2);
    CHECK(areas_of(model)[0] == Approx(4.875));
    CHECK(areas_of(model)[1] == Approx(5));
    const bool mapped = name == "textured" || name.starts_with("map-");
    CHECK((model.materials[0].texture != nullptr) == (mapped && name != "map-missing"));
    CHECK(model.materials[1].texture == nullptr);
    if (!name.starts_with("mtl-")) {
        CHECK(sb::to_srgb(model.materials[0].color) == sb::rgb(mapped ? 0xFFFFFF : 0xCC6633));
        CHECK(sb::to_srgb(model.materials[1].color) ==
              sb::rgb(name == "kd-one-value" ? 0x808080 : 0x3366CC));
    }
}

} // namespace

TEST_CASE("every way of saving the bracket gives the bracket, or names its fault") {
    const std::map<std::string, std::string> errors = {
        {"decimal-commas", ".obj: line 2: \"-1,25\" has a comma"},
        {"decimal-commas-mtl", ".mtl: line 2: \"0,8\" has a comma"},
        {"empty", "the file is empty"},
        {"index-normal-too-large", "line 27: the normal index 7"},
        {"index-too-large", "line 27: the vertex index 13"},
        {"index-too-negative", "line 27: the vertex index -14"},
        {"index-uv-too-large", "line 27: the uv index 7"},
        {"index-zero", "line 27: the vertex index 0"},
        {"inf", "line 4: \"inf\" is not a finite number"},
        {"lfs-pointer", "no faces were found"},
        {"lines-only", "only lines or points"},
        {"nan", "line 4: \"nan\" is not a finite number"},
        {"nan-msvc", "line 4: \"-1.#IND00\" is not a finite number"},
        {"overflow", "line 4: \"1e39\" is not a finite number"},
        {"short-vertex", "line 4: a coordinate is missing"},
        {"truncated", "line 47: a face needs 3 corners, but this has 2"},
        {"utf16be", "no faces were found"},
        {"utf16le", "no faces were found"}};
    const std::map<std::string, std::string> warnings = {
        {"map-missing", "absent.png"}, {"mtl-missing", "absent.mtl"}, {"mtl-unknown-name", "iron"}};
    io::ModelReader reader;
    for (const fs::path& path : support::data_files("obj-variants", ".obj")) {
        const std::string name = path.stem().string();
        INFO(name);
        const sb::Result<sb::Model> model = reader.read(path);
        if (errors.contains(name)) {
            CHECK_ERROR(errors.at(name), model);
            continue;
        }
        REQUIRE_OK(model);
        require_bracket(*model, name);
        REQUIRE(reader.warnings().size() == warnings.count(name));
        CHECK((reader.warnings().empty() ||
               reader.warnings()[0].find(warnings.at(name)) != std::string::npos));
    }
}

TEST_CASE("real models have the area of their polygons") {
    io::ModelReader reader;
    for (const fs::path& path : support::data_files("models", ".obj")) {
        INFO(path);
        const sb::Result<sb::Model> model = reader.read(path);
        REQUIRE_OK(model);
        CHECK(reader.warnings().empty());
        const auto [area, triangles] = measure_outlines(path);
        const std::vector<double> areas = areas_of(*model);
        CHECK(std::accumulate(areas.begin(), areas.end(), 0.0) == Approx(area).epsilon(1e-4));
        CHECK(model->mesh.triangle_count() == triangles);
        for (const sb::Material& material : model->materials) {
            CHECK(material.opacity == sb::Opacity::opaque);
        }
    }
}
