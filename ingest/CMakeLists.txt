beadwise_layer(ingest
  SOURCES applied_load.cpp axes.cpp calculix_dat.cpp calculix_deck.cpp calculix_frd.cpp calculix_results.cpp
          cell_shape.cpp column_table.cpp corner_stresses.cpp coupon_table.cpp deck_assembly.cpp deck_checks.cpp
          deck_constraints.cpp deck_flattening.cpp deck_keywords.cpp deck_lines.cpp deck_loads.cpp deck_sets.cpp
          deck_steps.cpp extrusion_tests.cpp failure_points.cpp file_names.cpp free_motion.cpp gcode.cpp
          header_name.cpp load_case.cpp load_step.cpp loaded_surface.cpp locking.cpp mesh.cpp mesh_topology.cpp results.cpp
          sample_table.cpp sensor_line.cpp sensor_log.cpp setting.cpp setting_table.cpp slicer_notes.cpp
          stress_recovery.cpp stress_table.cpp surface_stresses.cpp
          tensile_export.cpp vtk_file.cpp vtk_results.cpp
  PUBLIC beadwise::materials
  PRIVATE Boost::headers Eigen3::Eigen FastFloat::fast_float VTK::IOCore VTK::IOXMLParser VTK::CommonCore VTK::CommonDataModel VTK::IOLegacy VTK::IOXML ${DEFLATE_LIBRARY})
