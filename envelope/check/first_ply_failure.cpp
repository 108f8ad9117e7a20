#include "envelope/check/first_ply_failure.hpp"

namespace beadwise {

PlyFailure first_ply_failure(const Criterion& criterion, const Laminate& laminate, const Stress& stress) {
  // Plies that are equal by symmetry differ by rounding, which must not decide which of them is reported.
  constexpr double kRounding = 1e-12;
  PlyFailure first;
  for (std::size_t ply = 0; ply < laminate.layer_stress.size(); ++ply) {
    const Verdict verdict = criterion.judge(laminate.layer_stress[ply] * stress);
    if (verdict.index > first.verdict.index * (1 + kRounding)) first = {ply, verdict};
  }
  return first;
}

}  // namespace beadwise
