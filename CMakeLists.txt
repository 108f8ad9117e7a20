cmake_minimum_required(VERSION 3.25)
# VTK's package needs the C language.
project(beadwise VERSION 0.2.0 DESCRIPTION "Tells how strong a 3D-printed part will be" LANGUAGES C CXX)

option(BEADWISE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(BEADWISE_INSTALL "Add the rules to install and package" ${PROJECT_IS_TOP_LEVEL})
option(BEADWISE_MPI "Build beadwise-mpi if MPI is found" ${PROJECT_IS_TOP_LEVEL})
option(BEADWISE_FUZZ "Build the fuzzer, which needs Clang" OFF)
option(BEADWISE_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

# Each layer includes only those before it, which tests/unit/test_layers.py enforces.
set(BEADWISE_LAYERS core io mechanics materials ingest lab solver learn envelope part viz cases)
foreach(layer IN LISTS BEADWISE_LAYERS)
  add_subdirectory(${layer})
endforeach()
add_library(beadwise_all INTERFACE)
add_library(beadwise::beadwise ALIAS beadwise_all)
set_target_properties(beadwise_all PROPERTIES EXPORT_NAME beadwise)
target_link_libraries(beadwise_all INTERFACE beadwise::cases)
add_subdirectory(app)

if(BEADWISE_INSTALL)
  include(cmake/Install.cmake)
endif()
if(BEADWISE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
