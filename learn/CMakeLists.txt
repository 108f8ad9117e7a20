beadwise_layer(learn
  SOURCES monitor.cpp expectation.cpp suggestion.cpp setting_space.cpp audit.cpp calibrated_range.cpp coupon_groups.cpp model.cpp model_file.cpp model_fit.cpp residual_fit.cpp
          residual_process.cpp screening.cpp
          anova.cpp explanation.cpp factors.cpp response_regression.cpp shapley.cpp validation.cpp
          linear_fit.cpp matern.cpp minimize.cpp positive_definite.cpp
          regressors/gaussian_process.cpp regressors/kernel_expansion.cpp regressors/kernel_ridge.cpp
          regressors/neighbours.cpp regressors/network.cpp regressors/pipeline.cpp regressors/regressor.cpp
          regressors/response_surface.cpp regressors/rows.cpp regressors/svr.cpp regressors/trees.cpp
  PUBLIC beadwise::solver
  PRIVATE Boost::headers Ceres::ceres Eigen3::Eigen OpenMP::OpenMP_CXX)
beadwise_embed(beadwise_learn model_library.inc ../materials/library/models/abs-mg94.json)
