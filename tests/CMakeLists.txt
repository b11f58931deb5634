find_package(GTest REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
include(GoogleTest)
find_file(OCLGRIND_DRIVER liboclgrind-rt-icd.so PATHS /usr/lib/oclgrind)

# A driver that wraps PoCL and misbehaves on request.
add_library(faulty_driver MODULE driver/faulty_driver.cpp driver/fake_nvml.cpp)
target_compile_definitions(faulty_driver PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(faulty_driver PRIVATE OpenCL::Headers ${CMAKE_DL_LIBS})
target_include_directories(faulty_driver PRIVATE driver)
oclperf_strict(faulty_driver)

# The real program, with cases that misbehave in place of the real ones.
add_executable(oclperf_faulty cases/faulty_cases.cpp cases/chain_cases.cpp)
target_link_libraries(oclperf_faulty PRIVATE oclperf_cli)
oclperf_strict(oclperf_faulty)

add_executable(oclperf_overhead benchmarks/overhead.cpp)
target_link_libraries(oclperf_overhead PRIVATE oclperf_measure)
oclperf_strict(oclperf_overhead)

add_executable(oclperf_cuts benchmarks/cuts.cpp)
target_link_libraries(oclperf_cuts PRIVATE oclperf_cases oclperf_run)
oclperf_strict(oclperf_cuts)

add_executable(oclperf_grow benchmarks/grow.cpp)
target_link_libraries(oclperf_grow PRIVATE oclperf_reports)
oclperf_strict(oclperf_grow)

# A program that links the kernel library, and nothing of the harness.
oclperf_module(library_trials tests/library OBJECT USES kernels
               PRIVATE Threads::Threads OpenCL::OpenCL)
target_compile_definitions(oclperf_library_trials PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_compile_options(oclperf_library_trials PRIVATE -O0)
add_executable(oclperf_library)
target_link_libraries(oclperf_library PRIVATE oclperf_library_trials)

# Programs for `oclperf trace`.
add_executable(oclperf_planted ${PROJECT_SOURCE_DIR}/examples/trace/planted.cpp)
target_link_libraries(oclperf_planted PRIVATE opencv_imgproc)
add_executable(oclperf_plain traced/plain_opencl.cpp)
target_link_libraries(oclperf_plain PRIVATE OpenCL::OpenCL OpenCL::HeadersCpp Threads::Threads)
target_compile_definitions(oclperf_plain PRIVATE $<TARGET_PROPERTY:oclperf_device,COMPILE_DEFINITIONS>)
add_executable(oclperf_frames traced/frame_loop.cpp)
target_link_libraries(oclperf_frames PRIVATE opencv_imgproc)
foreach(program oclperf_planted oclperf_plain oclperf_frames)
  target_compile_options(${program} PRIVATE -g -O2)
  oclperf_strict(${program})
endforeach()

oclperf_module(test_support tests/support USES run reports PUBLIC GTest::gmock)
target_compile_definitions(oclperf_test_support PUBLIC
  OCLPERF_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  OCLPERF_PROGRAM="$<TARGET_FILE:oclperf>"
  OCLPERF_FAULTY_PROGRAM="$<TARGET_FILE:oclperf_faulty>"
  OCLPERF_LIBRARY_PROGRAM="$<TARGET_FILE:oclperf_library>"
  OCLPERF_FAULTY_DRIVER="$<TARGET_FILE:faulty_driver>"
  OCLPERF_OCLGRIND_DRIVER="${OCLGRIND_DRIVER}")

# unit/ needs no device, device/ opens PoCL in the test's process, program/ drives the binaries.
file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp device/*.cpp program/*.cpp)
add_executable(oclperf_tests ${sources})
target_link_libraries(oclperf_tests PRIVATE oclperf_test_support oclperf_cases oclperf_tune oclperf_trace
                                            oclperf_reports GTest::gmock_main ${RAPIDCHECK_LIBRARY}
                                            pugixml::pugixml)
target_compile_options(oclperf_tests PRIVATE -O0)
add_dependencies(oclperf_tests oclperf oclperf_faulty oclperf_library oclperf_planted oclperf_plain
                 faulty_driver man_page installed_headers)
oclperf_strict(oclperf_tests)
# OpenCV reads its variable when it is loaded. With its cache on, HOG hangs PoCL 3.1.
gtest_discover_tests(oclperf_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                     PROPERTIES TIMEOUT 1200 ENVIRONMENT OPENCV_OPENCL_CACHE_ENABLE=0
                                ENVIRONMENT_MODIFICATION RC_PARAMS=set:seed=1)
