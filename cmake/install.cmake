# `cmake --install`, and CPack's two Debian packages: oclperf, and oclperf-dev for cases of one's own.

add_custom_command(
  OUTPUT oclperf.1
  COMMAND ${PROJECT_SOURCE_DIR}/packaging/man_page.sh $<TARGET_FILE:oclperf> >oclperf.1
  DEPENDS oclperf packaging/man_page.sh packaging/oclperf.1.in)
add_custom_target(man_page ALL DEPENDS oclperf.1)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
# An OpenCV outside the system's folders must still be found.
set_property(TARGET oclperf PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS oclperf)
install(TARGETS oclperf_tracer DESTINATION ${CMAKE_INSTALL_LIBDIR}/oclperf)
install(PROGRAMS scripts/samples.sh TYPE BIN RENAME oclperf-samples)
install(FILES ${PROJECT_BINARY_DIR}/oclperf.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME oclperf)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME dev)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/oclperf)
set(modules support stats results check case device sensors measure manifest run tune trace reports cli cases)
list(TRANSFORM modules PREPEND oclperf_)
set_property(TARGET oclperf_cli PROPERTY EXPORT_NAME main)
install(TARGETS ${modules} EXPORT oclperfTargets OBJECTS DESTINATION ${CMAKE_INSTALL_LIBDIR}/oclperf)
install(EXPORT oclperfTargets NAMESPACE oclperf:: DESTINATION ${package_folder})
install(TARGETS oclperf_kernels EXPORT oclperfKernelsTargets)
install(EXPORT oclperfKernelsTargets NAMESPACE oclperf:: DESTINATION ${package_folder})
file(GLOB_RECURSE headers CONFIGURE_DEPENDS kernels/*.hpp harness/*.hpp reports/*.hpp include/*.hpp)
add_custom_command(
  OUTPUT installed_headers/perftest.hpp
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DTARGET=${PROJECT_BINARY_DIR}/installed_headers
          -P ${PROJECT_SOURCE_DIR}/cmake/stage_headers.cmake
  DEPENDS ${headers} cmake/stage_headers.cmake cmake/released_headers.txt
  VERBATIM)
add_custom_target(installed_headers ALL DEPENDS installed_headers/perftest.hpp)
install(DIRECTORY ${PROJECT_BINARY_DIR}/installed_headers/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/oclperf)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(oclperfConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/oclperfConfig.cmake cmake/dependencies.cmake
              ${PROJECT_BINARY_DIR}/oclperfConfigVersion.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The oclperf project" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "benchmark of image operations on an OpenCL device")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME oclperf)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Times OpenCV's kernels, its own and yours against the CPU, and checks them.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "libopenblas0-pthread")
set(CPACK_DEBIAN_DEV_DESCRIPTION "The kernel library, and the headers and libraries for a program with cases of its own.")
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "libopencv-dev, ocl-icd-opencl-dev, opencl-clhpp-headers, \
libfmt-dev, nlohmann-json3-dev, libsimdjson-dev, libpugixml-dev, libmuparser-dev, libstb-dev, \
libxxhash-dev, libcsv-dev, libpcre2-dev, libdw-dev, libxlsxwriter-dev, pkgconf")
include(CPack)
