# oclperf_module(NAME FOLDER [OBJECT] [USES module..] [PUBLIC library..] [PRIVATE library..])
#
# Makes the library oclperf_NAME from the sources in FOLDER. A module can include the headers of
# the modules it USES, and of those they use, and no others: each exports a folder that holds
# nothing but a link to its own. So data that flows the wrong way does not compile.
function(oclperf_module name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "OBJECT" "" "USES;PUBLIC;PRIVATE")
  set(target oclperf_${name})
  set(source_dir ${PROJECT_SOURCE_DIR}/${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${source_dir}/*.cpp)
  if(arg_OBJECT)
    add_library(${target} OBJECT ${sources})
  else()
    add_library(${target} STATIC ${sources})
  endif()

  set(include_dir ${PROJECT_BINARY_DIR}/include/${name})
  get_filename_component(parent ${include_dir}/${folder} DIRECTORY)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${source_dir} ${include_dir}/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${include_dir}>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/oclperf>)
  set_property(TARGET ${target} PROPERTY EXPORT_NAME ${name})

  list(TRANSFORM arg_USES PREPEND oclperf_)
  target_link_libraries(${target} PUBLIC ${arg_USES} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  oclperf_strict(${target})
endfunction()

# Gives a target the project's language level and warnings, and puts it on the list to lint.
function(oclperf_strict target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # GCC 12 warns of overlapping copies in every "text" + std::string (its bug 105329).
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                                           $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
                                           $<$<BOOL:${OCLPERF_WERROR}>:-Werror>)
  # Within a project that chose no build type, checks of large images would crawl.
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O2>)
  # Most of a source's time goes into its headers. So names in unnamed namespaces must differ within
  # a target.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${OCLPERF_UNITY} UNITY_BUILD_BATCH_SIZE 24)
  set_property(GLOBAL APPEND PROPERTY oclperf_targets ${target})
endfunction()
