#include "cases/workflows/check.hpp"

#include "core/parallel.hpp"
#include "envelope/criteria.hpp"

namespace beadwise {
namespace {

[[noreturn]] void refuse_missing_build_direction() {
  throw MissingParameter("build_direction", "raster angles turn about it");
}

void require_raster_with_build_direction(const BeadLayout& layout) {
  if (layout.build_direction && layout.raster.empty())
    throw MissingParameter("raster", "the build direction alone does not say how the beads lie");
}

}  // namespace

StressJudge::StressJudge(const Card& card, BeadLayout layout)
    : criterion_(criterion_of(card)), layout_(std::move(layout)) {
  if (layout_.build_direction) require_direction(*layout_.build_direction, "build_direction");
  if (layout_.raster.empty()) return;
  require_raster(layout_.raster);
  if (!layout_.build_direction) refuse_missing_build_direction();
  layers_ = layer_maps(criterion_->card(), *layout_.build_direction, layout_.raster);
}

Verdict StressJudge::judge(const Stress& stress) const {
  require_raster_with_build_direction(layout_);
  return judge_layers(*criterion_, layers_, stress);
}

Verdict StressJudge::judge(const Stress& stress, double raster_angle) const {
  if (!layout_.build_direction) refuse_missing_build_direction();
  return criterion_->judge(to_material(stress, raster_axes(*layout_.build_direction, raster_angle)));
}

StressCheck check_stresses(const Card& card, std::span<const Stress> stresses, const CheckOptions& options) {
  constexpr std::size_t kStressesPerTask = 4096;
  const StressJudge judge(card, options.layout);
  std::vector<Verdict> verdicts(stresses.size());
  parallel_chunks(stresses.size(), kStressesPerTask, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) verdicts[i] = judge.judge(stresses[i]);
  });
  CheckTally tally;
  for (std::size_t i = 0; i < verdicts.size(); ++i) tally.add({verdicts[i]}, i);
  if (tally.worst.empty() || tally.worst[0].result.verdict.index == 0) refuse_zero_stresses({});
  return {std::move(verdicts), assess(std::move(tally), {}, options.min_reserve)};
}

MeshCheck check_mesh(const Card& card, const LoadCaseSource& load_cases, const CheckOptions& options) {
  const StressJudge judge(card, options.layout);
  require_raster_with_build_direction(options.layout);
  FieldCheck field(judge.criterion(), judge.layers());
  ResultRemarks remarks = load_cases([&](LoadCase&& load_case) { field.add(load_case); });
  field.close();
  Assessment assessment = assess(field, std::move(remarks.buckling), std::move(remarks.findings),
                                 options.min_reserve, remarks.source);
  return {std::move(field), std::move(assessment)};
}

}  // namespace beadwise
