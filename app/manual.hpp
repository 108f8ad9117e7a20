#pragma once

#include <string>

namespace beadwise {

/// Both come from the commands' own declarations.
std::string man_page();
std::string bash_completion();

}  // namespace beadwise
