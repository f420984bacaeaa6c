// Opens the files of one model, from the disk or a FileSource, and collects its warnings. Names
// inside a model were often written on another machine, so it looks for them as a person would.
#pragma once

#include <seedbed/io/model.hpp>
#include <seedbed/io/source/file.hpp>

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace seedbed::io::detail {

/// The start of a word from a file, in quotes, for a message.
inline std::string in_quotes(std::string_view word) {
    constexpr std::size_t longest = 200;
    std::string shown(word.substr(0, longest));
    std::replace_if(
        shown.begin(), shown.end(),
        [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, '?');
    return text("\"", shown, word.size() > longest ? "...\"" : "\"");
}

struct NamedFile {
    fs::path path;
    Bytes content;
};

class ModelFiles {
public:
    std::vector<fs::path> opened;
    std::vector<std::string> warnings;

    explicit ModelFiles(FileSource source) : source_(std::move(source)) {}

    /// Starts on the next model.
    void start() {
        opened.clear();
        warnings.clear();
        mentioned_.clear();
        bytes_ = 0;
        searches_ = 0;
    }

    Result<NamedFile> open_exactly(fs::path path) {
        Result<Bytes> content = open(path);
        SEEDBED_TRY(content);
        return NamedFile{std::move(path), *std::move(content)};
    }

    /// Finds a file that `owner` names. Exporters write the folders of the machine that they ran
    /// on, so those are dropped one by one; a relative path that a person typed is not `exported`.
    Result<NamedFile> open_named(const fs::path& owner, const std::string& name,
                                 bool exported = true) {
        if (++searches_ > model_file_limit) {
            return limit_exceeded("the model names too many files: the limit is ",
                                  model_file_limit);
        }
        if (is_address(name)) {
            return invalid_input(in_quotes(name), " is an address, and only files are read");
        }
        for (const fs::path& end : ends_of(name, exported)) {
            if (const fs::path path = locate(owner.parent_path(), end); !path.empty()) {
                Result<NamedFile> file = open_exactly(path);
                if (file || !source_ || file.error().code == ErrorCode::limit_exceeded) {
                    return file;
                }
            }
        }
        return Error{ErrorCode::file_access, text("cannot find ", in_quotes(name))};
    }

    /// Lists a file on the disk that `owner` names, whether or not it will be read.
    void mention(const fs::path& owner, const std::string& name) {
        if (source_ || is_address(name) || mentioned_.size() >= model_file_limit ||
            !mentioned_.emplace(owner, name).second) {
            return;
        }
        for (const fs::path& end : ends_of(name, true)) {
            if (const fs::path path = locate(owner.parent_path(), end); !path.empty()) {
                return list(path);
            }
        }
    }

    void warn(std::string_view place, std::string_view message) {
        constexpr std::size_t most = 100;
        if (warnings.size() <= most) {
            warnings.push_back(text(
                place, ": ", warnings.size() < most ? message : "further warnings are left out"));
        }
    }

    /// Turns the failure of something that the model can do without into a warning.
    Result<> excuse(std::string_view place, const Error& error, std::string_view consequence) {
        if (error.code == ErrorCode::limit_exceeded) {
            return error.within(place);
        }
        warn(place, text(error.message, "; ", consequence));
        return {};
    }

private:
    static bool is_address(std::string_view name) {
        return name.find("://") < name.size() && !name.starts_with("file:");
    }

    /// The whole name first.
    static std::vector<fs::path> ends_of(std::string name, bool exported) {
        std::replace(name.begin(), name.end(), '\\', '/');
        const bool shorten = exported || name.starts_with('/') || name.find(':') < name.size();
        // Windows would look for //server/share on the network.
        name.erase(0, name.starts_with("//") ? name.find_first_not_of('/') : 0);
        std::vector<fs::path> ends;
        for (std::size_t start = 0; start < name.size() && name.size() <= 1024;) {
            const std::string_view end = std::string_view(name).substr(start);
            ends.emplace_back(std::u8string(end.begin(), end.end()));
            start = shorten ? name.find_first_not_of('/', name.find('/', start)) : name.size();
        }
        return ends;
    }

    void list(const fs::path& path) {
        if (std::find(opened.begin(), opened.end(), path) == opened.end()) {
            opened.push_back(path);
        }
    }

    Result<Bytes> open(const fs::path& path) {
        Result<Bytes> content =
            source_ ? naming(path, source_(path)) : read_file(path, model_byte_limit);
        SEEDBED_TRY(content);
        list(path);
        if ((bytes_ += content->size()) > model_byte_limit) {
            return limit_exceeded(path_text(path),
                                  ": the model's files are too large: the limit is ",
                                  model_byte_limit, " bytes in all");
        }
        return content;
    }

    /// The path to try, or an empty one. A pipe or a device is never taken: it might never end.
    [[nodiscard]] fs::path locate(const fs::path& folder, const fs::path& name) const {
        if (source_) {
            return (folder / name).lexically_normal();
        }
        std::error_code failure;
        fs::path path = folder;
        for (const fs::path& step : name.lexically_normal()) {
            path /= fs::exists(path / step, failure) ? step : in_any_case(path, step);
        }
        return fs::is_regular_file(path, failure) ? path : fs::path();
    }

    /// The entry of `folder` that differs from `name` in letter case alone, or else `name`.
    static fs::path in_any_case(const fs::path& folder, const fs::path& name) {
        const std::string wanted = lower_case(path_text(name));
        fs::path found;
        std::error_code failure;
        for (fs::directory_iterator entry(folder.empty() ? "." : folder, failure);
             !failure && entry != fs::directory_iterator(); entry.increment(failure)) {
            const fs::path other = entry->path().filename();
            if (lower_case(path_text(other)) == wanted && (found.empty() || other < found)) {
                found = other;
            }
        }
        return found.empty() ? name : found;
    }

    FileSource source_;
    std::set<std::pair<fs::path, std::string>> mentioned_;
    std::uint64_t bytes_ = 0;
    std::size_t searches_ = 0;
};

} // namespace seedbed::io::detail
