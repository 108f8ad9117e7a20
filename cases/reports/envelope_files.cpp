#include "cases/reports/envelope_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "core/parallel.hpp"
#include "envelope/export/formats.hpp"
#include "materials/card_file.hpp"
#include "viz/envelope_plots.hpp"
#include "viz/vtk_surface.hpp"

namespace beadwise {
namespace {

// Indices of stress components, in the order s11, s22, s33, s12, s23, s13.
constexpr Triple kLayerPlane{0, 1, 3};
constexpr std::array<Triple, 4> kUsualTriples{{{1, 2, 4}, {0, 2, 5}, {0, 1, 2}, {3, 4, 5}}};
constexpr std::array<std::array<std::size_t, 2>, 5> kSections{{{0, 1}, {0, 3}, {1, 3}, {0, 2}, {2, 5}}};

std::string joined_names(std::span<const std::size_t> components) {
  std::string text;
  for (const std::size_t component : components) text.append("_").append(kComponentNames.at(component));
  return text;
}

}  // namespace

void retire_envelope(const std::filesystem::path& folder, OutputFiles& files) {
  for (const char* name :
       {"card.toml", "card_mean.toml", "material.inp", "envelope.vtp", "envelope_mean.vtp", "report.html"})
    files.retire(folder / name);
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with("envelope_s") && name.ends_with(".vtp")) files.retire(folder / name);
  }
}

void write_envelope(std::span<const Criterion* const> criteria, std::vector<Triple> more_triples,
                    std::span<const Stress> measured, const std::filesystem::path& folder,
                    OutputFiles& files) {
  std::vector<std::pair<std::string, std::function<std::string()>>> jobs;
  const auto add_surface = [&](const std::string& name, const Criterion* criterion, Triple triple) {
    jobs.emplace_back(name,
                      [=] { return surface_vtp(envelope_surface(*criterion, triple), criterion->card()); });
  };
  const auto add_plot = [&](const std::string& stem, const Plot& plot) {
    jobs.emplace_back(stem + ".csv", [=] { return to_csv(plot); });
    jobs.emplace_back(stem + ".svg", [=] { return to_svg(plot); });
  };
  const Criterion* main = criteria.front();
  for (const Criterion* criterion : criteria) {
    const std::string suffix = criterion == main ? "" : "_mean";
    jobs.emplace_back("card" + suffix + ".toml", [=] { return card_toml(criterion->card()); });
    add_surface("envelope" + suffix + ".vtp", criterion, kLayerPlane);
  }
  if (main->card().has(Property::E1))
    jobs.emplace_back("material.inp", [=] { return calculix_card({main->card()}).text; });
  jobs.emplace_back("envelope.svg", [=] { return to_svg(envelope_scene(*main, kLayerPlane)); });
  more_triples.insert(more_triples.end(), kUsualTriples.begin(), kUsualTriples.end());
  std::ranges::sort(more_triples);
  more_triples.erase(std::unique(more_triples.begin(), more_triples.end()), more_triples.end());
  for (const Triple& triple : more_triples)
    add_surface("envelope" + joined_names(triple) + ".vtp", main, triple);
  for (const auto& pair : kSections)
    add_plot("section" + joined_names(pair), section_plot(criteria, pair[0], pair[1], measured));
  add_plot("raster_angle", raster_angle_plot(criteria));

  std::vector<std::string> contents(jobs.size());
  parallel_for(jobs.size(), [&](std::size_t job) { contents[job] = jobs[job].second(); });
  for (std::size_t job = 0; job < jobs.size(); ++job) files.write(folder / jobs[job].first, contents[job]);
  retire_envelope(folder, files);
}

}  // namespace beadwise
