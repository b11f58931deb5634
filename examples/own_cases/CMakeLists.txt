cmake_minimum_required(VERSION 3.22)
project(own_cases LANGUAGES C CXX)

if(OCLPERF_GIT)
  include(FetchContent)
  FetchContent_Declare(oclperf GIT_REPOSITORY ${OCLPERF_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(oclperf)
else()
  find_package(oclperf REQUIRED)
endif()

add_executable(own_cases median.cpp)
target_link_libraries(own_cases PRIVATE oclperf::main)
