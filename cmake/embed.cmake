# Compiles files into `target`, as the list that examples/cli/assets.hpp declares, so that the
# program works without the checkout. The patterns are relative to `folder`.
function(seedbed_embed target folder)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${ARGN})
  set(arrays)
  set(entries)
  foreach(name IN LISTS names)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
    string(MAKE_C_IDENTIFIER ${name} array)
    file(READ ${folder}/${name} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "const std::uint8_t ${array}[] = {${bytes}};\n")
    string(APPEND entries "{\"${name}\", ${array}},\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}_assets.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "@PROJECT_SOURCE_DIR@/examples/cli/assets.hpp"
@arrays@
std::vector<cli::Asset> cli::assets() { return {@entries@}; }
]])
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
