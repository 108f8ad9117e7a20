#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cases/session.hpp"
#include "cases/setting_sweep.hpp"
#include "envelope/predicted_card.hpp"
#include "ingest/axes.hpp"

namespace beadwise {

/// The models of a sweep as their files hold them, which is the same for every process.
Node sweep_models(const Arguments& arguments, const Session& session);
SettingSweep sweep_settings(const Arguments& arguments);

/// The cases of a sweep: each model at each setting under each criterion gives an envelope, and each load
/// case a row. Const calls are safe from any thread.
class SweepCases {
 public:
  SweepCases(const Arguments& arguments, const Node& models);

  struct Outcome {
    std::string rows;     ///< Of the table.
    std::string surface;  ///< A .vtp file; empty if the case failed or none is wanted.
    std::string failure;
    double reserve = kMissing;  ///< The lowest over the load cases.
    bool extrapolated = false;
  };

  [[nodiscard]] std::size_t size() const {
    return models_.size() * rows_.size() * settings_.size() * criteria_.size();
  }
  [[nodiscard]] std::size_t rows_each() const { return std::max<std::size_t>(loads_.size(), 1); }
  [[nodiscard]] std::string header() const;
  [[nodiscard]] Outcome run(std::size_t index) const;
  [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }

 private:
  struct Load {
    std::string name;
    std::vector<Stress> stresses;
  };
  struct NamedModel {
    std::string name;
    Model model;
    std::optional<Card> tested;
  };
  void read_rows(const Arguments& arguments);
  void read_loads(const Arguments& arguments);
  /// Returns the cells between the setting and the cause, for each load case.
  std::vector<std::string> evaluate(const NamedModel& source, const Setting& setting,
                                    const CriterionKind& kind, Outcome& outcome) const;

  std::vector<NamedModel> models_;
  std::vector<std::pair<Setting, std::string>> rows_;  ///< Of the settings table, each with its problem.
  SettingSweep settings_;
  std::vector<std::string> factors_;
  std::vector<const CriterionKind*> criteria_;
  std::vector<Load> loads_;
  std::optional<Vector3> build_;

  Basis basis_;
  int divisions_;
  std::vector<Finding> findings_;
};

}  // namespace beadwise
