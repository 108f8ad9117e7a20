// Prints the cards that a library other than the built-in one gives, so that spools can be held out of it.
// Usage: held_out_cards LIBRARY.toml < lines of "POLYMER FLAT_MPA", where a flat strength of 0 is none.

#include <iostream>

#include "io/json_text.hpp"
#include "io/toml_text.hpp"
#include "materials/assumptions.hpp"
#include "materials/card_file.hpp"
#include "materials/datasheet.hpp"

int main(int argc, char** argv) {
  using namespace beadwise;
  try {
    const SpoolLibrary library(read_toml(argc == 2 ? argv[1] : ""));
    Card card;
    card.basis = Basis::b;
    for (double flat = 0; std::cin >> card.polymer >> flat;) {
      const Datasheet sheet{flat > 0 ? flat * kMegapascal : kMissing};
      std::cout << to_json_line(to_node(with_assumptions(with_datasheet(card, sheet, library), library)))
                << "\n";
    }
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
}
