#pragma once

#include <set>

#include "ingest/fea/deck_constraints.hpp"

namespace beadwise {

/// The loads and supports that one step or load case states. Each takes the place of an earlier step's on the
/// same freedom or face, and those that it states twice add up.
struct LoadChanges {
  Loads stated;                                    ///< Its pressures are those of *DLOAD.
  std::map<FaceOfCell, double> surface_pressures;  ///< Those of *DSLOAD.
  std::map<std::size_t, double> temperatures;      ///< By point.
  std::set<std::string> renewed;                   ///< The keywords that have OP=NEW.
  std::optional<Finding> not_followed;

  /// Those of a load case beside the ones that its step states for all.
  void add(const LoadChanges& more);
  /// What holds after a later step.
  void follow_with(const LoadChanges& later);
  /// Keeps only where the model is held, as at the start of a perturbation step.
  [[nodiscard]] LoadChanges supports_only() const;
  [[nodiscard]] bool loads_the_model() const;
  [[nodiscard]] Loads loads(const FeModel& deck) const;
};

inline constexpr std::string_view kLoadKeywords = "|BOUNDARY|CLOAD|DLOAD|DSLOAD|TEMPERATURE|";

/// Reads the lines of `kLoadKeywords`.
class LoadReader {
 public:
  /// `lines` are searched for amplitudes.
  LoadReader(const DeckText& lines, const FeModel& deck, Surfaces surfaces);

  /// `period` is the step's, at whose end an amplitude is taken.
  void begin(const DeckLine& line, double period, LoadChanges& changes);
  void read(const DeckFields& fields, LoadChanges& changes) const;

 private:
  void read_support(const DeckFields& fields, LoadChanges& changes) const;
  void read_distributed(const DeckFields& fields, LoadChanges& changes) const;

  const FeModel& deck_;
  Surfaces surfaces_;
  std::map<std::string, std::vector<double>> amplitudes_;  ///< Step times and values, in turn.
  std::string keyword_;
  double scale_ = 1;
};

}  // namespace beadwise
