# Gives beadwise::beadwise, and each layer as beadwise::core and so on.
enable_language(C)
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/beadwise-targets.cmake)
