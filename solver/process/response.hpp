#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/units.hpp"

namespace beadwise {

/// The quantities that a model predicts, in the order of calibration: each may depend on those before it.
/// `force` is that on the filament, `speed_ratio` is actual over commanded filament speed, and `strength` and
/// `modulus` are those of a tensile coupon.
enum class Response : std::uint8_t { force, speed_ratio, strength, modulus };

struct ResponseInfo {
  Response value;
  std::string_view name;
  Dimension dimension;

  /// A column header with the unit: "force_N", or with a `part`, "force_low_N".
  [[nodiscard]] std::string column(std::string_view part = {}) const {
    std::string header(name);
    for (const std::string_view piece : {part, describe(dimension).symbol}) {
      if (!piece.empty()) header.append("_").append(piece);
    }
    return header;
  }
};

inline constexpr std::array<ResponseInfo, 4> kResponses{
    {{Response::force, "force", Dimension::force},
     {Response::speed_ratio, "speed_ratio", Dimension::ratio},
     {Response::strength, "strength", Dimension::stress},
     {Response::modulus, "modulus", Dimension::stress}}};

inline const ResponseInfo& describe(Response response) {
  return kResponses.at(static_cast<std::size_t>(response));
}

/// One value for each response.
template <class T>
struct ByResponse {
  std::array<T, kResponses.size()> values{};

  T& operator[](Response response) { return values[static_cast<std::size_t>(response)]; }
  const T& operator[](Response response) const { return values[static_cast<std::size_t>(response)]; }
};

/// A link function: it maps a response to a dimensionless scale on which its errors are roughly normal and of
/// constant variance. Near the `typical` response, a difference on that scale is a relative difference of the
/// response. No value on the scale maps back to a negative response.
struct Link {
  enum class Kind : std::uint8_t {
    logarithm,
    square_root,
    soft_linear,  ///< Linear, but logarithmic below a tenth of `typical`.
  };
  Kind kind = Kind::logarithm;
  double typical = 1;

  /// Maps a response to the link's scale.
  [[nodiscard]] double forward(double value) const {
    const double x = value / typical;
    if (kind == Kind::logarithm) return std::log(x);
    return kind == Kind::square_root ? 2 * std::sqrt(x) : x + kKnee * std::log(-std::expm1(-x / kKnee));
  }
  /// The derivative of `forward`.
  [[nodiscard]] double slope(double value) const {
    const double x = value / typical;
    if (kind == Kind::logarithm) return 1 / value;
    return (kind == Kind::square_root ? 1 / std::sqrt(x) : -1 / std::expm1(-x / kKnee)) / typical;
  }
  /// Maps a value on the link's scale back to a response.
  [[nodiscard]] double inverse(double linked) const {
    const double positive = std::max(linked, 0.0);
    if (kind == Kind::logarithm) return typical * std::exp(linked);
    if (kind == Kind::square_root) return typical * positive * positive / 4;
    return typical * (positive + kKnee * std::log1p(std::exp(-std::abs(linked) / kKnee)));
  }

 private:
  /// The share of `typical` at which `soft_linear` turns logarithmic. It is a chosen value: small, so that
  /// only responses near zero are affected.
  static constexpr double kKnee = 0.1;
};

}  // namespace beadwise
