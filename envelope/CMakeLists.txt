beadwise_layer(envelope
  SOURCES calculix_card.cpp closure.cpp criterion.cpp predicted_card.cpp solver_card.cpp ssic.cpp
          strength_tensor.cpp surface.cpp
  PUBLIC beadwise::learn
  PRIVATE Eigen3::Eigen OpenMP::OpenMP_CXX)
