# A project that links beadwise: an installed one, or with -DBEADWISE_GIT=URL one that it fetches.
cmake_minimum_required(VERSION 3.25)
project(example LANGUAGES CXX)

if(BEADWISE_GIT)
  include(FetchContent)
  FetchContent_Declare(beadwise GIT_REPOSITORY ${BEADWISE_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(beadwise)
else()
  find_package(beadwise 0.1 REQUIRED)
endif()

add_executable(example example.cpp)
target_link_libraries(example PRIVATE beadwise::beadwise)

add_executable(breaking_load breaking_load.cpp)
target_link_libraries(breaking_load PRIVATE beadwise::beadwise)
