// Lists the fields of an options struct for people: path, default, range, unit and purpose.
#pragma once

#include <seedbed/core/fields.hpp>
#include <seedbed/io/json.hpp>
#include <seedbed/io/recipe.hpp>

#include <concepts>
#include <string>
#include <string_view>

namespace seedbed::io {
namespace detail {

/// "a, b or c".
std::string alternatives(Names names);
/// `initial` is null for a group of fields.
void add_help_entry(std::string& out, std::string_view path, const Json& initial,
                    std::string_view allowed, const FieldInfo& info);

/// What a field takes, where its default does not show that.
template <class T>
std::string allowed_values(const FieldInfo& info) {
    if constexpr (AnyList<T>) {
        const std::string each = allowed_values<Element<T>>(info);
        return each.empty() ? each : "each " + each;
    } else if constexpr (Choice<T>) {
        return alternatives(names_of(T{}));
    } else if constexpr (std::same_as<T, Seed>) {
        return "a whole number or any text";
    } else {
        return range_text(info);
    }
}

template <Described Options>
void add_help(std::string& out, std::string_view parent, const Options& options) {
    for_each_field(options, [&]<class T>(const T& member, const FieldInfo& info) {
        const std::string path = member_path(parent, info.name);
        if constexpr (Described<T>) {
            add_help_entry(out, path, {}, "", info);
            add_help(out, path, member);
        } else if constexpr (requires { requires Described<Element<T>>; }) {
            add_help_entry(out, path, {}, text("a list of ", member.size()), info);
            if constexpr (!std::same_as<Element<T>, Options>) {
                add_help(out, path + "[N]", Element<T>{});
            }
        } else {
            add_help_entry(out, path, json_of(member), allowed_values<T>(info), info);
        }
    });
}

} // namespace detail

/// An indented entry per field, with the values in `defaults`.
template <Described Options>
[[nodiscard]] std::string recipe_help(const Options& defaults) {
    std::string out;
    detail::add_help(out, "", defaults);
    return out;
}

} // namespace seedbed::io
