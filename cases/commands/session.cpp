#include "cases/commands/session.hpp"

#include <algorithm>
#include <chrono>

#include "io/checksum.hpp"
#include "learn/model/model_file.hpp"

namespace beadwise {

void Session::note_input(const std::filesystem::path& path) {
  files.protect(path);
  if (in_deck && !input_hashes.contains(path.string())) input_hashes[path.string()] = sha256_of(path);
}

Progress Session::progress_if_slow() const {
  using Clock = std::chrono::steady_clock;
  if (!progress.report) return progress;
  const auto report = [report = progress.report, from = Clock::now() + std::chrono::seconds(2)](
                          std::string_view stage, std::size_t done, std::size_t total) {
    if (Clock::now() >= from) report(stage, done, total);
  };
  return {report, progress.is_cancelled};
}

OutputChanges Session::commit() {
  OutputChanges changes;
  hold_signals([&] { changes = files.commit(); });
  return changes;
}

Report Session::run(const Command& command, const Arguments& arguments) {
  for (const std::filesystem::path& path : arguments.input_files()) note_input(path);
  const bool one_result = std::ranges::any_of(command.parameters, &Parameter::holds_one_result);
  files.begin_result(one_result ? command.name : "");
  try {
    Report report = command.run(arguments, *this);
    files.begin_result("");
    return report;
  } catch (const InputError& error) {
    arguments.restate(error);
  }
}

const Model& Session::model_for(const Arguments& arguments, std::string_view parameter) {
  if (arguments.has(parameter)) {
    model = std::make_shared<Model>(read_model(arguments.path(parameter)));
    exhibits.coupons.reset();
    measured.reset();
  }
  if (!model) arguments.require(parameter, "a model file, unless a [fit] step makes one");
  return *model;
}

}  // namespace beadwise
