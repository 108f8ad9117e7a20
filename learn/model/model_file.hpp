#pragma once

#include <filesystem>

#include "io/node.hpp"
#include "learn/model/model.hpp"

namespace beadwise {

/// The whole model, with its polymer and printer, so that it does not depend on the library of a later
/// release.
Node to_node(const Model& model);
Model model_from(const Node& document);
/// The built-in model of this name, or else a file.
Model read_model(const std::filesystem::path& path);

/// The record of the fit and the constants alone.
Node to_node(const FitRecord& record);
Node constants_node(const Model& model);

}  // namespace beadwise
