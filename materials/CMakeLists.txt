beadwise_layer(materials
  SOURCES assumptions.cpp card.cpp card_file.cpp elasticity.cpp polymer.cpp viscosity.cpp
  PUBLIC beadwise::core)
beadwise_embed(beadwise_materials polymer_library.inc library/abs.toml library/pa12.toml library/pc.toml
               library/petg.toml library/pla.toml)
beadwise_embed(beadwise_materials card_library.inc library/cards/abs-mg94.toml)
