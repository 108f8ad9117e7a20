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
    operand,  ///< Required, and positional on the command line.
    optional_operand,
    chained,  ///< An operand that a deck may leave to an earlier step.
  };

  std::string name;
  Kind kind = Kind::text;
  /// A complete noun phrase, or an imperative for a flag. It also follows "NAME is missing: ".
  std::string help;
  Use use = Use::optional;
  std::string default_value;
  std::vector<std::string> choices;
  Dimension dimension = Dimension::ratio;
  Range possible;      ///< The values that a quantity (in SI) or a count may take.
  std::string option;  ///< Its name on the command line, if that is not made from `name`.
  /// True for an output folder whose files form one result, which replaces an earlier result as a whole.
  bool holds_one_result = false;
  /// For a chained parameter, the products that can stand in for it. Empty if the command can do without.
  std::vector<Product> accepts;
  bool takes_polymer_name = false;  ///< Whether an input may be a name of the library of spools.

  /// Whether this value of an input names something built in, and not a file.
  [[nodiscard]] bool is_built_in(const std::filesystem::path& value) const;
  [[nodiscard]] bool is_operand() const { return use >= Use::operand; }
  [[nodiscard]] std::string option_name() const;

  static Parameter quantity(std::string name, Dimension dimension, Range possible, std::string help,
                            std::string default_value = {});
  /// The first choice is the default.
  static Parameter choice(std::string name, std::vector<std::string> choices, std::string help);
};

/// A parameter that an error mentions, as the command line spells it, such as "--column raster=none".
std::string option_spelling(const std::vector<Parameter>& parameters, const ParameterMention& mention);

/// The values of a command's parameters, checked against their declarations and with defaults filled in.
class Arguments {
 public:
  /// `given` is a table from a deck or the command line.
  Arguments(std::vector<Parameter> parameters, Node given);

  /// Whether the parameter was given or has a default.
  [[nodiscard]] bool has(std::string_view name) const { return values_.find(name) != nullptr; }
  [[nodiscard]] const Node& operator[](std::string_view name) const { return values_.at(name); }
  [[nodiscard]] std::filesystem::path path(std::string_view name) const { return values_.at(name).text(); }
  [[nodiscard]] bool flag(std::string_view name) const { return has(name) && values_.at(name).flag(); }
  /// Empty if the parameter has no value.
  [[nodiscard]] std::string text(std::string_view name) const {
    return has(name) ? values_.at(name).text() : "";
  }
  /// In SI; `kMissing` if the parameter has no value.
  [[nodiscard]] double quantity(std::string_view name) const;
  /// The items of a list; empty if the parameter has no value.
  [[nodiscard]] std::vector<Node> items(std::string_view name) const;

  /// The entry of `table` that the parameter's value names. Refuses any other name.
  template <class Table>
  [[nodiscard]] const auto& pick(std::string_view name, const Table& table) const {
    return choose(table, values_.at(name).text(), name, values_.at(name).where());
  }

  /// The files of an `inputs` parameter, with folders and patterns expanded.
  [[nodiscard]] std::vector<std::filesystem::path> paths(std::string_view name) const;
  /// The input files of all parameters. The names of built-in materials are left out.
  [[nodiscard]] std::vector<std::filesystem::path> input_files() const;
  /// The angles, in radians, of a list such as "0/90" or "±45". A number without a unit is read as degrees.
  [[nodiscard]] std::vector<double> angles(std::string_view name) const;

  /// Throws an `InputError` if the parameter has no value. `reason` says why it is needed.
  void require(std::string_view name, const std::string& reason) const;
  /// A parameter as the user would type it: an option on the command line, or a key in a deck.
  [[nodiscard]] std::string spell(const ParameterMention& mention) const;
  /// Rethrows an error of the library with its parameters spelt by `spell`, and with the position at which a
  /// wrong value was given.
  [[noreturn]] void restate(const InputError& error) const;
  /// Spells the parameters that these findings name in the same way.
  void restate(std::vector<Finding>& findings) const;
  [[nodiscard]] const Node& values() const { return values_; }

 private:
  [[nodiscard]] const Parameter& declared(std::string_view name) const;

  std::vector<Parameter> parameters_;
  Node values_;
};

/// A subcommand, and the deck step of the same name.
struct Command {
  std::string name;
  std::string summary;  ///< One line, without a full stop.
  std::string details;  ///< The end of its help, in lines of at most 100 columns.
  std::vector<Parameter> parameters;
  std::string deck_output;  ///< Where its step writes within the output folder. Empty if it cannot be a step.
  Report (*run)(const Arguments& arguments, Session& session);

  Product makes = Product::nothing;
  /// Says what the command would do, for a dry run. May be null.
  std::string (*plan)(const Arguments& arguments) = nullptr;

  /// The name of its table in a deck: `name` with underscores for hyphens.
  [[nodiscard]] std::string step_name() const;
};

/// All commands, in the order in which a deck runs them.
const std::vector<Command>& commands();

}  // namespace beadwise
