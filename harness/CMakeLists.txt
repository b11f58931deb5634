oclperf_module(support harness/support PUBLIC fmt::fmt
               PRIVATE PkgConfig::xxhash PkgConfig::pcre2 ${CSV_LIBRARY} simdjson::simdjson)
target_compile_definitions(oclperf_support PRIVATE PCRE2_CODE_UNIT_WIDTH=8)
oclperf_module(stats harness/stats PRIVATE $<BUILD_INTERFACE:Boost::headers>)
oclperf_module(results harness/results USES support stats
               PUBLIC nlohmann_json::nlohmann_json PRIVATE simdjson::simdjson)
oclperf_module(check harness/check USES results PUBLIC opencv_core)
oclperf_module(case harness/case USES check PUBLIC opencv_imgproc PRIVATE PkgConfig::stb)
oclperf_module(device harness/device USES results kernels
               PUBLIC opencv_core OpenCL::OpenCL OpenCL::HeadersCpp ${CMAKE_DL_LIBS})
oclperf_module(sensors harness/sensors USES results PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
oclperf_module(measure harness/measure USES case device sensors)
oclperf_module(manifest harness/manifest USES case device PRIVATE muparser::muparser)
oclperf_module(run harness/run USES measure manifest PRIVATE Threads::Threads)
oclperf_module(tune harness/tune USES run)
oclperf_module(trace harness/trace USES results PRIVATE PkgConfig::dw)
oclperf_module(cli harness/cli USES tune trace reports PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)

# <oclperf/perftest.hpp>
target_include_directories(oclperf_case PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# A program with a main of its own links the library too, and must not be given this one.
set_property(SOURCE cli/main.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

# Without CL_HPP_CL_1_2_DEFAULT_BUILD the bindings ask for OpenCL C 2.0, which PoCL 5 and 7 refuse.
target_compile_definitions(oclperf_device PUBLIC
  CL_TARGET_OPENCL_VERSION=120 CL_HPP_TARGET_OPENCL_VERSION=120 CL_HPP_MINIMUM_OPENCL_VERSION=120
  CL_HPP_CL_1_2_DEFAULT_BUILD CL_HPP_ENABLE_EXCEPTIONS)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS device/watch.hpp)
file(READ device/watch.hpp hooks)
string(REGEX MATCHALL "X\\(cl[A-Za-z]+\\)" traced_calls "${hooks}")
list(TRANSFORM traced_calls REPLACE "X\\((.*)\\)" "LINKER:--wrap=\\1")
target_link_options(oclperf_device INTERFACE ${traced_calls})

set_property(SOURCE run/survey.cpp PROPERTY COMPILE_DEFINITIONS
  OCLPERF_VERSION="${PROJECT_VERSION}" OCLPERF_BUILD_TYPE="${CMAKE_BUILD_TYPE}"
  OCLPERF_COMPILER="${CMAKE_CXX_COMPILER_ID}-${CMAKE_CXX_COMPILER_VERSION}")

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_property(SOURCE trace/traced_process.cpp PROPERTY COMPILE_DEFINITIONS OCLPERF_BIN_TO_LIB="${bin_to_lib}")
