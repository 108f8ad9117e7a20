beadwise_layer(envelope
  PUBLIC beadwise::learn
  PRIVATE Boost::headers OpenMP::OpenMP_CXX)
beadwise_embed(beadwise_envelope uvarm_template.inc export/uvarm.f.in)
