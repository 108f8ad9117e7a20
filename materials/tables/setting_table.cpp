#include "materials/tables/setting_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/choice.hpp"
#include "io/tables/header_name.hpp"
#include "materials/tables/shared_columns.hpp"

namespace beadwise {
namespace {

// clang-format off
enum Field : std::uint8_t {
  kLayerHeight, kNozzle, kSpeed, kAngle, kBeadWidth, kTemperature, kFeed, kSpeedRatio, kInfill, kBuild, kFirstTrait,
};

constexpr Range kPossibleShare{0, 1.0001};
constexpr Range kPossibleSurroundingTemperature{kZeroCelsius - 50, kZeroCelsius + 350};
constexpr std::array<ColumnSpec, 20> kColumns{{
    {"layer_height", Dimension::length, "layer|layerthickness|h|schichthöhe",
     "mm|um", {0.01e-3, 2e-3}, kPossibleLayerHeight},
    {"nozzle", Dimension::length, "nozzlediameter|nozzlesize|nozzledia|nozzlebore|d",
     "mm|um", {0.1e-3, 3e-3}, kPossibleNozzle},
    {"speed", Dimension::speed, "printspeed|printingspeed|printvelocity|velocity|u",
     "mm/s|mm/min", {5e-3, 0.3}, kPossibleSpeed},
    {"angle", Dimension::angle, "orientation|raster|rasterangle|rasterorientation|beadangle|infillangle|θ",
     "°", {}, kPossibleRasterAngle},
    {"bead_width", Dimension::length, "extrusionwidth|linewidth|roadwidth|rasterwidth",
     "mm|um", {0.1e-3, 3e-3}, kPossibleNozzle},
    {"temperature", Dimension::temperature, kTemperatureAliases,
     "°C|K", {kZeroCelsius + 150, kZeroCelsius + 450}, kPossibleTemperature},
    {"filament_speed", Dimension::speed, kFeedAliases, "mm/s|mm/min", {0.2e-3, 12e-3}, kPossibleFeed},
    {"speed_ratio", Dimension::ratio, "sr|filamentspeedratio", "1|%", {0.2, 2}, kPossibleSpeedRatio},
    {"infill", Dimension::ratio, "infilldensity|infillpercentage|infillpercent|filldensity|infillrate|infillratio",
     "%|1", {0.02, 1.0001}, kPossibleInfill},
    {"build_orientation", std::nullopt, "axis|builddirection|printorientation|loaddirection|direction|position"},
    {kMaterialTrait, std::nullopt, "polymer|filament|filamenttype|materialtype|materialname"},
    {"pattern", std::nullopt, "infillpattern|fillpattern|infilltype"},
    {"printer", std::nullopt, "printertype|printermodel|machine"},
    {"batch", std::nullopt, "spool|lot|spoolid|batchid|batchno|lotno"},
    {"composition", Dimension::ratio, "blend|blendratio|filler|fillercontent|fibrecontent|fibercontent|massfraction", "%", {}, kPossibleShare},
    {"fan_speed", Dimension::ratio, "fan|coolingfan|cooling", "%", {}, {0, 2.56}},
    {"bed_temperature", Dimension::temperature, "bedtemp|platformtemperature|buildplatetemperature", "°C", {}, kPossibleSurroundingTemperature},
    {"chamber_temperature", Dimension::temperature, "chambertemp|enclosuretemperature", "°C", {}, kPossibleSurroundingTemperature},
    {"walls", Dimension::ratio, "wallcount|perimeters|shells|walllinecount|numberwalls|contours", "1", {}, {0, 1000}},
    {"wall_thickness", Dimension::length, "shellthickness", "mm", {}, {0, 0.1}},
}};

constexpr std::array<std::pair<Field, double Setting::*>, 5> kChosen{{
    {kLayerHeight, &Setting::layer_height}, {kNozzle, &Setting::nozzle}, {kSpeed, &Setting::speed},
    {kBeadWidth, &Setting::bead_width}, {kInfill, &Setting::infill}}};
constexpr std::array<std::pair<Field, double Setting::*>, 3> kSensed{{
    {kTemperature, &Setting::temperature}, {kFeed, &Setting::feed}, {kSpeedRatio, &Setting::speed_ratio}}};
// clang-format on

/// All fields: the results, the settings, and one for each extra factor, named by its header. Adds a column
/// mapping for each factor to `options`.
std::vector<ColumnSpec> specs_of(std::span<const ColumnSpec> results, SettingOptions& options) {
  constexpr std::size_t kMostFactors = 20;
  if (options.factors.size() > kMostFactors)
    throw InputError({}, "there are over 20 further factors", "Name fewer");
  std::vector<ColumnSpec> specs(results.begin(), results.end());
  specs.insert(specs.end(), kColumns.begin(), kColumns.end());
  for (const std::string& header : options.factors) {
    const auto same = [&](const ColumnSpec& spec) { return name_key(spec.name) == name_key(header); };
    if (std::ranges::none_of(specs, same)) specs.push_back({header});
    options.table.columns.push_back({std::string(std::ranges::find_if(specs, same)->name), header});
  }
  return specs;
}

/// If the word names a build orientation, stores it in `setting` and returns true.
bool read_build_orientation(std::string_view word, Setting& setting) {
  const std::string key = name_key(word);
  if (is_listed(key, "|z|zx|zy|zxy|zyx|upright|vertical|standing|")) return setting.upright = true;
  if (!is_listed(key, "|onedge|edge|side|sideways|xz|yz|xzy|yzx|"))
    return is_listed(key, "|flat|xy|yx|xyz|yxz|x|y|horizontal|inplane|");
  setting.set_trait(kLayupTrait, "on edge");
  return true;
}

void set_quantity_trait(Setting& setting, const ColumnSpec& spec, double value) {
  if (is_known(value))
    setting.set_trait(spec.name, format_quantity(value, *spec.dimension, 6),
                      customary(value, *spec.dimension));
}

}  // namespace

SettingTable::SettingTable(const std::filesystem::path& path, SettingOptions options,
                           std::span<const ColumnSpec> results)
    : options_(std::move(options)),
      first_field_(results.size()),
      specs_(specs_of(results, options_)),
      table_(path, specs_, options_.table) {
  // A spreadsheet stores 20% as 0.2, whatever its header says.
  const RowBlock& block = table_.first_block();
  double largest = 0;
  for (std::size_t row = 0; row < block.size(); ++row)
    largest = std::max(largest, parse_number(table_.text(block, row, first_field_ + kInfill)).value_or(0));
  if (largest > 0 && largest <= 1)
    table_.bind(first_field_ + kInfill, table_.column_of(first_field_ + kInfill), Unit{});
}

std::size_t SettingTable::field_named(std::string_view name) const {
  return static_cast<std::size_t>(&choose(specs_, name, "field", {}) - specs_.data());
}

std::string SettingTable::read_direction(const RowBlock& block, std::size_t row, Setting& setting) const {
  const std::string_view build = table_.text(block, row, first_field_ + kBuild);
  if (table_.has(first_field_ + kBuild) && !read_build_orientation(build, setting))
    return fmt::format("build orientation {} is none of flat, on edge, upright, xy and z", quote(build));
  const std::string_view cell = table_.text(block, row, first_field_ + kAngle);
  if (table_.has(first_field_ + kAngle) && !setting.upright) {
    const CellValue angle = table_.read(block, row, first_field_ + kAngle);
    if (is_known(angle.value)) setting.angle = angle.value;
    if (!is_known(angle.value) && !read_build_orientation(cell, setting) && !read_layup(cell, setting))
      return cell.empty() ? "angle is empty" : angle.problem;
  }
  setting.angle = setting.upright ? 90 * kDegree : fold_angle(setting.angle);
  return {};
}

Setting SettingTable::read(const RowBlock& block, std::size_t row, std::string& problem,
                           std::vector<Finding>& findings) const {
  Setting setting = options_.common;
  for (const auto& [field, member] : kChosen) {
    if (!table_.has(first_field_ + field)) continue;
    const bool solid = field == kInfill && fold(table_.text(block, row, first_field_ + field)) == "solid";
    const CellValue cell = solid ? CellValue{1} : table_.read(block, row, first_field_ + field);
    if (is_known(cell.value)) setting.*member = cell.value;
    if (cell.problem.empty() && (is_known(setting.*member) || field == kBeadWidth)) continue;
    problem = cell.problem.empty() ? fmt::format("{} is empty", kColumns.at(field).name) : cell.problem;
    return setting;
  }
  problem = read_direction(block, row, setting);
  if (problem.empty()) problem = why_unprintable(setting);
  const auto optional = [&](std::size_t field) {
    return read_optional(table_, table_.text(block, row, field), block.line(row), field, findings);
  };
  for (const auto& [field, member] : kSensed) {
    if (const double value = optional(first_field_ + field); is_known(value)) setting.*member = value;
  }
  for (std::size_t field = first_field_ + kFirstTrait; field < specs_.size(); ++field) {
    if (!table_.has(field)) continue;
    const std::string_view cell = table_.text(block, row, field);
    if (specs_[field].dimension) {
      set_quantity_trait(setting, specs_[field], optional(field));
    } else {
      if (cell.empty() && specs_[field].name == kMaterialTrait) {
        problem = "material is empty";
      } else if (cell.empty()) {
        findings.push_back(
            {table_.position(block.line(row)),
             fmt::format("{} is empty, which counts as a level of its own", specs_[field].name)});
      }
      // Only an extra factor can be numeric. The number of a batch or a printer is a label.
      const bool is_extra_factor = field >= first_field_ + kColumns.size();
      setting.set_trait(
          specs_[field].name, cell,
          is_extra_factor ? parse_number(cell, table_.decimal_mark()).value_or(kMissing) : kMissing);
    }
  }
  return setting;
}

void set_trait_from_text(Setting& setting, std::string_view name, std::string_view text,
                         const Position& where) {
  if (name == kLayupTrait && read_layup(text, setting)) return;
  if (name == kColumns[kBuild].name) {
    if (!read_build_orientation(text, setting))
      throw InputError(where, quote(text) + " is not a build orientation", "Choose flat, on edge or upright");
    return;
  }
  const auto* const spec = std::ranges::find(kColumns, name, &ColumnSpec::name);
  if (spec == kColumns.end()) return setting.set_trait(name, text, parse_number(text).value_or(kMissing));
  if (!spec->dimension) return setting.set_trait(name, text);
  const double value = parse_quantity(text, *spec->dimension, name, where);
  set_quantity_trait(setting, *spec, require_within(value, spec->possible, *spec->dimension, name, where));
}

double read_optional(const ColumnTable& table, std::string_view cell, std::size_t line, std::size_t field,
                     std::vector<Finding>& findings) {
  const CellValue value = table.read(cell, line, field);
  if (!value.problem.empty()) findings.push_back({table.position(line), value.problem + "; value set aside"});
  return value.value;
}

}  // namespace beadwise
