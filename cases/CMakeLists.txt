beadwise_layer(cases
  PUBLIC beadwise::ingest beadwise::viz)
