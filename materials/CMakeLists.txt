beadwise_layer(materials
  PUBLIC beadwise::io beadwise::mechanics)
beadwise_embed(beadwise_materials polymer_library.inc library/abs.toml library/pa12.toml library/pc.toml
               library/petg.toml library/pla.toml)
beadwise_embed(beadwise_materials spool_library.inc library/families.toml library/spools/spools.toml)
beadwise_embed(beadwise_materials card_library.inc library/cards/abs-mg94.toml)
