cmake_minimum_required(VERSION 3.22)
project(released LANGUAGES C CXX)
find_package(oclperf REQUIRED)

file(STRINGS headers.txt headers)
list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n")
file(WRITE ${PROJECT_BINARY_DIR}/every_header.hpp ${headers})

add_executable(released released.cpp)
target_include_directories(released PRIVATE ${PROJECT_BINARY_DIR})
foreach(name support stats results check case device measure manifest run tune reports main)
  target_link_libraries(released PRIVATE oclperf::${name})
endforeach()
