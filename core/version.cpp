#include "core/version.hpp"

namespace beadwise {

std::string program_signature() { return "beadwise " BEADWISE_VERSION; }

}  // namespace beadwise
