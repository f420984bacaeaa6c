include(${CMAKE_CURRENT_LIST_DIR}/../surface/extra.cmake)
target_link_libraries(${target} PRIVATE seedbed::io)
