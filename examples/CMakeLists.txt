# The short examples are built on request. The linter compiles them all, as one unit.
add_custom_target(examples)
file(GLOB examples CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS examples)
  cmake_path(GET source STEM name)
  seedbed_program(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE seedbed::io)
  set_target_properties(example_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(examples example_${name})
endforeach()

# CLI11 is slow to compile, so only main.cpp sees it.
seedbed_need_cli11()
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
seedbed_program(seedbed_cli ${cli_sources})
set_source_files_properties(cli/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(seedbed_cli PROPERTIES OUTPUT_NAME seedbed)
target_link_libraries(seedbed_cli PRIVATE seedbed::io seedbed_noise_sources CLI11::CLI11)
include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
seedbed_embed(seedbed_cli ${CMAKE_CURRENT_SOURCE_DIR}/assets *.obj *.mtl *.kit.json
              ../recipes/mountains.json ../recipes/islands.json ../recipes/canyons.json
              ../recipes/caves.json ../plants/*.lsys)
