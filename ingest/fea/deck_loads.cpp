#include "ingest/fea/deck_loads.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "ingest/fea/deck_sets.hpp"

namespace beadwise {
namespace {

template <class Map>
void add_up(Map& sums, const Map& more) {
  for (const auto& [key, value] : more) sums[key] += value;
}

template <class Map>
void overlay(Map& earlier, const Map& later, bool renewed) {
  if (renewed) earlier.clear();
  for (const auto& [key, value] : later) earlier[key] = value;
}

void note_unhandled_load(const DeckLine& line, const std::string& what, LoadChanges& changes) {
  if (!changes.unhandled_load) changes.unhandled_load = {line.where(), one_line(what)};
}

/// The value of an amplitude at the end of a step. Missing if it is larger earlier in the step, since the end
/// is then not the worst load.
double final_value(const std::vector<double>& table, double period) {
  double value = table.size() < 2 ? kMissing : table[1];
  double peak = 0;
  for (std::size_t i = 0; i + 1 < table.size() && table[i] <= period; i += 2) {
    value = table[i + 1];
    peak = std::max(peak, std::abs(value));
    if (i + 3 < table.size() && table[i + 2] > period)
      value += (table[i + 3] - value) * (period - table[i]) / (table[i + 2] - table[i]);
  }
  return peak > std::abs(value) * (1 + 1e-9) ? kMissing : value;
}

}  // namespace

void LoadChanges::add(const LoadChanges& more) {
  overlay(stated.displacements, more.stated.displacements, more.renewed.contains("BOUNDARY"));
  overlay(temperatures, more.temperatures, false);
  add_up(stated.forces, more.stated.forces);
  add_up(stated.pressures, more.stated.pressures);
  add_up(surface_pressures, more.surface_pressures);
  std::ranges::copy(more.stated.body_loads, std::back_inserter(stated.body_loads));
  renewed.insert(more.renewed.begin(), more.renewed.end());
  if (!unhandled_load) unhandled_load = more.unhandled_load;
}

void LoadChanges::apply_later_step(const LoadChanges& later) {
  overlay(stated.displacements, later.stated.displacements, later.renewed.contains("BOUNDARY"));
  overlay(stated.forces, later.stated.forces, later.renewed.contains("CLOAD"));
  overlay(stated.pressures, later.stated.pressures, later.renewed.contains("DLOAD"));
  overlay(surface_pressures, later.surface_pressures, later.renewed.contains("DSLOAD"));
  overlay(temperatures, later.temperatures, later.renewed.contains("TEMPERATURE"));
  std::erase_if(stated.body_loads, [&](const Loads::BodyLoad& earlier) {
    return later.renewed.contains("DLOAD") ||
           std::ranges::any_of(later.stated.body_loads, [&](const auto& load) {
             return load.set == earlier.set && load.label == earlier.label;
           });
  });
  std::ranges::copy(later.stated.body_loads, std::back_inserter(stated.body_loads));
  if (!unhandled_load) unhandled_load = later.unhandled_load;
}

LoadChanges LoadChanges::supports_only() const {
  LoadChanges supports{.unhandled_load = unhandled_load};
  for (const auto& [freedom, value] : stated.displacements) supports.stated.displacements[freedom] = 0;
  return supports;
}

bool LoadChanges::loads_the_model() const {
  return stated.moves_supports() || !stated.forces.empty() || !stated.pressures.empty() ||
         !stated.body_loads.empty() || !surface_pressures.empty() || !temperatures.empty();
}

Loads LoadChanges::loads(const FeModel& deck) const {
  Loads result = stated;
  add_up(result.pressures, surface_pressures);
  std::erase_if(result.forces, [](const auto& force) { return force.second == 0; });
  if (temperatures.empty()) return result;
  result.temperatures = deck.initial_temperatures;
  result.temperatures.resize(deck.mesh.point_count(), kMissing);
  for (const auto& [point, temperature] : temperatures) result.temperatures[point] = temperature;
  return result;
}

LoadReader::LoadReader(const DeckText& lines, const FeModel& deck, Surfaces surfaces)
    : deck_(deck), surfaces_(std::move(surfaces)) {
  std::vector<double>* table = nullptr;
  DeckFields fields;
  lines.replay([&](const DeckLine& line) {
    if (line.keyword != nullptr) {
      const Keyword& keyword = *line.keyword;
      const bool is_plain = keyword.name == "AMPLITUDE" && keyword["TIME"] != "TOTALTIME" &&
                            !keyword.has("USER") && !keyword.has("SHIFTX") && !keyword.has("SHIFTY");
      table = is_plain ? &amplitudes_[keyword["NAME"]] : nullptr;
    } else if (table != nullptr) {
      fields.split(line);
      for (std::size_t field = 0; field < fields.size(); ++field) table->push_back(fields.number(field));
    }
  });
}

void LoadReader::begin(const DeckLine& line, double period, LoadChanges& changes) {
  const Keyword& keyword = *line.keyword;
  keyword_ = keyword.name;
  scale_ = 1;
  if (keyword["OP"] == "NEW") changes.renewed.insert(keyword.name);
  for (const Keyword::Parameter& parameter : keyword.parameters) {
    if (!is_listed(parameter.key, "|OP|AMPLITUDE|TYPE|"))
      note_unhandled_load(line, parameter.typed_key + " on " + keyword.typed_name, changes);
  }
  if (!keyword.has("AMPLITUDE")) return;
  const auto table = amplitudes_.find(keyword["AMPLITUDE"]);
  const double scale = table == amplitudes_.end() ? kMissing : final_value(table->second, period);
  if (is_known(scale)) scale_ = scale;
  if (!is_known(scale))
    note_unhandled_load(
        line, "an amplitude that is not a table over the step's time with its peak at the end", changes);
}

void LoadReader::read(const DeckFields& fields, LoadChanges& changes) const {
  if (keyword_ == "BOUNDARY") return read_support(fields, changes);
  if (keyword_ == "DLOAD" || keyword_ == "DSLOAD") return read_distributed(fields, changes);
  if (keyword_ == "CLOAD" && fields.label(1) > 6)
    fields.line().refuse("the degree of freedom is not 1 to 6", "Correct the line");
  for (const Label node : nodes_in(deck_, fields[0], fields.line())) {
    if (keyword_ == "CLOAD") {
      changes.stated.forces[{node, static_cast<int>(fields.label(1))}] += scale_ * fields.number(2);
    } else {
      changes.temperatures[*deck_.mesh.find_point(node)] = scale_ * fields.number(1);
    }
  }
}

void LoadReader::read_support(const DeckFields& fields, LoadChanges& changes) const {
  const double first = fields.number(1);
  const double last = std::max(first, fields.number(2));
  if (first < 1 || last > 6)
    note_unhandled_load(fields.line(), "a degree of freedom other than 1 to 6", changes);
  for (const Label node : nodes_in(deck_, fields[0], fields.line())) {
    for (int freedom = 1; freedom <= 6; ++freedom) {
      if (freedom >= first && freedom <= last)
        changes.stated.displacements[{node, freedom}] = scale_ * fields.number(3);
    }
  }
}

void LoadReader::read_distributed(const DeckFields& fields, LoadChanges& changes) const {
  const std::string target = Keyword::plain(fields[0]);
  const std::string label = Keyword::plain(fields[1]);
  if (label == "GRAV" || label == "CENTRIF") {
    Loads::BodyLoad& load =
        changes.stated.body_loads.emplace_back(Loads::BodyLoad{target, label, scale_ * fields.number(2)});
    if (!target.empty()) load.elements = labels_in(deck_.element_sets, target, fields.line());
    for (std::size_t field = 3; field < (label == "GRAV" ? 6 : 9); ++field)
      load.direction.push_back(fields.number(field));
    return;
  }
  std::optional<std::vector<FaceOfCell>> faces;
  if (const auto surface = surfaces_.find(target); label == "P" && surface != surfaces_.end()) {
    faces = surface->second;
  } else if (label.starts_with('P')) {
    faces = faces_in(deck_, target, label, fields.line());
  }
  if (!faces)
    return note_unhandled_load(fields.line(), "the load " + quote(label) + " on " + quote(fields[0]),
                               changes);
  for (const FaceOfCell& face : *faces)
    (keyword_ == "DLOAD" ? changes.stated.pressures : changes.surface_pressures)[face] +=
        scale_ * fields.number(2);
}

}  // namespace beadwise
