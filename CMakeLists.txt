cmake_minimum_required(VERSION 3.25)
# VTK's package needs the C language.
project(beadwise VERSION 0.1.0 LANGUAGES C CXX)

option(BEADWISE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(BEADWISE_MPI "Build beadwise-mpi if MPI is found" ON)
option(BEADWISE_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

# Each layer includes only those before it.
foreach(layer IN ITEMS core materials ingest solver learn envelope viz cases app)
  add_subdirectory(${layer})
endforeach()

if(BEADWISE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
