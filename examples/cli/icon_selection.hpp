// Which items of a kit the command line asks for, and what their icons are called.
#pragma once

#include "icon_export.hpp"
#include "run.hpp"

#include <seedbed/icon.hpp>

#include <algorithm>
#include <string>

namespace cli {

inline constexpr std::uint64_t combination_limit = 100'000;

struct StatValue {
    double value = 0;

    static void describe(auto field) { field(&StatValue::value, {.name = "level"}); }
};

/// The items that the command line asks of a kit.
class Selection {
public:
    static sb::Result<Selection> create(const Run& run, const sb::icon::Stats& stats) {
        Selection chosen = {stats, stats.combination(0), run.flag("all") != nullptr};
        if (const std::string* seed = run.flag("seed")) {
            chosen.first = stats.roll(sb::Seed{*seed});
        }
        if (run.flag("stat") != nullptr) {
            for (const std::string& setting : run.arguments.flags.at("stat")) {
                if (const sb::Result<> held = chosen.hold(setting, stats); !held) {
                    return held.error().within("--stat " + setting);
                }
            }
        }
        if (chosen.count() > combination_limit) {
            return sb::limit_exceeded(
                "--all would make ", chosen.count() == UINT64_MAX ? "over " : "", chosen.count(),
                " icons, and the limit is ", combination_limit, "; hold some stats with --stat");
        }
        return chosen;
    }

    [[nodiscard]] std::uint64_t count() const { return all ? stats.combination_count() : 1; }

    [[nodiscard]] sb::icon::Item item(std::size_t index) const {
        return all ? sb::icon::Item{stats.combination(index).stats, first.seed} : first;
    }

    sb::icon::Stats stats;
    sb::icon::Item first;
    bool all;

private:
    sb::Result<> hold(std::string_view setting, const sb::icon::Stats& of_kit) {
        const std::size_t equals = setting.rfind('=');
        if (equals == std::string_view::npos) {
            return sb::invalid_input("expected NAME=LEVEL");
        }
        const sb::Result<std::size_t> index = stats.index_of(setting.substr(0, equals));
        SEEDBED_TRY(index);
        StatValue level;
        SEEDBED_TRY(sb::io::assign(level, sb::text("level", setting.substr(equals))));
        first.stats[*index] = level.value;
        SEEDBED_TRY(of_kit.validate(first));
        stats = stats.holding(*index, level.value);
        return {};
    }
};

/// Keeps a stat's name from being read as a path, on any system.
inline std::string fit_for_file_name(std::string name) {
    std::replace_if(
        name.begin(), name.end(),
        [](char letter) {
            return static_cast<unsigned char>(letter) < ' ' ||
                   std::string_view("/\\:*?\"<>|").find(letter) != std::string_view::npos;
        },
        '_');
    return name;
}

inline IconExport::Label label_of(std::string name, const Selection& selection,
                                  const sb::icon::Item& item, std::uint64_t key) {
    sb::io::Json stats = sb::io::Json::object();
    for (std::size_t i = 0; i < item.stats.size(); ++i) {
        const std::string& stat = selection.stats.entries()[i].name;
        stats.add(stat, sb::io::Json::of(item.stats[i]));
        name += selection.all ? sb::text("_", fit_for_file_name(stat), "-", stats.items.back().text)
                              : "";
    }
    IconExport::Label label = {std::move(name)};
    label.facts.add("stats", std::move(stats));
    label.facts.add("key", sb::io::Json::of(sb::text(key)));
    return label;
}

} // namespace cli
