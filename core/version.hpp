#pragma once

#include <string>

namespace beadwise {

/// "beadwise" and its version, as written into every generated file.
std::string program_signature();

}  // namespace beadwise
