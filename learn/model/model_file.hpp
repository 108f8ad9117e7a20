#pragma once

#include <filesystem>

#include "io/node.hpp"
#include "learn/model/model.hpp"

namespace beadwise {

/// The whole model, with its polymer and printer, so that it does not depend on the library of a later
/// release.
Node to_node(const Model& model);
/// Reads what `to_node` wrote. Throws `InputError` for any other document.
Model model_from(const Node& document);
/// The built-in model of this name, such as "abs-mg94", or else the JSON file at this path.
Model read_model(const std::filesystem::path& path);

/// The section "input" of a model file.
Node to_node(const FitRecord& record);
/// The section "constants" of a model file. Its values are in the customary units that it names, not in SI.
Node constants_node(const Model& model);

}  // namespace beadwise
