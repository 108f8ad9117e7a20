beadwise_layer(materials
  SOURCES assumptions.cpp card.cpp card_file.cpp elasticity.cpp polymer.cpp viscosity.cpp
  PUBLIC beadwise::core)
beadwise_embed(beadwise_materials polymer_library.inc library/abs.toml)
