beadwise_layer(solver
  SOURCES bead_heat.cpp calibration.cpp delivery.cpp extrusion_fit.cpp feed_limit.cpp filament_heat.cpp
          force_stage.cpp least_squares.cpp log_reduction.cpp modulus_stage.cpp printer.cpp process_model.cpp
          speed_ratio_stage.cpp strength_stage.cpp tensile_analysis.cpp
  PUBLIC beadwise::ingest
  PRIVATE Boost::headers Ceres::ceres Eigen3::Eigen)
