beadwise_layer(mechanics
  PUBLIC beadwise::core
  PRIVATE Boost::headers VTK::CommonCore VTK::CommonDataModel)
