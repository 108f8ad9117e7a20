#pragma once

#include <span>
#include <vector>

namespace beadwise {

using Indices = std::vector<std::size_t>;

/// The values at these indices, in the order of the indices.
template <class T>
std::vector<T> select(const std::vector<T>& values, std::span<const std::size_t> indices) {
  std::vector<T> result;
  result.reserve(indices.size());
  for (const std::size_t index : indices) result.push_back(values[index]);
  return result;
}

/// Up to `most` of the indices below `count`, ascending and evenly spaced. All of them if `most` >= `count`.
Indices even_sample(std::size_t count, std::size_t most);

}  // namespace beadwise
