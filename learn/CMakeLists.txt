beadwise_layer(learn
  PUBLIC beadwise::solver
  PRIVATE Boost::headers Ceres::ceres OpenMP::OpenMP_CXX)
beadwise_embed(beadwise_learn model_library.inc ../materials/library/models/abs-mg94.json)
