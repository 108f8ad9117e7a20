beadwise_layer(learn
  SOURCES anova.cpp audit.cpp calibrated_range.cpp coupon_groups.cpp expectation.cpp explanation.cpp factors.cpp
          linear_fit.cpp matern.cpp minimize.cpp model.cpp model_file.cpp model_fit.cpp monitor.cpp
          positive_definite.cpp residual_fit.cpp residual_process.cpp response_regression.cpp screening.cpp
          setting_space.cpp shapley.cpp suggestion.cpp validation.cpp regressors/gaussian_process.cpp
          regressors/kernel_expansion.cpp regressors/kernel_ridge.cpp regressors/neighbours.cpp regressors/network.cpp
          regressors/pipeline.cpp regressors/regressor.cpp regressors/response_surface.cpp regressors/rows.cpp
          regressors/svr.cpp regressors/trees.cpp
  PUBLIC beadwise::solver
  PRIVATE Boost::headers Ceres::ceres Eigen3::Eigen OpenMP::OpenMP_CXX)
beadwise_embed(beadwise_learn model_library.inc ../materials/library/models/abs-mg94.json)
