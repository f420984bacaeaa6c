// Hands a model file to the reader of its format.
#pragma once

#include <seedbed/io/model.hpp>
#include <seedbed/io/source/gltf_reader.hpp>
#include <seedbed/io/source/obj_reader.hpp>

#include <utility>

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
namespace seedbed::io {

struct ModelReader::State {
    ModelOptions options;
    detail::ModelFiles files;
    detail::TextureCache textures{};
};

ModelReader::ModelReader(ModelOptions options, FileSource source)
    : state_(new State{options, detail::ModelFiles(std::move(source))}) {}
ModelReader::ModelReader(ModelReader&& other) noexcept = default;
ModelReader& ModelReader::operator=(ModelReader&& other) noexcept = default;
ModelReader::~ModelReader() = default;

Result<Model> ModelReader::read(const std::filesystem::path& path) {
    // `path` may be one of `files()`, which is about to be cleared.
    const std::filesystem::path own = path; // NOLINT(performance-unnecessary-copy-initialization)
    Result<Bytes> content = state_->files.open_model(own);
    SEEDBED_TRY(content);
    SEEDBED_TRY(detail::naming(own, validate(state_->options)));
    if (content->empty()) {
        return invalid_input(path_text(own), ": the file is empty");
    }
    if (as_text(*content).starts_with("version https://git-lfs")) {
        return invalid_input(path_text(own), ": no faces were found: this is a Git LFS pointer, "
                                             "and \"git lfs pull\" fetches the model");
    }
    state_->textures.next_model();
    const detail::ModelJob job{own, state_->options, state_->files, state_->textures};
    return extension_of(own) == ".obj" ? detail::ObjReader(job).read(*std::move(content))
                                       : detail::read_gltf(*std::move(content), job);
}

const std::vector<std::string>& ModelReader::warnings() const {
    return state_->files.warnings;
}

const std::vector<std::filesystem::path>& ModelReader::files() const {
    return state_->files.opened;
}

} // namespace seedbed::io
// NOLINTEND(misc-definitions-in-headers)
