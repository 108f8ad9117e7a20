#pragma once

#include "envelope/criteria/criterion.hpp"
#include "io/node.hpp"
#include "materials/coupon_table.hpp"
#include "viz/plot.hpp"
#include "viz/scene.hpp"

namespace beadwise {

/// The worst places of a check.
struct WorstPlaces {
  struct Place {
    std::string label;
    std::string load_case;
    Verdict verdict;
  };
  std::string noun;  ///< What a place is called, such as "element" or "line".
  std::vector<Place> places;
  std::vector<Finding> findings;
};

/// The settings from quick to strong that a search found.
struct TradeOff {
  Plot plot;
  Node records;
};

/// What the steps of a deck leave for its HTML report.
struct Exhibits {
  std::shared_ptr<const CouponTable> coupons;  ///< The coupons of the fit, after screening.
  std::optional<Setting> setting;              ///< The print setting of the session's card.
  std::optional<Card> mean_card;
  std::vector<Stress> failure_points;
  std::vector<Verdict> loads;        ///< The verdicts whose stresses are drawn into the envelope.
  std::optional<WorstPlaces> worst;  ///< The worst places of the last check.
  std::optional<Scene> part;
  std::optional<TradeOff> trade_off;
};

}  // namespace beadwise
