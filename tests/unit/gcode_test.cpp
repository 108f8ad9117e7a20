#include <fmt/core.h>

#include "cases/workflows/toolpath.hpp"
#include "ingest/gcode/gcode_file.hpp"
#include "learn/model/model_file.hpp"
#include "tests/support/helpers.hpp"

namespace beadwise::testing {
namespace {

constexpr double kPi = std::numbers::pi;
/// Beads are stored in single precision.
constexpr double kToleranceMm = 1e-5;

Gcode gcode_of(const std::string& text) {
  const Scratch scratch;
  return read_gcode(scratch.write("part.gcode", text));
}

const Model& abs_model() {
  static const Model model = read_model("abs-mg94");
  return model;
}

double length_in_mm(const Gcode& gcode) {
  double length = 0;
  for (const Extrusion& bead : gcode.beads) length += bead.length() / kMillimetre;
  return length;
}

void expect_in_mm(std::initializer_list<double> actual, const std::vector<double>& expected) {
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i)
    EXPECT_NEAR(std::data(actual)[i] / kMillimetre, expected[i], kToleranceMm) << "value " << i;
}

TEST(Gcode, EveryCoordinateModeGivesTheSameBeads) {
  // One inch along x and half an inch along y, at one inch a second.
  const std::vector<std::pair<std::string, std::string>> dialects{
      {"absolute E", "M82\nG1 X25.4 Y50.8 Z0.254 F1524\nG1 X50.8 E1.016\nG1 Y63.5 E1.524\n"},
      {"relative E", "M83\nG1 X25.4 Y50.8 Z0.254 F1524\nG1 X50.8 E1.016\nG1 Y63.5 E0.508\n"},
      {"G92 of E", "G92 E7\nG1 X25.4 Y50.8 Z0.254 F1524\nG1 X50.8 E8.016\nG92 E0\nG1 Y63.5 E0.508\n"},
      {"G92 of X and Y", "G1 X25.4 Y50.8 Z0.254 F1524\nG92 X0 Y10\nG1 X25.4 E1.016\nG1 Y22.7 E1.524\n"},
      {"relative moves", "G1 X25.4 Y50.8 Z0.254 F1524\nG91\nG1 X25.4 E1.016\nG1 Y12.7 E0.508\n"},
      {"inches", "G20\nG92 E1\nG1 X1 Y2 Z0.01 F60\nG1 X2 E1.04\nG1 Y2.5 E1.06\n"}};
  const std::vector<std::vector<double>> expected{{25.4, 50.8, 50.8, 50.8, 0.254, 0.254, 1.016, 25.4},
                                                  {50.8, 50.8, 50.8, 63.5, 0.254, 0.254, 0.508, 25.4}};
  for (const auto& [name, text] : dialects) {
    SCOPED_TRACE(name);
    const Gcode gcode = gcode_of(text);
    ASSERT_EQ(gcode.beads.size(), expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
      const Extrusion& bead = gcode.beads[i];
      expect_in_mm({bead.x0, bead.y0, bead.x1, bead.y1, bead.top, bead.height, bead.filament, bead.speed},
                   expected[i]);
    }
  }
}

TEST(Gcode, AnArcHasItsTrueLength) {
  // Each starts at (30, 20), on a circle of radius 10 mm.
  const std::vector<std::pair<std::string, double>> sweeps{{"G3 X20 Y30 I-10 J0", kPi / 2},
                                                           {"G2 X20 Y30 I-10 J0", 3 * kPi / 2},
                                                           {"G3 X20 Y30 R10", kPi / 2},
                                                           {"G2 X20 Y30 R-10", 3 * kPi / 2},
                                                           {"G2 X30 Y20 I-10 J0", 2 * kPi}};
  for (const auto& [arc, sweep] : sweeps) {
    SCOPED_TRACE(arc);
    const Gcode gcode = gcode_of("G1 X30 Y20 Z0.2 F1200\n" + arc + " E2\n");
    // A chord of 3° is shorter than its arc by (3°)² / 24, which is 1.14e-4.
    EXPECT_NEAR(length_in_mm(gcode) / (10 * sweep), 1, 1.2e-4);
    double filament = 0;
    for (const Extrusion& bead : gcode.beads) {
      EXPECT_NEAR(std::hypot(bead.x1 / kMillimetre - 20, bead.y1 / kMillimetre - 20), 10, kToleranceMm);
      filament += bead.filament;
    }
    expect_in_mm({filament}, {2});
  }
}

TEST(Gcode, RetractionsAddNoFilament) {
  const Gcode gcode = gcode_of(
      "G1 Z0.2 F1200\nG1 X10 E0.4\n"
      "G1 E-1.6\nG1 Y5\nG1 E0.4\nG1 X0 E0.8\n"  // At a standstill.
      "G1 X2 E-0.2\nG1 X0 Y10\nG1 E0.8\n"       // While wiping.
      "G10\nG1 Y15\nG11\nG1 X10 E1.2\n");       // By the firmware.
  ASSERT_EQ(gcode.beads.size(), 3U);
  for (const Extrusion& bead : gcode.beads) expect_in_mm({bead.length(), bead.filament}, {10, 0.4});
  expect_in_mm({gcode.summary.filament}, {1.2});
  EXPECT_EQ(gcode.summary.retractions, 3U);
}

constexpr std::string_view kNozzleNote = "; nozzle_diameter = 0.4\n";

/// A purge line and a skirt of 40 mm each, and a wall of 20 mm. Each takes 1 mm of filament per 30 mm.
std::string wall_with_skirt(std::string_view notes, bool has_roles = true) {
  return fmt::format(
      "{}; filament_diameter = 1.75\nM104 S230\nM83\nG1 Z0.2 F1800\nG1 X40 E1.333333\n"
      "{}G1 Y40 E1.333333\nG1 X10 Y10\n{}G1 X30 E0.666667\n",
      notes, has_roles ? ";TYPE:Skirt/Brim\n" : "", has_roles ? ";TYPE:External perimeter\n" : "");
}

double part_volume_in_mm3(const Toolpath& path) {
  double volume = 0;
  for (const BeadClass& bead_class : path.classes) volume += bead_class.volume;
  return volume / std::pow(kMillimetre, 3);
}

TEST(Toolpath, RolesKeepThePurgeAndTheSkirtOutOfThePart) {
  const double section = kPi / 4 * 1.75 * 1.75 / 30;
  const Toolpath marked = prepare_toolpath(gcode_of(wall_with_skirt(kNozzleNote)), abs_model());
  EXPECT_NEAR(part_volume_in_mm3(marked), 20 * section, 1e-5);
  EXPECT_TRUE(marked.summary.findings.empty());
  const Setting& setting = marked.classes[marked.main_class()].setting;
  expect_in_mm({setting.nozzle, setting.layer_height, setting.bead_width, setting.speed},
               {0.4, 0.2, section / 0.2, 30});
  EXPECT_NEAR(setting.temperature, 503.15, 1e-3);

  const Toolpath unmarked = prepare_toolpath(gcode_of(wall_with_skirt(kNozzleNote, false)), abs_model());
  EXPECT_NEAR(part_volume_in_mm3(unmarked), 100 * section, 1e-5);
  EXPECT_EQ(unmarked.summary.findings.size(), 1U);

  EXPECT_TRUE(refuses([] { gcode_of(";TYPE:Skirt\nG1 Z0.2\nG1 X10 E0.3\n"); }, {"only skirts"}));
}

TEST(Toolpath, RefusesAnotherPolymerThanTheModels) {
  const auto sliced_for = [](std::string_view polymer) {
    return gcode_of(wall_with_skirt(fmt::format("{}; filament_type = {}\n", kNozzleNote, polymer)));
  };
  EXPECT_NO_THROW(prepare_toolpath(sliced_for("ABS"), abs_model()));
  EXPECT_TRUE(refuses([&] { prepare_toolpath(sliced_for("PLA"), abs_model()); }, {"sliced for PLA"}));
  EXPECT_NO_THROW(prepare_toolpath(sliced_for("PLA"), abs_model(), {.filament_type = "ABS"}));
}

TEST(Toolpath, NeedsANozzleFromTheFileOrTheCaller) {
  const Gcode gcode = gcode_of(wall_with_skirt(""));
  try {
    prepare_toolpath(gcode, abs_model());
    ADD_FAILURE() << "a toolpath without a nozzle was accepted";
  } catch (const MissingParameter& error) {
    EXPECT_EQ(error.name(), "nozzle");
  }
  const Toolpath path = prepare_toolpath(gcode, abs_model(), {.common = {.nozzle = 0.5 * kMillimetre}});
  expect_in_mm({path.classes[path.main_class()].setting.nozzle}, {0.5});
}

}  // namespace
}  // namespace beadwise::testing
