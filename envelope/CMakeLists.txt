beadwise_layer(envelope
  SOURCES basis_value.cpp bead_material.cpp breaking_load.cpp classic_criteria.cpp closure.cpp criteria.cpp criterion.cpp
          envelope_fit.cpp field_check.cpp fill_average.cpp fit_assessment.cpp inscribed.cpp laminate.cpp outcome.cpp
          path_force.cpp path_index.cpp path_mapping.cpp placement.cpp polygon.cpp predicted_card.cpp printed_part.cpp
          setting_search.cpp ssic.cpp strength_tensor.cpp surface.cpp toolpath.cpp solvers/abaqus.cpp
          solvers/ansys.cpp solvers/calculix.cpp solvers/export_job.cpp solvers/formats.cpp solvers/json.cpp
          solvers/ls_dyna.cpp solvers/nastran.cpp solvers/part_deck.cpp solvers/step_lines.cpp
  PUBLIC beadwise::learn
  PRIVATE Boost::headers Eigen3::Eigen OpenMP::OpenMP_CXX)
beadwise_embed(beadwise_envelope uvarm_template.inc solvers/uvarm.f.in)
