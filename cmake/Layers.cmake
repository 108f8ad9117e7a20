# Compiler settings of every target.
function(beadwise_compile_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                           -fopenmp-simd -fno-math-errno -fno-trapping-math $<$<BOOL:${BEADWISE_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 warns falsely about std::string (its bug 105329).
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  # Eigen's own threads would make sums depend on the thread count.
  target_compile_definitions(${target} PRIVATE EIGEN_DONT_PARALLELIZE)
endfunction()

# beadwise_layer(NAME PUBLIC ... PRIVATE ...) makes the library beadwise::NAME of all sources in this folder.
function(beadwise_layer name)
  cmake_parse_arguments(arg "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(FILTER sources EXCLUDE REGEX "^examples/")
  add_library(beadwise_${name} STATIC ${sources})
  add_library(beadwise::${name} ALIAS beadwise_${name})
  target_include_directories(beadwise_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                                     $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/beadwise>)
  set_target_properties(beadwise_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  # Without this, position-independent code may not inline a function of its own file.
  target_compile_options(beadwise_${name} PRIVATE -fno-semantic-interposition)
  target_link_libraries(beadwise_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE} fmt::fmt)
  beadwise_compile_settings(beadwise_${name})
endfunction()

# Compiles text files into TARGET: OUTPUT lists them as {"name", "text"} initialisers.
function(beadwise_embed target output)
  set(entries "")
  foreach(file IN LISTS ARGN)
    cmake_path(GET file STEM name)
    file(READ ${file} text)
    string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "@entries@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
