#pragma once

#include <string>

namespace beadwise {

/// The manual page, in roff, made from the declarations of the commands.
std::string man_page();
/// A completion script for bash, made from the same declarations.
std::string bash_completion();

}  // namespace beadwise
