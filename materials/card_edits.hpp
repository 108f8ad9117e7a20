#pragma once

#include <span>

#include "materials/card.hpp"

namespace beadwise {

/// Updates a complete card that beadwise wrote and the user may have edited. Assumed strengths fall with
/// those that they rest on, and a note says so. None is ever raised.
///
/// A value that differs from what its statistics give was edited, and loses them. An assumed strength without
/// statistics, as in version 1 of the format, is held to that version's fixed ratios, unless it is in
/// `fixed`.
Card with_edits_followed(Card card, std::span<const Property> fixed = {});

}  // namespace beadwise
