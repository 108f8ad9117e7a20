beadwise_layer(io
  PUBLIC beadwise::core
  PRIVATE Boost::headers FastFloat::fast_float ICU::uc nlohmann_json::nlohmann_json PkgConfig::ZIP
          pugixml::pugixml tomlplusplus::tomlplusplus ${CSV_LIBRARY} ${DEFLATE_LIBRARY} ${MAGIC_LIBRARY} ${MD_LIBRARY})
