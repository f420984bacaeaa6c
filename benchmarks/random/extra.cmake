# The peers get their best build, in a unit of their own: Clang vectorises Philox to three times
# the speed that GCC 12 reaches.
set(peers ${CMAKE_CURRENT_SOURCE_DIR}/random/peers.cpp)
set_source_files_properties(${peers} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS "$<$<NOT:$<BOOL:${MSVC}>>:-O3;-march=native>")
find_program(SEEDBED_CLANG clang++)
if(SEEDBED_CLANG AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set_source_files_properties(${peers} PROPERTIES HEADER_FILE_ONLY ON)
  add_custom_command(OUTPUT random_peers.o DEPENDS ${peers}
    COMMAND ${SEEDBED_CLANG} -std=c++20 -O3 -march=native -fPIC -c ${peers} -o random_peers.o)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/random_peers.o)
endif()
