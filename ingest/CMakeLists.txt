beadwise_layer(ingest
  SOURCES sensor_line.cpp deck_lines.cpp gcode.cpp slicer_notes.cpp sensor_log.cpp extrusion_tests.cpp file_names.cpp setting_table.cpp axes.cpp calculix_dat.cpp calculix_deck.cpp calculix_frd.cpp calculix_results.cpp
          column_table.cpp coupon_table.cpp
          failure_points.cpp header_name.cpp mesh.cpp results.cpp sample_table.cpp setting.cpp stress_table.cpp
          tensile_export.cpp vtk_file.cpp vtk_results.cpp
  PUBLIC beadwise::materials
  PRIVATE Boost::headers FastFloat::fast_float VTK::IOCore VTK::IOXMLParser VTK::CommonCore VTK::CommonDataModel VTK::IOLegacy VTK::IOXML ${DEFLATE_LIBRARY})
