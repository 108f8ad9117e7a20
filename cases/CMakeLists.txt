beadwise_layer(cases
  SOURCES check_command.cpp command.cpp commands.cpp deck.cpp envelope_command.cpp envelope_files.cpp
          export_command.cpp fit_command.cpp predict_command.cpp process_inputs.cpp run_command.cpp session.cpp summaries.cpp table_rewrite.cpp
  PUBLIC beadwise::viz)
