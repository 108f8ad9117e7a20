#include "core/numeric/sampling.hpp"

#include <algorithm>

namespace beadwise {

Indices even_sample(std::size_t count, std::size_t most) {
  Indices indices(std::min(count, most));
  for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = i * count / indices.size();
  return indices;
}

}  // namespace beadwise
