// Writes several files together: each goes to a temporary beside its target, and the targets are
// replaced only when all have been written.
#pragma once

#include <seedbed/core/result.hpp>
#include <seedbed/io/file.hpp>

#include <filesystem>
#include <memory>

namespace seedbed::io {

/// The files of one run. It refuses to write a file twice, or over an input. A symbolic link is
/// followed and kept, and a replaced file keeps its permissions. A device or a pipe is written in
/// place, by `commit`. Use each object on one thread at a time.
class Outputs {
public:
    Outputs();
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;
    /// Discards what was not committed.
    ~Outputs();

    /// Marks a file as an input, which no output may replace.
    void protect(const std::filesystem::path& input);

    /// Whether `stage` can take this path: a way to fail before long work. It leaves nothing
    /// behind.
    Result<> probe(const std::filesystem::path& path) const;

    /// Writes `content` to a temporary. The folder must exist.
    Result<> stage(const std::filesystem::path& path, ByteSpan content);

    /// Puts the staged files in place. After it, whatever its outcome, more may be staged.
    Result<> commit();

    /// Removes the staged files.
    void discard();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Removes the temporaries of every write in progress, in a program that is about to stop. It is
/// safe to call from a signal handler.
void remove_temporaries() noexcept;

} // namespace seedbed::io
