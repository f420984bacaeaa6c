seedbed_need_catch2()

add_library(test_support STATIC support/main.cpp support/allocations.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC seedbed::seedbed Catch2::Catch2)
target_compile_options(test_support PUBLIC -UNDEBUG PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
seedbed_warnings(test_support)

seedbed_module_programs(test test_support modules)
foreach(module IN LISTS modules)
  add_test(NAME ${module} COMMAND test_${module})
endforeach()

file(GLOB golden_sources CONFIGURE_DEPENDS golden/*.cpp)
seedbed_program(golden ${golden_sources})
add_test(NAME golden COMMAND golden)
