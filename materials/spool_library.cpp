#include "materials/spool_library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "io/toml_text.hpp"

namespace beadwise {
namespace {

constexpr std::array<Choice<std::string_view>, 2> kFiles{{
#include "spool_library.inc"
}};

Node built_in(std::string_view name) {
  return parse_toml(choose(kFiles, name, "file", {}).value, std::string(name));
}

struct FillerInfo {
  std::string_view suffix;
  double density;  ///< In kg/m³; missing for no filler.
};
constexpr std::array<FillerInfo, 3> kFillers{{{"", kMissing}, {"-cf", 1800}, {"-gf", 2550}}};
/// The fibres' share of the mass. Filaments have 8 to 30%.
constexpr double kUsualFibreShare = 0.15;
/// How the logarithm of a modulus scatters between prints. A chosen value.
constexpr double kModulusScatter = 0.05;

/// Words for variants that the library's spools include, or that differ as little.
constexpr std::string_view kVariantWords =
    "|fiber|fibre|fr|galaxy|high|ht|hyper|marble|matt|matte|meta|prime|rapid|silk|speed|tough|translucent|";

/// The name with the spellings of makers made regular, as "PET-G", "rPETG", "PETGCF" and "PA 12" are.
std::string usual_spelling(std::string_view material) {
  constexpr std::size_t kLongestName = 200;
  static const std::array<std::pair<std::regex, const char*>, 5> rewrites{{
      {std::regex(R"(\b[12][.,]\d\d ?mm\b)"), ""},
      {std::regex(R"(\bpet[- ]g\b)"), "petg"},
      {std::regex(R"(\b(?:pa|nylon)[- ](6|66|11|12)\b)"), "pa$1"},
      {std::regex(R"(\b(pla|petg?|abs|asa|pc|pa\d*)([cg]f))"), "$1-$2"},
      {std::regex(R"(\b(?:r|e|ht|co)(pla|petg?|abs|asa|pc|pa|cf\d*)\b)"), "$1"},
  }};
  std::string spelling = fold(material.substr(0, kLongestName));
  for (const auto& [pattern, replacement] : rewrites)
    spelling = std::regex_replace(spelling, pattern, replacement);
  return spelling;
}

Ratio ratio_from(const Node& table) {
  return {table.at("estimate").number(), table.at("uncertainty").number()};
}

Scatter scatter_from(const Node& table) { return {table.at("coupon").number(), table.at("print").number()}; }

ValueStatistics stress_from(const Node& table, double scatter) {
  const Ratio in_megapascals = ratio_from(table);
  return {in_megapascals.estimate * kMegapascal, in_megapascals.uncertainty, scatter};
}

Grade grade_from(const Node& table, const Scatter& flat_scatter) {
  Grade grade{.spools = table.at("spools").count(),
              .family_spools = table.at("family_spools").count(),
              .flat = stress_from(table.at("flat"), flat_scatter.total()),
              .upright_ratio = ratio_from(table.at("upright_ratio")),
              .shear_ratio = ratio_from(table.at("shear_ratio")),
              .modulus = stress_from(table.at("modulus"), kModulusScatter)};
  for (const Node& source : table.at("sources").items()) grade.sources.push_back(source.text());
  return grade;
}

/// The polymer that the family is like, with the grade's own density, temperatures, strength and modulus.
Polymer polymer_of(const Grade& grade, const Node& family, const FillerInfo& filler, Polymer like) {
  Polymer polymer = std::move(like);
  polymer.description = fmt::format("{}: estimated priors, with the heat and flow properties of {}",
                                    grade.name, to_upper(polymer.name));
  polymer.name = fold(grade.name);
  polymer.sources.clear();
  double density = family.at("density").quantity(Dimension::density);
  if (is_known(filler.density))
    density = round_down(1 / ((1 - kUsualFibreShare) / density + kUsualFibreShare / filler.density), 3);
  polymer.melt_density *= density / polymer.density;
  polymer.density = density;
  const double usual_temperature = polymer.print_temperature;
  for (const auto& [key, member] : {std::pair("glass_transition", &Polymer::glass_transition),
                                    {"softening_temperature", &Polymer::softening_temperature},
                                    {"print_temperature", &Polymer::print_temperature}}) {
    if (const Node* value = family.find(key)) polymer.*member = value->quantity(Dimension::temperature);
  }
  polymer.viscosity.reference_temperature += polymer.print_temperature - usual_temperature;
  polymer.strength = grade.flat.estimate;
  polymer.modulus = grade.modulus.estimate;
  return polymer;
}

}  // namespace

SpoolLibrary::SpoolLibrary(const Node& document)
    : shear_over_upright(ratio_from(document.at("shear_over_upright"))),
      bending_over_tension(ratio_from(document.at("bending_over_tension"))),
      flat_scatter(scatter_from(document.at("flat_scatter"))),
      upright_scatter(scatter_from(document.at("upright_scatter"))),
      flat_sheet_error(document.at("sheet_error").at("flat").number()),
      upright_sheet_error(document.at("sheet_error").at("upright").number()),
      other_(grade_from(document.at("grades").at("other"), flat_scatter)),
      other_with_fibres_(other_) {
  other_with_fibres_.filler = Filler::fibre;
  const Node families = built_in("families");
  for (const Node& family : families.entries()) {
    family_by_word_[family.key()] = family.key();
    if (const Node* aliases = family.find("aliases")) {
      for (const Node& alias : aliases->items()) family_by_word_[alias.text()] = family.key();
    }
    const std::string& measured_family = family.at("spools").text();
    const Polymer like = *library_polymer(family.at("like").text());
    for (const FillerInfo& filler : kFillers) {
      const std::string suffix(filler.suffix);
      Grade& grade =
          grades_.emplace_back(grade_from(document.at("grades").at(measured_family + suffix), flat_scatter));
      grade.name = to_upper(family.key() + suffix);
      grade.measured_as = to_upper(measured_family + suffix);
      grade.filler = suffix.empty() ? Filler::none : Filler::fibre;
      grade.is_polyamide = measured_family == "pa";
      grade.polymer = polymer_of(grade, family, filler, like);
    }
  }
}

const Grade& SpoolLibrary::grade_of(std::string_view material) const {
  if (material.empty()) return other_;
  if (const auto named = std::ranges::find(grades_, to_upper(material), &Grade::name); named != grades_.end())
    return *named;
  const std::string spelling = usual_spelling(material);
  std::string family;
  std::string filler;
  bool is_distinct = spelling.find("support") != std::string::npos;
  for (const std::string& word : split(polymer_composition(spelling), ' ')) {
    const auto known = family_by_word_.find(word);
    if (known != family_by_word_.end() &&
        (family.empty() || (family == "pa" && known->second.starts_with("pa")))) {
      family = known->second;
    } else if (word == "cf" || word == "gf") {
      filler += "-" + word;
    } else if (!is_listed(word, kVariantWords)) {
      is_distinct = true;
    }
  }
  const auto found = std::ranges::find(grades_, to_upper(family + filler), &Grade::name);
  if (found != grades_.end() && !is_distinct) return *found;
  return filler.empty() ? other_ : other_with_fibres_;
}

const SpoolLibrary& spool_library() {
  static const SpoolLibrary library(built_in("spools"));
  return library;
}

bool is_polymer_name(const std::filesystem::path& argument) {
  std::error_code ignored;
  // The dot of "PLA 1.75mm" starts no extension.
  const std::string extension = extension_of(argument);
  const bool has_extension =
      extension.size() > 1 && std::isdigit(static_cast<unsigned char>(extension[1])) == 0;
  return !argument.has_parent_path() && !has_extension &&
         !std::filesystem::is_regular_file(argument, ignored) &&
         spool_library().grade_of(argument.string()).is_listed();
}

std::string describe_sources(const Grade& grade) {
  const std::string sources = " (" + join(grade.sources) + ")";
  if (!grade.is_listed()) return count_of(grade.family_spools, "spool") + " of all polymers" + sources;
  return fmt::format("{} of {} and {} of its other grades{}", count_of(grade.spools, "spool"),
                     grade.measured_as, grade.family_spools - grade.spools, sources);
}

}  // namespace beadwise
