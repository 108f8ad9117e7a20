#pragma once

#include <filesystem>
#include <vector>

#include "learn/model/model.hpp"
#include "materials/records/gcode.hpp"

namespace beadwise {

/// Beads that are printed alike, and share one prediction. They fall into the same bin of 10 µm in height, 8%
/// in width and in speed, 2 K in temperature, and 1% in delivered filament.
struct BeadClass {
  Setting setting;              ///< Completed by the model, unless `problem` is set.
  double delivered = kMissing;  ///< The share of the commanded filament that was fed; missing without a log.
  std::string problem;          ///< Why the model cannot predict the class; empty if it can.
  double volume = 0;            ///< The plastic that it lays into the part, without skirts and supports.
  std::size_t first_bead = 0;   ///< An index into `Toolpath::beads`.
};

/// A print whose beads are sorted into classes. Make one with `prepare_toolpath`.
struct Toolpath : Gcode {
  /// For each layer, the share of the commanded filament that was fed. Empty without a log.
  std::vector<double> delivered;
  std::vector<BeadClass> classes;
  std::vector<std::uint32_t> class_of;  ///< For each bead, an index into `classes`.

  /// Sorts the beads into classes; call it only once. `common` holds the nozzle, the further factors, and any
  /// temperature that replaces the file's. With a model, it refuses the toolpath unless that can predict its
  /// main class and more than half of the part's volume.
  void classify(const Model* model, const Setting& common);
  /// The index of the class that has the largest volume in the part.
  [[nodiscard]] std::size_t main_class() const;
};

}  // namespace beadwise
