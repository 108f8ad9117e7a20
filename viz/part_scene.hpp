#pragma once

#include "envelope/check/field_check.hpp"
#include "viz/scene.hpp"

namespace beadwise {

/// The surface of the part coloured by reserve factor, with a pointer to `worst_place`, an index into
/// `check.places()`.
Scene part_scene(const FieldCheck& check, std::size_t worst_place);

}  // namespace beadwise
