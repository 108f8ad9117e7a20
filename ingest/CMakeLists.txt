beadwise_layer(ingest
  SOURCES axes.cpp calculix_dat.cpp calculix_deck.cpp calculix_frd.cpp calculix_results.cpp column_table.cpp
          coupon_table.cpp deck_lines.cpp extrusion_tests.cpp failure_points.cpp file_names.cpp gcode.cpp
          header_name.cpp mesh.cpp results.cpp sample_table.cpp sensor_line.cpp sensor_log.cpp setting.cpp
          setting_table.cpp slicer_notes.cpp stress_table.cpp tensile_export.cpp vtk_file.cpp vtk_results.cpp
  PUBLIC beadwise::materials
  PRIVATE Boost::headers FastFloat::fast_float VTK::IOCore VTK::IOXMLParser VTK::CommonCore VTK::CommonDataModel VTK::IOLegacy VTK::IOXML ${DEFLATE_LIBRARY})
