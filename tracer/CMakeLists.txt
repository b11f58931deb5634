# The library that `oclperf trace` puts into a program. It brings its own C++ library, since the
# program's may be older, and exports nothing but OpenCL's functions.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(oclperf_tracer MODULE ${sources} ${PROJECT_SOURCE_DIR}/harness/device/hooks.cpp)
target_include_directories(oclperf_tracer PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(oclperf_tracer PRIVATE OCLPERF_TRACER CL_TARGET_OPENCL_VERSION=300
                           CL_USE_DEPRECATED_OPENCL_1_1_APIS CL_USE_DEPRECATED_OPENCL_1_2_APIS)
# It runs in programs that have no sanitizer.
target_compile_options(oclperf_tracer PRIVATE -O2 -fno-sanitize=all)
target_link_options(oclperf_tracer PRIVATE -fno-sanitize=all -static-libstdc++
                    LINKER:-Bsymbolic,--no-as-needed,-z,nodelete
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_libraries(oclperf_tracer PRIVATE OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})
set_property(TARGET oclperf_tracer PROPERTY LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
oclperf_strict(oclperf_tracer)
