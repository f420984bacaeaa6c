// What seedbed noise and seedbed terrain share: both take a graph, and a landscape's recipe.
#pragma once

#include "command.hpp"

#include <seedbed/noise.hpp>
#include <seedbed/terrain.hpp>

#include <string>

namespace cli {

struct TerrainRecipe : sb::terrain::Options {
    sb::noise::Graph graph{};

    static void describe(auto field) {
        Options::describe(field);
        field(&TerrainRecipe::graph,
              {.name = "graph",
               .help =
                   "In place of the land's noises: a height from -1 to 1, or a density in cells"});
    }
};

inline sb::Result<sb::noise::Field> load_graph(const sb::noise::Graph& graph, sb::Seed seed) {
    if (graph.dimensions > 3) {
        return sb::invalid_input("graph.dimensions must be 2 or 3 here, not ", graph.dimensions);
    }
    const auto field =
        graph.dimensions == 2 ? sb::noise::load<2>(graph, seed) : sb::noise::load<3>(graph, seed);
    return field ? field : sb::Error{field.error().code, "graph." + field.error().message};
}

inline std::string formula_help() {
    std::string help = "\nFormulas have numbers, nodes, x, y, z, + - * / ( ), and:\n";
    for (const sb::noise::Function& function : sb::noise::functions) {
        help += sb::text("  ", function.name, "(", function.parameters, ")\n");
    }
    return help;
}

} // namespace cli
