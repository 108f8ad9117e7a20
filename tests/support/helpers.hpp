#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>

#include "io/child_process.hpp"
#include "materials/card.hpp"
#include "mechanics/stress.hpp"

namespace beadwise::testing {

/// A folder that is removed with the object.
class Scratch {
 public:
  [[nodiscard]] std::filesystem::path operator/(std::string_view name) const { return folder_.path() / name; }
  [[nodiscard]] std::filesystem::path write(std::string_view name, std::string_view content) const;
  [[nodiscard]] std::string read(std::string_view name) const;

 private:
  ScratchFolder folder_;
};

/// Passes if `action` throws an `InputError` whose message holds every piece.
::testing::AssertionResult refuses(const std::function<void()>& action,
                                   std::initializer_list<std::string_view> pieces);

/// A completed card from TOML.
Card card_of(const std::string& toml);
/// The published strengths and slopes of printed MG94 ABS.
std::string mg94_toml();
/// Nine strengths between 5 and 80 MPa, with compression up to three times tension.
Card random_card(std::mt19937& random);

Stress in_mpa(Stress stress);
Stress random_stress(std::mt19937& random);
double uniform(std::mt19937& random, double low, double high);
double normal(std::mt19937& random, double deviation = 1);

}  // namespace beadwise::testing
