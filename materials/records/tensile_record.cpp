#include "materials/records/tensile_record.hpp"

namespace beadwise {

void TensileRecord::require_consistent() const {
  const std::size_t readings = force.empty() ? stress.size() : force.size();
  if (readings == 0)
    throw InputError({}, "the tensile record has no force and no stress", "Give one of them");
  for (const auto* channel : {&stress, &strain, &displacement, &extension}) {
    if (!channel->empty() && channel->size() != readings)
      throw InputError({}, "the channels of the tensile record differ in length",
                       "Give each a value for every reading, or none");
  }
}

void TensileRecord::set_section(double new_area) {
  if (!is_known(new_area)) return;
  area = new_area;
  if (!force.empty()) stress.clear();
}

}  // namespace beadwise
