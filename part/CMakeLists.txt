beadwise_layer(part
  PUBLIC beadwise::envelope beadwise::lab
  PRIVATE Boost::headers)
