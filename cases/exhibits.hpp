#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "envelope/criterion.hpp"
#include "ingest/coupon_table.hpp"
#include "viz/plot.hpp"
#include "viz/scene.hpp"

namespace beadwise {

/// What the steps of a deck leave for its HTML report.
struct Exhibits {
  std::shared_ptr<const CouponTable> coupons;  ///< As screened.
  std::optional<Setting> setting;              ///< Of the card.
  std::optional<Card> mean_card;
  std::vector<Stress> failure_points;
  std::vector<Verdict> loads;  ///< The worst of the last check.
  std::optional<Scene> part;
  std::optional<Plot> trade_off;
};

}  // namespace beadwise
