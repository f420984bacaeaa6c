// What the model tests share: files in memory, and measures of a model.
#pragma once

#include "fixtures.hpp"

#include <seedbed/core/bounds.hpp>
#include <seedbed/core/polygon.hpp>

#include <map>
#include <string>
#include <vector>

/// A reader whose files are strings.
struct Pak {
    std::map<std::string, std::string> files;
    io::ModelReader reader;

    explicit Pak(std::initializer_list<std::pair<const std::string, std::string>> content = {},
                 io::ModelOptions options = {})
        : files(content), reader(options, [this](const fs::path& path) -> sb::Result<io::Bytes> {
              const auto found = files.find(path.generic_string());
              if (found == files.end()) {
                  return sb::Error{sb::ErrorCode::file_access, "it is not in the pak"};
              }
              return io::Bytes(found->second.begin(), found->second.end());
          }) {}
    Pak(const Pak&) = delete;
    Pak& operator=(const Pak&) = delete;

    sb::Result<sb::Model> read(const std::string& name, const std::string& content) {
        files[name] = content;
        return reader.read(name);
    }

    /// For a file that must be read without a warning.
    sb::Model model(const std::string& name, const std::string& content) {
        sb::Result<sb::Model> result = read(name, content);
        REQUIRE_OK(result);
        REQUIRE(warnings().empty());
        return *std::move(result);
    }

    [[nodiscard]] std::string warnings() const {
        std::string all;
        for (const std::string& warning : reader.warnings()) {
            all += warning + "\n";
        }
        return all;
    }
};

inline std::string png_row(const std::vector<sb::Rgba8>& pixels) {
    io::Bytes file;
    const sb::View2<const sb::Rgba8> row(pixels.data(), {static_cast<int>(pixels.size()), 1});
    REQUIRE_OK(io::encode_png(file, row));
    return std::string(io::as_text(file));
}

inline std::array<sb::Point, 3> corners_of(const sb::Model& model, std::size_t triangle) {
    const auto at = [&](std::size_t k) {
        return sb::Point(model.mesh.positions[model.mesh.indices[3 * triangle + k]]);
    };
    return {at(0), at(1), at(2)};
}

inline std::vector<double> areas_of(const sb::Model& model) {
    std::vector<double> areas;
    std::size_t triangle = 0;
    for (const sb::Material& material : model.materials) {
        double& area = areas.emplace_back(0);
        for (std::size_t i = 0; i < material.triangle_count; ++i) {
            const sb::Point twice = sb::math::polygon_normal(corners_of(model, triangle++));
            area += std::sqrt(sb::math::dot(twice, twice)) / 2;
        }
    }
    return areas;
}

inline bool close_to(const sb::Point& a, const sb::Point& b, double slack = 1e-6) {
    UNSCOPED_INFO(a.x << " " << a.y << " " << a.z << " against " << b.x << " " << b.y << " "
                      << b.z);
    return sb::math::dot(a - b, a - b) <= slack * slack;
}

/// Whether every normal is that of its triangle's front.
inline bool is_flat_shaded(const sb::Model& model) {
    for (std::size_t i = 0; i < model.mesh.indices.size(); ++i) {
        const sb::Point normal(model.mesh.normals[model.mesh.indices[i]]);
        const sb::Point front = sb::math::polygon_normal(corners_of(model, i / 3));
        if (std::abs(sb::math::dot(normal, sb::math::normalize(front, normal)) - 1) > 1e-5) {
            return false;
        }
    }
    return true;
}

inline void require_socket(const sb::Socket& socket, const std::string& name,
                           const sb::Point& position, const sb::Point& x = {1, 0, 0},
                           const sb::Point& y = {0, 1, 0}) {
    REQUIRE(socket.name == name);
    REQUIRE(close_to(sb::Point(socket.transform[3]), position));
    REQUIRE(close_to(sb::Point(socket.transform[0]), x));
    REQUIRE(close_to(sb::Point(socket.transform[1]), y));
    REQUIRE(close_to(sb::Point(socket.transform[2]), sb::math::cross(x, y)));
}

/// Every prefix, and many copies with a few bytes changed, must give an error or a sound model.
inline void require_damage_is_survived(Pak& pak, const std::string& model,
                                       const std::string& victim) {
    const std::string whole = pak.files[victim];
    std::mt19937 random(5);
    std::size_t refused = 0;
    for (std::size_t i = 0; i < whole.size() + 2000; ++i) {
        std::string& content = pak.files[victim] = whole.substr(0, i);
        for (int change = 0; change < 3 && i >= whole.size(); ++change) {
            char& letter = content[random() % content.size()];
            const bool digit = letter >= '0' && letter <= '9';
            letter = digit || change == 0 ? "0123456789-/ \n\\#\"\xFF"[random() % (digit ? 11 : 19)]
                                          : letter;
        }
        const sb::Result<sb::Model> read = pak.reader.read(model);
        refused += read ? 0U : 1U;
        REQUIRE((read ? sb::validate(*read).has_value() : !read.error().message.empty()));
    }
    CHECK(refused > 0);
    pak.files[victim] = whole;
}
