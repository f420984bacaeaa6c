target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
