#pragma once

#include "lab/tensile_analysis.hpp"

namespace beadwise {

/// A dimension that is missing here keeps the record's value.
struct TensileOptions {
  ModulusMethod modulus = ModulusMethod::automatic;
  double area = kMissing;           ///< The area of the specimen's section.
  double grip_distance = kMissing;  ///< The distance between the grips, which turns travel into strain.
  double gauge_length = kMissing;   ///< The gauge length of an extensometer that records a length.
};

/// Splits records that hold several tests into one record for each specimen, and applies the options'
/// dimensions.
std::vector<TensileRecord> specimens_of(std::vector<TensileRecord> records,
                                        const TensileOptions& options = {});

/// The strength and modulus of one record from `specimens_of`. The record's findings become notes.
TensileResult analyse_specimen(const TensileRecord& specimen, const TensileOptions& options = {});

}  // namespace beadwise
