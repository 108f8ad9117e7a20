beadwise_layer(solver
  PUBLIC beadwise::materials
  PRIVATE Boost::headers Ceres::ceres)
