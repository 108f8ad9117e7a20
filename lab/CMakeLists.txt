beadwise_layer(lab
  PUBLIC beadwise::materials
  PRIVATE Boost::headers)
