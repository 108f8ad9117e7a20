beadwise_layer(core
  PUBLIC Eigen3::Eigen
  PRIVATE Boost::headers FastFloat::fast_float ICU::i18n ICU::uc OpenMP::OpenMP_CXX ${UDUNITS_LIBRARY})
# Eigen's types cross the library's interface, so a program that is compiled for AVX must align them as it does.
target_compile_definitions(beadwise_core PUBLIC EIGEN_MAX_ALIGN_BYTES=16 EIGEN_MAX_STATIC_ALIGN_BYTES=16)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS BEADWISE_VERSION="${PROJECT_VERSION}")
