#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/numeric/sampling.hpp"
#include "io/node.hpp"

namespace beadwise {

/// Samples by rows, inputs by columns.
class Rows {
 public:
  explicit Rows(std::size_t width = 1, std::size_t count = 0) : width_(width), values_(width * count) {}

  [[nodiscard]] std::size_t size() const { return values_.size() / width_; }
  [[nodiscard]] std::size_t width() const { return width_; }
  std::span<double> operator[](std::size_t row) { return {values_.data() + row * width_, width_}; }
  std::span<const double> operator[](std::size_t row) const {
    return {values_.data() + row * width_, width_};
  }
  [[nodiscard]] std::span<const double> values() const { return values_; }

  void push(std::span<const double> row) { values_.insert(values_.end(), row.begin(), row.end()); }
  [[nodiscard]] std::vector<double> column(std::size_t index) const;
  [[nodiscard]] Rows transposed() const;

 private:
  std::size_t width_;
  std::vector<double> values_;
};

Rows select(const Rows& rows, std::span<const std::size_t> indices);

/// The different rows. Coupons come in replicates, and kernel methods cost the cube of this smaller number.
struct DistinctRows {
  Rows rows;
  Indices of_row;  ///< For each original row, its place in `rows`.
  std::vector<double> counts;

  explicit DistinctRows(const Rows& original);
  /// Over the original rows of each distinct one.
  [[nodiscard]] std::vector<double> sums(std::span<const double> values) const;
  [[nodiscard]] std::vector<double> means(std::span<const double> values) const;
};

Node to_node(const Rows& rows);
/// Refuses an empty list, and rows of another width.
Rows rows_from(const Node& list, std::size_t width);

}  // namespace beadwise
