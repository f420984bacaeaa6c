// Writes a mesh as Wavefront OBJ text, in batches of lines that are formatted in parallel.
#pragma once

#include <seedbed/core/parallel.hpp>
#include <seedbed/io/mesh.hpp>
#include <seedbed/io/source/bytes.hpp>

#include <array>
#include <charconv>
#include <cstring>
#include <span>
#include <string_view>

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
namespace seedbed::io {
namespace detail {

/// Formats lines into memory that is known to be large enough.
struct ObjLines {
    /// With its separator: " -1.2345678e-10", and "/4294967295".
    static constexpr std::size_t longest_float = 16;
    static constexpr std::size_t longest_index = 11;

    const Mesh& mesh;
    char* next;

    void put(std::string_view word) {
        std::memcpy(next, word.data(), word.size());
        next += word.size();
    }

    void put(float number) {
        *next++ = ' ';
        next = std::to_chars(next, next + longest_float, number).ptr;
    }

    void put(std::string_view keyword, const Vec3& vector) {
        put(keyword);
        put(vector.x);
        put(vector.y);
        put(vector.z);
    }

    /// From 0 to 1, in the four decimals that tell bytes apart.
    void put_fraction(unsigned byte) {
        const unsigned scaled = (byte * 10000 + 127) / 255;
        put(byte == 255 ? " 1." : " 0.");
        for (const unsigned place : {1000U, 100U, 10U, 1U}) {
            *next++ = static_cast<char>('0' + scaled / place % 10);
        }
    }

    void position(std::size_t i) {
        put("v", mesh.positions[i]);
        if (!mesh.colors.empty()) {
            const Rgba8 color = to_srgb(mesh.colors[i]);
            for (const std::uint8_t byte : {color.r, color.g, color.b}) {
                put_fraction(byte);
            }
        }
    }

    /// OBJ's textures have their origin at the bottom.
    void uv(std::size_t i) {
        put("vt");
        put(mesh.uvs[i].x);
        put(1 - mesh.uvs[i].y);
    }

    void normal(std::size_t i) { put("vn", mesh.normals[i]); }

    void face(std::size_t i) {
        put("f");
        for (const std::uint32_t index : std::span(mesh.indices).subspan(3 * i, 3)) {
            put(" ");
            const char* first = next;
            next = std::to_chars(next, next + longest_index, std::uint64_t{index} + 1).ptr;
            const std::string_view digits(first, to_size(next - first));
            if (!mesh.uvs.empty()) {
                put("/");
                put(digits);
            }
            if (!mesh.normals.empty()) {
                put(mesh.uvs.empty() ? "//" : "/");
                put(digits);
            }
        }
    }
};

struct ObjSection {
    void (ObjLines::*line)(std::size_t);
    std::size_t count;
    std::size_t longest_line;
};

struct ObjBatch {
    ObjSection lines;
    std::size_t first;
    std::span<char> letters;
};

} // namespace detail

Result<> encode_obj(Bytes& out, const Mesh& mesh, Context& ctx) {
    using detail::ObjLines;
    SEEDBED_TRY(validate(mesh));
    constexpr std::size_t batch_lines = 4096;
    constexpr std::size_t vector_line = 4 + 3 * ObjLines::longest_float;
    const std::array<detail::ObjSection, 4> sections = {{
        {&ObjLines::position, mesh.positions.size(), vector_line + 3 * sizeof("0.0000")},
        {&ObjLines::uv, mesh.uvs.size(), vector_line},
        {&ObjLines::normal, mesh.normals.size(), vector_line},
        {&ObjLines::face, mesh.triangle_count(), 4 + 9 * ObjLines::longest_index},
    }};
    std::size_t batch_count = 0;
    for (const detail::ObjSection& section : sections) {
        batch_count += ceil_div(section.count, batch_lines);
    }
    Scratch scratch(ctx);
    const auto batches = scratch.take<detail::ObjBatch>(batch_count);
    auto planned = batches.begin();
    for (const auto& [line, count, longest] : sections) {
        for (std::size_t first = 0; first < count; first += batch_lines) {
            const std::size_t size = smaller(batch_lines, count - first);
            *planned++ = {{line, size, longest}, first, scratch.take<char>(size * longest)};
        }
    }
    SEEDBED_TRY(parallel_for(ctx, "encoding OBJ", batches.size(), [&](std::size_t task) {
        detail::ObjBatch& batch = batches[task];
        ObjLines lines{mesh, batch.letters.data()};
        for (std::size_t i = 0; i < batch.lines.count; ++i) {
            (lines.*batch.lines.line)(batch.first + i);
            lines.put("\n");
        }
        batch.letters = {batch.letters.data(), lines.next};
    }));

    constexpr std::string_view title = "# Made with seedbed\n";
    std::size_t size = title.size();
    for (const detail::ObjBatch& batch : batches) {
        size += batch.letters.size();
    }
    out.assign(title.begin(), title.end());
    out.reserve(size);
    for (const detail::ObjBatch& batch : batches) {
        detail::append(out, as_bytes({batch.letters.data(), batch.letters.size()}));
    }
    return {};
}

} // namespace seedbed::io
// NOLINTEND(misc-definitions-in-headers)
