#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cases/reports/report.hpp"
#include "core/choice.hpp"
#include "io/node.hpp"

namespace beadwise {

class Session;

/// What a step of a deck can hand to later steps.
enum class Product : std::uint8_t { nothing, coupons, model, card };

/// One input of a command, declared once. It is the option `--layer-height` on the command line and the key
/// `layer_height` in a deck, and its help serves both.
struct Parameter {
  enum class Kind : std::uint8_t {
    text,
    input,     ///< A path, or a built-in name among `choices`. In a deck it is relative to the deck.
    inputs,    ///< One or more files, folders of them, or patterns with *.
    output,    ///< A path. In a deck it is relative to the output folder.
    quantity,  ///< A number with a unit of `dimension`.
    count,
    flag,
    list,  ///< Texts: an array in a deck, a repeated option on the command line.
    map,   ///< A table in a deck, a repeated KEY=VALUE option on the command line.
  };
  enum class Use : std::uint8_t {
    optional,
    required,
    operand,  ///< Required, and given by its place on the command line.
    chained,  ///< An operand that a deck may leave to an earlier step.
  };

  std::string name;
  Kind kind = Kind::text;
  std::string help;
  Use use = Use::optional;
  std::string default_value;
  std::vector<std::string> choices;
  Dimension dimension = Dimension::ratio;
  Range possible;
  std::string option;  ///< Its name on the command line, if that is not made from `name`.
  /// An output folder whose files are one result, which displaces an earlier one as a whole.
  bool holds_one_result = false;
  /// For a chained parameter, the products that can stand in for it. Empty if the command can do without.
  std::vector<Product> accepts;

  [[nodiscard]] bool is_operand() const { return use == Use::operand || use == Use::chained; }
  [[nodiscard]] std::string option_name() const;

  static Parameter quantity(std::string name, Dimension dimension, Range possible, std::string help,
                            std::string default_value = {});
  /// The first choice is the default.
  static Parameter choice(std::string name, std::vector<std::string> choices, std::string help);
};

/// A mention as the command line spells it, such as "--column raster=none".
std::string option_spelling(const std::vector<Parameter>& parameters, const ParameterMention& mention);

/// The values of a command's parameters, checked against their declarations and with defaults filled in.
class Arguments {
 public:
  /// `given` is a table from a deck or the command line.
  Arguments(std::vector<Parameter> parameters, Node given);

  /// Whether it was given or has a default.
  [[nodiscard]] bool has(std::string_view name) const { return values_.find(name) != nullptr; }
  [[nodiscard]] const Node& operator[](std::string_view name) const { return values_.at(name); }
  [[nodiscard]] std::filesystem::path path(std::string_view name) const { return values_.at(name).text(); }
  [[nodiscard]] bool flag(std::string_view name) const { return has(name) && values_.at(name).flag(); }
  /// Empty if it has none.
  [[nodiscard]] std::string text(std::string_view name) const {
    return has(name) ? values_.at(name).text() : "";
  }
  /// SI; `kMissing` if it has none.
  [[nodiscard]] double quantity(std::string_view name) const;
  /// Empty if it has none.
  [[nodiscard]] std::vector<Node> items(std::string_view name) const;

  template <class Table>
  [[nodiscard]] const auto& pick(std::string_view name, const Table& table) const {
    return choose(table, values_.at(name).text(), name, values_.at(name).where());
  }

  [[nodiscard]] std::vector<std::filesystem::path> paths(std::string_view name) const;
  /// Of all its parameters, without built-in names.
  [[nodiscard]] std::vector<std::filesystem::path> input_files() const;
  /// The angles of a list, such as "0/90" or "±45". A plain number is in degrees.
  [[nodiscard]] std::vector<double> angles(std::string_view name) const;

  /// Refuses to go on without it, saying why it is needed.
  void require(std::string_view name, const std::string& reason) const;
  /// As the user would type it: an option on the command line, or a key in a deck.
  [[nodiscard]] std::string spell(const ParameterMention& mention) const;
  /// Throws an error of the library again, with its parameters spelt so, and pointing to where a wrong value
  /// was given.
  [[noreturn]] void restate(const InputError& error) const;
  [[nodiscard]] const Node& values() const { return values_; }

 private:
  [[nodiscard]] const Parameter& declared(std::string_view name) const;

  std::vector<Parameter> parameters_;
  Node values_;
};

/// A subcommand, and the deck step of the same name.
struct Command {
  std::string name;
  std::string summary;
  std::string details;
  std::vector<Parameter> parameters;
  std::string deck_output;  ///< Where its step writes within the output folder. Empty if it cannot be a step.
  Report (*run)(const Arguments& arguments, Session& session);

  Product makes = Product::nothing;
  /// Optional: what it would do, for a dry run.
  std::string (*plan)(const Arguments& arguments) = nullptr;

  /// Its table in a deck: the name with underscores.
  [[nodiscard]] std::string step_name() const;
};

/// In the order in which a deck runs them.
const std::vector<Command>& commands();

}  // namespace beadwise
