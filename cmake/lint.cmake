# The `lint` target: clang-format, shellcheck, mypy, and clang-tidy on every source that is built.
find_program(CLANG_FORMAT clang-format-14)
find_program(CLANG_TIDY clang-tidy-14)
find_program(MYPY mypy REQUIRED)
find_program(SHELLCHECK shellcheck REQUIRED)

foreach(folder include harness tracer kernels cases reports scripts tests examples)
  foreach(extension cpp hpp cu cl clh js)
    list(APPEND patterns ${PROJECT_SOURCE_DIR}/${folder}/*.${extension})
  endforeach()
endforeach()
file(GLOB_RECURSE formatted CONFIGURE_DEPENDS ${patterns})
file(GLOB_RECURSE python CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/*.py)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/*.sh
     ${PROJECT_SOURCE_DIR}/packaging/*sh ${PROJECT_SOURCE_DIR}/tests/*.sh)
set(format_check ${CLANG_FORMAT} --dry-run --Werror ${formatted})
if(NOT CLANG_FORMAT)
  set(format_check echo "clang-format is skipped: it needs version 14")
endif()
set(tidy_check scripts/tidy.py ${CLANG_TIDY} ${PROJECT_BINARY_DIR})
if(NOT CLANG_TIDY OR CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  set(tidy_check echo "clang-tidy is skipped: it needs version 14, and the headers of GCC 12")
endif()
add_custom_target(lint
  COMMAND ${format_check}
  COMMAND ${SHELLCHECK} --external-sources ${scripts} .ci/run
  COMMAND ${MYPY} --strict --cache-dir ${PROJECT_BINARY_DIR}/mypy ${python}
  COMMAND ${tidy_check}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "clang-format, shellcheck, mypy and clang-tidy"
  VERBATIM)
get_property(targets GLOBAL PROPERTY oclperf_targets)
add_dependencies(lint ${targets})
