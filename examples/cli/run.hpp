// One run of a subcommand: its recipe, its Context, the files that it writes and its messages.
#pragma once

#include "command.hpp"
#include "progress.hpp"

#include <seedbed/core.hpp>
#include <seedbed/io.hpp>
#include <seedbed/threads.hpp>

#include <filesystem>
#include <functional>
#include <string>

namespace cli {

class Run {
public:
    Run(const Command& command, const Arguments& given, unsigned threads);

    const Arguments& arguments;
    sb::Context ctx;

    /// The last value of a flag, or null.
    [[nodiscard]] const std::string* flag(const std::string& name) const;

    /// Changes `recipe` by the recipe file, then the flags, then --set. Then it prints the recipe
    /// if that was asked for, and otherwise calls `work(recipe)`.
    template <sb::Described Recipe, class Work>
    sb::Result<> with_recipe(Recipe recipe, const Work& work) {
        return with_recipe(
            std::move(recipe), [](Recipe& /*unchanged*/) {}, work);
    }

    /// `own_flags(recipe)` applies the flags that do more than set one field.
    template <sb::Described Recipe, class OwnFlags, class Work>
    sb::Result<> with_recipe(Recipe recipe, const OwnFlags& own_flags, const Work& work) {
        constexpr auto later = sb::io::Validation::deferred;
        Recipe as_filed = recipe;
        sb::Result<> file_alone;
        if (!arguments.recipe.empty()) {
            const sb::Result<sb::io::Json> json = sb::io::read_json(arguments.recipe);
            SEEDBED_TRY(json);
            SEEDBED_TRY(about(arguments.recipe, sb::io::apply_recipe(recipe, *json, later)));
            file_alone = about(arguments.recipe, sb::io::apply_recipe(as_filed, *json));
        }
        own_flags(recipe);
        for (const auto& [source, assignment] : assignments(requires { recipe.seed; })) {
            if (const sb::Result<> set = sb::io::assign(recipe, assignment, later); !set) {
                return set.error().within(source);
            }
        }
        // Where the file is at fault, its own message also has the line.
        if (const sb::Result<> valid = sb::validate(recipe); !valid) {
            return !file_alone && file_alone.error().message.ends_with(valid.error().message)
                       ? file_alone
                       : valid;
        }
        if (arguments.print_recipe) {
            return print(sb::io::recipe_text(recipe));
        }
        if (!command_.formats.empty()) {
            SEEDBED_TRY(outputs_.probe(arguments.output));
        }
        return work(recipe);
    }

    /// Calls `work(input)` for each input, and saves what it staged if it succeeds. A failure is
    /// reported, and the others still go on.
    sb::Result<>
    for_each_input(const std::function<sb::Result<>(const std::filesystem::path&)>& work);

    /// Stages the output file, or a file in the output folder. Staged files appear together, when
    /// the input or the command that they belong to is done.
    sb::Result<> stage(sb::io::ByteSpan content);
    sb::Result<> stage(const std::filesystem::path& name, sb::io::ByteSpan content);

    template <class Pixel>
    sb::Result<> stage_png(const std::filesystem::path& name, sb::View2<Pixel> image) {
        SEEDBED_TRY(sb::io::encode_png(encoded_, image, ctx));
        return stage(name, encoded_);
    }

    sb::Result<> commit() { return outputs_.commit(); }

    /// Writes to standard output.
    sb::Result<> print(const std::string& content);
    /// Writes one line to standard error.
    void say(const std::string& message);

    /// Puts the file's name in front of an error.
    template <class T>
    static sb::Result<T> about(const std::filesystem::path& file, sb::Result<T> outcome) {
        return outcome ? std::move(outcome) : outcome.error().within(sb::io::path_text(file));
    }

private:
    struct Assignment {
        std::string source;
        std::string text;
    };

    [[nodiscard]] std::vector<Assignment> assignments(bool with_seed) const;

    const Command& command_;
    sb::threads::Pool pool_;
    ProgressBar bar_;
    sb::io::Outputs outputs_;
    sb::io::Bytes encoded_;
};

} // namespace cli
