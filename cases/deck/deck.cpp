#include "cases/deck/deck.hpp"

#include <algorithm>

#include "io/toml_text.hpp"

namespace beadwise {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kFormatVersion = 1;

Node rebased(const Node& path, const fs::path& folder) {
  return Node(trim(path.text()).empty() ? "" : (folder / path.text()).string()).placed(path.where());
}

void resolve_inputs(const Command& command, const fs::path& folder, Node& step) {
  for (const Parameter& parameter : command.parameters) {
    Node* value = step.find(parameter.name);
    if (value == nullptr ||
        (parameter.kind != Parameter::Kind::input && parameter.kind != Parameter::Kind::inputs))
      continue;
    const auto resolved = [&](const Node& path) {
      const bool is_name = std::ranges::count(parameter.choices, fold(path.text())) > 0 ||
                           (parameter.is_built_in(path.text()) && !fs::is_regular_file(folder / path.text()));
      return is_name ? path : rebased(path, folder);
    };
    if (value->kind() == Node::Kind::list) {
      Node paths = Node::list();
      for (const Node& item : value->items()) paths.push(resolved(item));
      value->replace(std::move(paths).placed(value->where()));
    } else {
      value->replace(resolved(*value));
    }
  }
}

void resolve_outputs(const Command& command, const fs::path& folder, Node& step) {
  if (step.find("output") == nullptr) step.set("output", command.deck_output);
  for (const Parameter& parameter : command.parameters) {
    Node* value = parameter.kind == Parameter::Kind::output ? step.find(parameter.name) : nullptr;
    if (value == nullptr) continue;
    const fs::path relative = fs::path(value->text()).lexically_normal();
    if (relative.empty() || relative.is_absolute() || *relative.begin() == "..") {
      value->refuse("is not inside the output folder", "Give a plain name");
    }
    value->replace(Node((relative == "." ? folder : folder / relative).string()).placed(value->where()));
  }
}

void apply_override(const Node& value, Node& document) {
  const std::vector<std::string> keys = split(value.key(), '.');
  if (keys.empty() || keys.size() > 3)
    value.refuse("is not a key of a deck", "Write it like fit.coupons=FILE");
  Node* table = &document;
  for (const std::string& key : std::span(keys).first(keys.size() - 1)) {
    Node* inner = table->find(key);
    table = inner != nullptr ? inner : &table->set(key, Node::table().placed(value.where()));
  }
  table->set(keys.back(), value);
}

}  // namespace

Deck read_deck(const fs::path& path, const fs::path& output_folder, const Node& overrides) {
  Node document = read_toml(path);
  document.require_version(kFormatVersion);
  std::vector<std::string> keys{"version", "name"};
  for (const Command& command : commands()) {
    if (command.deck_output.empty()) continue;
    keys.push_back(command.step_name());
    if (Node* step = document.find(command.step_name())) resolve_inputs(command, path.parent_path(), *step);
  }
  for (const Node& value : overrides.entries()) apply_override(value, document);
  document.allow_only(keys);

  Deck deck{path};
  if (const Node* name = document.find("name")) deck.name = deck.resolved.set("name", *name).text();
  for (const Command& command : commands()) {
    Node* step = document.find(command.step_name());
    if (step == nullptr) continue;
    resolve_outputs(command, output_folder, *step);
    deck.steps.push_back({&command, Arguments(command.parameters, *step)});
    Node& resolved = deck.resolved.set(command.step_name(), deck.steps.back().arguments.values());
    for (const Parameter& parameter : command.parameters) {
      Node* output = parameter.kind == Parameter::Kind::output ? resolved.find(parameter.name) : nullptr;
      if (output != nullptr)
        output->replace(fs::path(output->text()).lexically_relative(output_folder).string());
    }
  }
  if (deck.steps.empty())
    throw InputError({path.string()}, "the deck has no step", "Add one, such as [fit] or [envelope]");
  return deck;
}

}  // namespace beadwise
