beadwise_layer(envelope
  SOURCES setting_search.cpp fill_average.cpp path_force.cpp solvers/part_deck.cpp printed_part.cpp bead_material.cpp placement.cpp path_mapping.cpp path_index.cpp polygon.cpp toolpath.cpp basis_value.cpp classic_criteria.cpp closure.cpp criteria.cpp criterion.cpp envelope_fit.cpp
          field_check.cpp fit_assessment.cpp inscribed.cpp laminate.cpp predicted_card.cpp ssic.cpp
          strength_tensor.cpp surface.cpp
          solvers/abaqus.cpp solvers/ansys.cpp solvers/calculix.cpp solvers/export_job.cpp solvers/formats.cpp
          solvers/json.cpp solvers/ls_dyna.cpp solvers/nastran.cpp
  PUBLIC beadwise::learn
  PRIVATE Boost::headers Eigen3::Eigen OpenMP::OpenMP_CXX)
beadwise_embed(beadwise_envelope uvarm_template.inc solvers/uvarm.f.in)
