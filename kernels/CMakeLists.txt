# The library that programs ship. It links OpenCV and OpenCL alone; the JSON parser is only headers.
oclperf_module(kernels kernels PUBLIC opencv_core opencv_imgproc
               PRIVATE OpenCL::OpenCL $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
add_library(oclperf::kernels ALIAS oclperf_kernels)
target_compile_definitions(oclperf_kernels PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_include_directories(oclperf_kernels PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(oclperf_kernels PROPERTIES POSITION_INDEPENDENT_CODE ON
                                                 INTERFACE_COMPILE_FEATURES cxx_std_11)

# Each NAME.cl becomes the header "embedded/NAME.hpp", which defines NAME_source.
file(GLOB_RECURSE programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cl)
file(GLOB_RECURSE shared_headers CONFIGURE_DEPENDS *.clh)
foreach(program ${programs})
  get_filename_component(name ${program} NAME_WE)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.hpp)
  add_custom_command(
    OUTPUT ${header}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DPROGRAM=${program} -DHEADER=${header}
            -P ${PROJECT_SOURCE_DIR}/cmake/embed_kernel.cmake
    DEPENDS ${program} ${shared_headers} ${PROJECT_SOURCE_DIR}/cmake/embed_kernel.cmake
    VERBATIM)
  target_sources(oclperf_kernels PRIVATE ${header})
endforeach()
target_include_directories(oclperf_kernels SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(oclperf_kernels PRIVATE -Wno-overlength-strings)
