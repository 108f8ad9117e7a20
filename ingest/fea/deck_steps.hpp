#pragma once

#include "ingest/fea/calculix_deck.hpp"

namespace beadwise {

/// Adds the constraints and steps in `lines` to a model that already has its mesh and sets.
void read_steps(const DeckText& lines, FeModel& deck);

/// Turns the model's steps into consecutive static steps, one for each load case. A buckling step becomes a
/// static one, or is dropped if a static step has a multiple of its loads. A frequency step is dropped and
/// reported. Refuses any other step that is not static, or that cannot be rewritten in full.
void keep_static_cases(FeModel& deck, std::vector<Finding>& findings);

}  // namespace beadwise
