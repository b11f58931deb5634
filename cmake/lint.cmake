# The `lint` target: clang-format, shellcheck, mypy, and clang-tidy on each source of a strict target.
#
# clang-tidy's stamp depends on the source's object file, so a file is checked again exactly when
# it, or a header that it includes, has changed.
find_program(CLANG_FORMAT clang-format REQUIRED)
find_program(CLANG_TIDY clang-tidy REQUIRED)
find_program(MYPY mypy REQUIRED)
find_program(SHELLCHECK shellcheck REQUIRED)

get_property(targets GLOBAL PROPERTY oclperf_targets)
foreach(target ${targets})
  get_target_property(sources ${target} SOURCES)
  get_target_property(source_dir ${target} SOURCE_DIR)
  get_target_property(binary_dir ${target} BINARY_DIR)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source ${sources})
    get_filename_component(source ${source} ABSOLUTE BASE_DIR ${source_dir})
    file(RELATIVE_PATH name ${source_dir} ${source})
    set(object ${binary_dir}/CMakeFiles/${target}.dir/${name}.o)
    add_custom_command(
      OUTPUT ${object}.tidy
      COMMAND ${CLANG_TIDY} --quiet -p ${PROJECT_BINARY_DIR} ${source}
              --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics
      COMMAND ${CMAKE_COMMAND} -E touch ${object}.tidy
      DEPENDS ${object} ${PROJECT_SOURCE_DIR}/.clang-tidy
      COMMENT "clang-tidy ${name}"
      VERBATIM)
    list(APPEND stamps ${object}.tidy)
  endforeach()
endforeach()

foreach(folder harness kernels cases reports scripts tests examples)
  foreach(extension cpp hpp cl clh js)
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
  DEPENDS ${stamps}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "clang-format, shellcheck and mypy"
  VERBATIM)
add_dependencies(lint ${targets})
