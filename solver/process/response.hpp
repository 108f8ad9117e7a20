#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/units.hpp"

namespace beadwise {

/// What a model predicts, in the order of calibration: each may use those before it.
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

/// The scale on which a response's errors are about normal and of one size, and differences are relative to
/// `typical`. No value on it maps back to a negative response.
struct Link {
  enum class Kind : std::uint8_t {
    logarithm,
    square_root,
    soft_linear,  ///< Linear, but logarithmic below a tenth of `typical`.
  };
  Kind kind = Kind::logarithm;
  double typical = 1;

  [[nodiscard]] double forward(double value) const {
    const double x = value / typical;
    if (kind == Kind::logarithm) return std::log(x);
    return kind == Kind::square_root ? 2 * std::sqrt(x) : x + kKnee * std::log(-std::expm1(-x / kKnee));
  }
  [[nodiscard]] double slope(double value) const {
    const double x = value / typical;
    if (kind == Kind::logarithm) return 1 / value;
    return (kind == Kind::square_root ? 1 / std::sqrt(x) : -1 / std::expm1(-x / kKnee)) / typical;
  }
  [[nodiscard]] double inverse(double linked) const {
    const double positive = std::max(linked, 0.0);
    if (kind == Kind::logarithm) return typical * std::exp(linked);
    if (kind == Kind::square_root) return typical * positive * positive / 4;
    return typical * (positive + kKnee * std::log1p(std::exp(-std::abs(linked) / kKnee)));
  }

 private:
  static constexpr double kKnee = 0.1;
};

}  // namespace beadwise
