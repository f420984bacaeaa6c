# A project outside the checkout, which knows seedbed only as an installed package.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

find_package(seedbed 0.1 REQUIRED)
add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE seedbed::seedbed seedbed::io)
