beadwise_layer(cases
  SOURCES deck_run.cpp run_report.cpp model_sections.cpp optimize_command.cpp sweep_command.cpp sweep_store.cpp sweep_cases.cpp setting_sweep.cpp monitor_command.cpp part_command.cpp calculix_run.cpp gcode_command.cpp path_report.cpp path_inputs.cpp card_inputs.cpp setting_grid.cpp suggest_command.cpp calibrate_command.cpp calibration_report.cpp audit_command.cpp join_command.cpp lab_join.cpp sensor_command.cpp  lab_inputs.cpp command.cpp commands.cpp deck.cpp session.cpp summaries.cpp table_rewrite.cpp
          check_report.cpp envelope_files.cpp envelope_report.cpp process_inputs.cpp stress_inputs.cpp
          explanation_files.cpp progress.cpp search_inputs.cpp study_scores.cpp study_statistics.cpp
          explain_command.cpp study_command.cpp tensile_command.cpp
          allowable_command.cpp check_command.cpp envelope_command.cpp export_command.cpp fit_command.cpp
          fit_envelope_command.cpp laminate_command.cpp orient_command.cpp predict_command.cpp run_command.cpp
  PUBLIC beadwise::viz)
