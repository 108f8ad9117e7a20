#pragma once

#include "lab/tensile_analysis.hpp"

namespace beadwise {

/// What is missing stays as the record has it.
struct TensileOptions {
  ModulusMethod modulus = ModulusMethod::automatic;
  double area = kMissing;           ///< Of the section.
  double grip_distance = kMissing;  ///< To turn crosshead travel into strain.
  double gauge_length = kMissing;   ///< Of an extensometer that records a length.
};

/// Each pull of the records as a record of its own, with the options' dimensions.
std::vector<TensileRecord> specimens_of(std::vector<TensileRecord> records,
                                        const TensileOptions& options = {});

/// The strength and modulus of one of those. The record's findings become notes.
TensileResult analyse_specimen(const TensileRecord& specimen, const TensileOptions& options = {});

}  // namespace beadwise
