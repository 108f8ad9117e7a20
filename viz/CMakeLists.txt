beadwise_layer(viz
  SOURCES vtk_path.cpp envelope_plots.cpp part_scene.cpp plot.cpp scene.cpp study_plots.cpp svg.cpp vtk_field.cpp vtk_surface.cpp vtk_text.cpp
  PUBLIC beadwise::envelope
  PRIVATE Boost::headers VTK::CommonCore VTK::CommonDataModel VTK::IOXML)
