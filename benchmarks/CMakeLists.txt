seedbed_need_benchmark()

add_library(bench_support STATIC support/main.cpp)
target_include_directories(bench_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}
                                                ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_support PUBLIC seedbed::seedbed benchmark::benchmark)
seedbed_warnings(bench_support)

seedbed_module_programs(bench bench_support modules)
