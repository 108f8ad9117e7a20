#pragma once

#include <span>
#include <vector>

namespace beadwise {

using Indices = std::vector<std::size_t>;

/// The values at these indices, in their order.
template <class T>
std::vector<T> select(const std::vector<T>& values, std::span<const std::size_t> indices) {
  std::vector<T> result;
  result.reserve(indices.size());
  for (const std::size_t index : indices) result.push_back(values[index]);
  return result;
}

/// At most `most` of the indices below `count`, evenly spread.
Indices even_sample(std::size_t count, std::size_t most);

}  // namespace beadwise
