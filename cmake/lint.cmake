# The `lint` target: clang-format, shellcheck, mypy, and clang-tidy on every source that is built.
find_program(CLANG_FORMAT clang-format REQUIRED)
find_program(CLANG_TIDY clang-tidy REQUIRED)
find_program(MYPY mypy REQUIRED)
find_program(SHELLCHECK shellcheck REQUIRED)

foreach(folder include harness kernels cases reports scripts tests examples)
  foreach(extension cpp hpp cu cl clh js)
    list(APPEND patterns ${PROJECT_SOURCE_DIR}/${folder}/*.${extension})
  endforeach()
endforeach()
file(GLOB_RECURSE formatted CONFIGURE_DEPENDS ${patterns})
file(GLOB_RECURSE python CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/*.py)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/*.sh
     ${PROJECT_SOURCE_DIR}/packaging/*sh ${PROJECT_SOURCE_DIR}/tests/*.sh)
add_custom_target(lint
  COMMAND ${CLANG_FORMAT} --dry-run --Werror ${formatted}
  COMMAND ${SHELLCHECK} --external-sources ${scripts} .ci/run
  COMMAND ${MYPY} --strict --cache-dir ${PROJECT_BINARY_DIR}/mypy ${python}
  COMMAND scripts/tidy.py ${CLANG_TIDY} ${PROJECT_BINARY_DIR}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "clang-format, shellcheck, mypy and clang-tidy"
  VERBATIM)
get_property(targets GLOBAL PROPERTY oclperf_targets)
add_dependencies(lint ${targets})
