#include "cases/deck/run_report.hpp"

#include <fmt/core.h>

#include "cases/reports/model_sections.hpp"
#include "cases/reports/summaries.hpp"
#include "envelope/criteria.hpp"
#include "envelope/predicted_card.hpp"
#include "io/toml_text.hpp"
#include "materials/evidence.hpp"
#include "viz/envelope_plots.hpp"

namespace beadwise {
namespace {

void add_verdicts(const Deck& deck, const std::vector<Report>& reports, const Session& session, Page& page) {
  bool any = false;
  for (const bool alarming : {true, false}) {
    for (std::size_t i = 0; i < reports.size(); ++i) {
      if (reports[i].verdict.empty() || reports[i].alarming != alarming) continue;
      page.verdict(fmt::format("{} [{}]", reports[i].verdict, deck.steps[i].command->step_name()), alarming);
      any = true;
    }
  }
  if (!any) {
    page.verdict(
        "No load was checked, so there is no verdict on a part." +
            (session.card
                 ? fmt::format(" The card holds {}: {} and {}.", describe_basis(*session.card),
                               session.card->text_of(Property::Xt), session.card->text_of(Property::Yt))
                 : ""),
        false);
  }
  if (session.card && session.card->recipe == Recipe::study)
    page.verdict("UNSAFE: the study's recipe overstates shear and biaxial strength. Do not design with it.",
                 true);
  if (session.card && session.card->extrapolated)
    page.verdict("The card's setting lies outside the calibrated range.", true);
  page.paragraph(
      "Not covered: creep, fatigue, impact, heat, moisture, chemicals and ageing. The values are static "
      "strengths at room temperature, and hold no safety factor.");
}

void add_card(const Card& card, const std::optional<Card>& mean, Page& page) {
  page.heading("Material");
  page.paragraph(fmt::format(
      "{}: {}, by the criterion {}. {} Axis 1 is along the bead, 2 across it, and 3 the build direction.",
      card.name, describe_basis(card), card.criterion,
      describe_evidence(card) + " " + join(card.notes, " ")));
  Node rows = Node::list();
  for (const PropertyInfo& info : all_properties()) {
    if (!card.has(info.property)) continue;
    const bool differs = mean && mean->has(info.property) && info.section == "strength";
    rows.push(Node::table({{"", info.name},
                           {"value", format_quantity(card[info.property], info.dimension)},
                           {"mean", differs ? format_quantity((*mean)[info.property], info.dimension) : ""},
                           {"source", name_in(kProvenances, card.entry(info.property).provenance)}}));
  }
  page.table(rows);
}

/// The failure points, and the coupons that were printed at the card's setting.
std::vector<Stress> measured_points(const Session& session) {
  // A chosen relative tolerance: it admits rounding in a table, and no neighbouring level of a setting.
  constexpr double kSameSetting = 0.02;
  const Exhibits& exhibits = session.exhibits;
  std::vector<Stress> points = exhibits.failure_points;
  if (!exhibits.coupons || !exhibits.setting) return points;
  const Setting wanted = session.model->complete_solid(*exhibits.setting).setting;
  for (const Coupon& coupon : exhibits.coupons->coupons) {
    const Setting& printed = coupon.setting;
    const auto differs = [&](const auto& key) {
      return key.member != &Setting::angle &&
             std::abs(printed.*key.member / wanted.*key.member - 1) > kSameSetting;
    };
    const auto is_other = [&](const Trait& trait) {
      return !is_sample_trait(trait.name) &&
             (wanted.trait(trait.name) == nullptr || wanted.trait(trait.name)->key != trait.key);
    };
    if (!is_known(coupon.strength) || printed.trait(kLayupTrait) != nullptr ||
        std::ranges::any_of(setting_keys(), differs) || std::ranges::any_of(printed.traits, is_other))
      continue;
    Stress& stress = points.emplace_back(printed.upright ? Stress{0, 0, 1} : off_axis_pull(printed.angle));
    for (double& component : stress) component = std::abs(component) < 1e-9 ? 0 : component * coupon.strength;
  }
  return points;
}

void add_envelope(const Session& session, Page& page) {
  const Exhibits& exhibits = session.exhibits;
  const CriterionKind& kind = criterion_kind_of(*session.card);
  const auto main = kind.make(*session.card);
  const auto mean = exhibits.mean_card ? kind.make(*exhibits.mean_card) : nullptr;
  std::vector<const Criterion*> criteria{main.get()};
  if (mean) criteria.push_back(mean.get());
  const std::vector<Stress> measured = measured_points(session);

  page.heading("Failure envelope");
  Scene scene = envelope_scene(*main, {0, 1, 3});
  const std::size_t first_key = scene.legend.size();
  scene.legend.insert(scene.legend.end(), {{measured.empty() ? "" : "measured failure", "#000000"},
                                           {exhibits.loads.empty() ? "" : "load", "#d7191c"}});
  for (const Stress& stress : select(measured, even_sample(measured.size(), 500))) {
    if (stress[2] == 0 && stress[4] == 0 && stress[5] == 0)
      scene.marks.push_back({{stress[0], stress[1], stress[3]}, first_key});
  }
  for (const Verdict& load : exhibits.loads)
    scene.marks.push_back({{load.stress[0], load.stress[1], load.stress[3]}, first_key + 1});
  page.scene(scene);
  page.paragraph(std::string("Drag to turn it.") +
                 (exhibits.loads.empty() ? ""
                                         : " The loads are the worst places, without their stresses between "
                                           "layers, so one that lies inside may still fail."));
  for (const auto& [first, second] : {std::array<std::size_t, 2>{0, 1}, {0, 3}, {1, 3}, {0, 2}, {2, 5}}) {
    Plot plot = section_plot(criteria, first, second, measured);
    plot.title =
        fmt::format("Section over {} and {}", kComponentSymbols.at(first), kComponentSymbols.at(second));
    plot.subtitle = "the other stresses are zero";
    page.plot(plot);
  }
  page.plot(raster_angle_plot(criteria));
}

void add_places(const Exhibits& exhibits, Page& page) {
  constexpr std::size_t kMostFacets = 300'000;
  if (!exhibits.worst) return;
  page.heading("Where it breaks");
  if (exhibits.part && exhibits.part->facets.size() <= kMostFacets) page.scene(*exhibits.part);
  if (exhibits.part && exhibits.part->facets.size() > kMostFacets)
    page.paragraph("The mesh is too large to show here. Open the .vtu in ParaView.");
  Node rows = Node::list();
  for (const auto& [label, load_case, verdict] : exhibits.worst->places) {
    rows.push(Node::table(
        {{exhibits.worst->noun, label},
         {"load case", load_case},
         {"reserve factor", std::isfinite(verdict.reserve()) ? round_down(verdict.reserve(), 4) : kMissing},
         {"mode", mode_text(verdict)},
         {"governed by", verdict.mode == Mode::none ? Node() : describe(verdict.governing).name},
         {"source", verdict.provenance == Provenance::assumed ? "assumed" : ""}}));
  }
  page.table(rows);
  for (const Finding& finding : exhibits.worst->findings) page.paragraph(finding.message);
}

}  // namespace

std::string run_report(const Deck& deck, const std::vector<Report>& reports, const Session& session,
                       const Node& record) {
  Page page(deck.name.empty() ? deck.path.stem().string() : deck.name);
  add_verdicts(deck, reports, session, page);
  if (session.model) add_model_sections(*session.model, session.exhibits.coupons.get(), page);
  if (session.card) {
    add_card(*session.card, session.exhibits.mean_card, page);
    add_envelope(session, page);
  }
  add_places(session.exhibits, page);
  if (const std::optional<TradeOff>& trade_off = session.exhibits.trade_off) {
    page.heading("Time against strength");
    page.plot(trade_off->plot);
    page.table(trade_off->records);
  }
  page.heading("Record");
  page.paragraph(fmt::format("Made by {} from these inputs. run.json has the same, with the resolved deck.",
                             record.at("program").text()));
  Node inputs = Node::list();
  for (const Node& input : record.at("inputs").entries())
    inputs.push(Node::table({{"file", input.key()}, {"SHA-256", input}}));
  page.table(inputs);
  page.listing("The resolved deck", to_toml(deck.resolved));
  for (std::size_t i = 0; i < reports.size(); ++i)
    page.listing("What [" + deck.steps[i].command->step_name() + "] printed", reports[i].text);
  return page.html();
}

}  // namespace beadwise
