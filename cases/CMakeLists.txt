beadwise_layer(cases
  SOURCES allowable_command.cpp audit_command.cpp buckling_run.cpp calculix_run.cpp calibrate_command.cpp calibration_report.cpp
          card_inputs.cpp check_command.cpp check_report.cpp command.cpp commands.cpp deck.cpp deck_run.cpp
          envelope_command.cpp envelope_files.cpp envelope_report.cpp explain_command.cpp explanation_files.cpp
          export_command.cpp fit_command.cpp fit_envelope_command.cpp gcode_command.cpp join_command.cpp
          lab_inputs.cpp lab_join.cpp laminate_command.cpp model_sections.cpp monitor_command.cpp optimize_command.cpp
          orient_command.cpp part_command.cpp part_report.cpp path_inputs.cpp path_report.cpp predict_command.cpp process_inputs.cpp
          progress.cpp run_command.cpp run_report.cpp search_inputs.cpp sensor_command.cpp session.cpp
          setting_grid.cpp setting_sweep.cpp stress_inputs.cpp study_command.cpp study_scores.cpp study_statistics.cpp
          suggest_command.cpp summaries.cpp sweep_cases.cpp sweep_command.cpp sweep_store.cpp table_rewrite.cpp
          tensile_command.cpp
  PUBLIC beadwise::viz)
