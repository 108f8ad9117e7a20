#include "cases/commands/envelope_delivery.hpp"

#include "cases/reports/envelope_files.hpp"
#include "cases/reports/envelope_report.hpp"

namespace beadwise {

Report deliver_envelope(const Envelope& envelope, const std::vector<Triple>& triples,
                        std::span<const Stress> measured, const std::filesystem::path& folder,
                        Session& session) {
  std::vector<const Criterion*> criteria{envelope.criterion.get()};
  if (envelope.mean) criteria.push_back(envelope.mean.get());
  write_envelope(criteria, triples, measured, folder, session.files);
  session.card = envelope.card();
  session.exhibits.mean_card = envelope.mean ? std::optional(envelope.mean->card()) : std::nullopt;
  if (!measured.empty()) session.exhibits.failure_points.assign(measured.begin(), measured.end());
  return envelope_report(envelope);
}

}  // namespace beadwise
