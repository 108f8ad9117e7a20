beadwise_layer(core
  SOURCES checksum.cpp csv_text.cpp error.cpp folder_lock.cpp input_record.cpp interruption.cpp json_text.cpp
          line_reader.cpp live_lines.cpp node.cpp number.cpp number_lines.cpp output_files.cpp output_record.cpp
          parallel.cpp process.cpp records.cpp signal.cpp statistics.cpp table_reader.cpp text.cpp text_reader.cpp
          toml_text.cpp units.cpp vector_math.cpp version.cpp workbook.cpp write_file.cpp
  PRIVATE Boost::headers FastFloat::fast_float ICU::i18n ICU::uc nlohmann_json::nlohmann_json
          OpenMP::OpenMP_CXX PkgConfig::ZIP pugixml::pugixml tomlplusplus::tomlplusplus ${CSV_LIBRARY} ${DEFLATE_LIBRARY}
          ${MD_LIBRARY} ${UDUNITS_LIBRARY})
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS BEADWISE_VERSION="${PROJECT_VERSION}")
