#pragma once

#include <filesystem>
#include <vector>

#include "learn/model/model.hpp"
#include "materials/records/gcode.hpp"

namespace beadwise {

/// Beads that are printed alike: within 5 µm in height, 4% in width and speed, and 1 K.
struct BeadClass {
  Setting setting;              ///< Complete, if there is no problem.
  double delivered = kMissing;  ///< The share of the commanded filament that a log shows.
  std::string problem;          ///< Why the model cannot predict it.
  double volume = 0;            ///< Within the part.
  std::size_t first_bead = 0;
};

/// A whole G-code file in memory.
struct Toolpath : Gcode {
  std::vector<double> delivered;  ///< By layer; empty without a log.
  std::vector<BeadClass> classes;
  std::vector<std::uint32_t> class_of;  ///< By bead.

  /// Sorts the beads into classes. `common` holds the nozzle and further factors, and any temperature that
  /// takes the place of the file's. Refuses a path most of whose part the model cannot predict.
  void classify(const Model& model, const Setting& common);
  /// The class with most of the part's volume.
  [[nodiscard]] std::size_t main_class() const;
};

}  // namespace beadwise
