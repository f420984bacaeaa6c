# The storage tests keep a saved world, and on Linux they watch and fail the store's system calls.
target_link_libraries(${target} PRIVATE seedbed::io)
target_compile_definitions(${target} PRIVATE SEEDBED_WORLD_FIXTURE="${CMAKE_CURRENT_LIST_DIR}/fixture")
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(${target} PRIVATE LINKER:--wrap=fsync,--wrap=link,--wrap=renameat2)
endif()
