beadwise_layer(learn
  SOURCES calibrated_range.cpp coupon_groups.cpp minimize.cpp model.cpp model_file.cpp model_fit.cpp
          residual_fit.cpp residual_process.cpp screening.cpp
  PUBLIC beadwise::solver
  PRIVATE Ceres::ceres Eigen3::Eigen OpenMP::OpenMP_CXX)
