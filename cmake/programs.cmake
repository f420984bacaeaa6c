# Settings for seedbed's own programs. None of them reaches a consumer's targets.

function(seedbed_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 $<$<BOOL:${SEEDBED_WERROR}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
                                             $<$<BOOL:${SEEDBED_WERROR}>:-Werror>)
  endif()
endfunction()

# A program's sources are compiled as one unit, so that each kernel is built and linted once.
function(seedbed_program target)
  find_package(Threads REQUIRED)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE seedbed::seedbed Threads::Threads ${CMAKE_DL_LIBS})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                        CXX_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  seedbed_warnings(${target})
endfunction()

# Makes one program, `prefix`_MODULE, from each folder here that is named after a module, and links
# it with `support`. A folder's extra.cmake may add to `${target}`. Returns the list of modules.
function(seedbed_module_programs prefix support out_modules)
  file(GLOB doors CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/seedbed/*.hpp)
  set(modules)
  foreach(door IN LISTS doors)
    cmake_path(GET door STEM module)
    file(GLOB sources CONFIGURE_DEPENDS ${module}/*.cpp)
    if(sources)
      set(target ${prefix}_${module})
      seedbed_program(${target} ${sources})
      target_link_libraries(${target} PRIVATE ${support})
      include(${CMAKE_CURRENT_SOURCE_DIR}/${module}/extra.cmake OPTIONAL)
      list(APPEND modules ${module})
    endif()
  endforeach()
  # .ci/tidy writes one source of all these programs. It needs the flags of each.
  if(SEEDBED_LINT)
    set(merged ${PROJECT_BINARY_DIR}/merged_${prefix}.cpp)
    file(TOUCH ${merged})
    add_library(merged_${prefix} OBJECT EXCLUDE_FROM_ALL ${merged})
    set_target_properties(merged_${prefix} PROPERTIES CXX_EXTENSIONS OFF)
    foreach(module IN LISTS modules)
      get_target_property(libraries ${prefix}_${module} LINK_LIBRARIES)
      target_link_libraries(merged_${prefix} PRIVATE ${libraries})
      foreach(property COMPILE_DEFINITIONS INCLUDE_DIRECTORIES)
        set_property(TARGET merged_${prefix} APPEND PROPERTY ${property}
                     $<TARGET_PROPERTY:${prefix}_${module},${property}>)
      endforeach()
    endforeach()
    seedbed_warnings(merged_${prefix})
  endif()
  set(${out_modules} ${modules} PARENT_SCOPE)
endfunction()
