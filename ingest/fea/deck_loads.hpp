#pragma once

#include <set>

#include "ingest/fea/deck_constraints.hpp"

namespace beadwise {

/// The loads and supports that one step or load case states. Each replaces that of an earlier step on the
/// same degree of freedom or face. Loads that are stated twice within one step add up.
struct LoadChanges {
  Loads stated;                                    ///< Its `pressures` are those of *DLOAD only.
  std::map<FaceOfCell, double> surface_pressures;  ///< The pressures of *DSLOAD.
  std::map<std::size_t, double> temperatures;      ///< By the index of the point.
  std::set<std::string> renewed;                   ///< The keywords that have OP=NEW.
  std::optional<Finding> unhandled_load;  ///< The first load or support that cannot be represented here.

  /// Adds the loads of a *LOAD CASE to these, which its step states for all its cases.
  void add(const LoadChanges& more);
  /// Applies the changes of a later step, which leaves the loads that hold after it.
  void apply_later_step(const LoadChanges& later);
  /// The supports alone, with zero displacements, as at the start of a perturbation step.
  [[nodiscard]] LoadChanges supports_only() const;
  [[nodiscard]] bool loads_the_model() const;
  [[nodiscard]] Loads loads(const FeModel& deck) const;
};

inline constexpr std::string_view kLoadKeywords = "|BOUNDARY|CLOAD|DLOAD|DSLOAD|TEMPERATURE|";

/// Reads the lines of `kLoadKeywords`.
class LoadReader {
 public:
  /// Collects the *AMPLITUDE tables from `lines`. `deck` must outlive the reader.
  LoadReader(const DeckText& lines, const FeModel& deck, Surfaces surfaces);

  /// Starts a load keyword. `period` is the step's duration: an amplitude is evaluated at its end.
  void begin(const DeckLine& line, double period, LoadChanges& changes);
  void read(const DeckFields& fields, LoadChanges& changes) const;

 private:
  void read_support(const DeckFields& fields, LoadChanges& changes) const;
  void read_distributed(const DeckFields& fields, LoadChanges& changes) const;

  const FeModel& deck_;
  Surfaces surfaces_;
  /// Each amplitude by its name, as alternating step times and values.
  std::map<std::string, std::vector<double>> amplitudes_;
  std::string keyword_;
  double scale_ = 1;  ///< The current keyword's amplitude at the end of the step.
};

}  // namespace beadwise
