#include "tests/support/helpers.hpp"

#include <fstream>
#include <sstream>

#include "io/toml_text.hpp"
#include "materials/assumptions.hpp"
#include "materials/card_file.hpp"

namespace beadwise::testing {

std::filesystem::path Scratch::write(std::string_view name, std::string_view content) const {
  std::ofstream(*this / name, std::ios::binary) << content;
  return *this / name;
}

std::string Scratch::read(std::string_view name) const {
  std::ostringstream text;
  text << std::ifstream(*this / name, std::ios::binary).rdbuf();
  return text.str();
}

::testing::AssertionResult refuses(const std::function<void()>& action,
                                   std::initializer_list<std::string_view> pieces) {
  try {
    action();
  } catch (const InputError& error) {
    for (const std::string_view piece : pieces) {
      if (std::string_view(error.what()).find(piece) == std::string_view::npos) {
        return ::testing::AssertionFailure() << "\"" << piece << "\" is not in: " << error.what();
      }
    }
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << "the input was accepted";
}

Card card_of(const std::string& toml) { return with_assumptions(card_from(parse_toml(toml, "card.toml"))); }

std::string mg94_toml() {
  return R"([strength]
Xt = "40.29 MPa"
Xc = "43.91 MPa"
Yt = "31.13 MPa"
Yc = "57.96 MPa"
S12 = "23.35 MPa"
S45p = "20.80 MPa"
S45n = "38.17 MPa"
[interaction]
mu1112 = -0.0052
mu2212 = -0.2
)";
}

Card random_card(std::mt19937& random) {
  Card card;
  for (std::size_t k = 0; k < 6; ++k) {
    const double positive = uniform(random, 5, 80) * kMegapascal;
    card.set(kNegativeStrength.at(k), positive * uniform(random, 0.7, 3), Provenance::measured);
    card.set(kPositiveStrength.at(k), positive, Provenance::measured);
  }
  return card;
}

Stress in_mpa(Stress stress) {
  for (double& component : stress) component *= kMegapascal;
  return stress;
}

Stress random_stress(std::mt19937& random) {
  Stress stress{};
  // Zeros are common in practice, and lie on the creases of an envelope.
  for (double& component : stress)
    component = uniform(random, 0, 1) < 0.25 ? 0 : normal(random, 10 * kMegapascal);
  return stress == Stress{} ? in_mpa({1, 0, 0, 0, 0, 0}) : stress;
}

double uniform(std::mt19937& random, double low, double high) {
  return std::uniform_real_distribution(low, high)(random);
}
double normal(std::mt19937& random, double deviation) {
  return std::normal_distribution(0.0, deviation)(random);
}

}  // namespace beadwise::testing
