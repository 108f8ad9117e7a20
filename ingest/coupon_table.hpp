#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "ingest/column_table.hpp"
#include "ingest/setting.hpp"

namespace beadwise {

/// One printed and tested specimen. Any of its results may be missing.
struct Coupon {
  Setting setting;
  double force = kMissing;  ///< Mean extrusion force.
  double strength = kMissing;
  double modulus = kMissing;
  std::string print;     ///< Coupons of one setting with the same label were printed together.
  std::string specimen;  ///< Its label within the print.
  std::size_t line = 0;
};

struct CouponTable {
  std::string source;
  std::string sha256;
  std::size_t rows = 0;  ///< In the file, with those left out.
  std::vector<Coupon> coupons;
  std::vector<std::pair<std::string, std::string>> columns;  ///< Each field that was found, and its header.
  std::vector<Finding> findings;                             ///< Every row and value left out, and why.
};

inline constexpr std::size_t kMostCoupons = 1'000'000;

/// A row with an impossible setting is left out, and an impossible result or sensor value is set aside.
CouponTable read_coupons(const std::filesystem::path& path, const TableOptions& options = {});

/// Streams the settings of a table. Results in it are not read.
class SettingTable {
 public:
  SettingTable(const std::filesystem::path& path, const TableOptions& options);

  ColumnTable& columns() { return table_; }

  /// Refuses an impossible setting. An impossible sensor value is set aside and added to `findings`.
  Setting read(const RowBlock& block, std::size_t row, std::vector<Finding>& findings) const;

 private:
  ColumnTable table_;
};

}  // namespace beadwise
