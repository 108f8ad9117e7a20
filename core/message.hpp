#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace beadwise {

/// A parameter of a workflow, and perhaps a value for it, as a message names them.
struct ParameterMention {
  std::string name;   ///< As the key of a deck spells it, such as "build_direction".
  std::string value;  ///< Such as "z". For a parameter that is a table, "KEY=VALUE". May be empty.
};

/// How a front end writes a parameter: "--build-direction z" on a command line, or `build_direction = "z"` in
/// a deck.
using ParameterSpelling = std::function<std::string(const ParameterMention& mention)>;

/// Text for a user, which may name parameters without knowing how the front end spells them:
///
///   "Give " + parameter("frame", "global") + " if they are in global axes"
class Message {
 public:
  Message(std::string text) : pieces_{{std::move(text)}} {}
  Message(const char* text) : Message(std::string(text)) {}
  Message(ParameterMention mention) : pieces_{{{}, std::move(mention)}} {}

  /// Without a spelling, each parameter is its name between backticks.
  [[nodiscard]] std::string text(const ParameterSpelling& spelling = {}) const;
  /// The parameters that it names, in order.
  [[nodiscard]] std::vector<ParameterMention> parameters() const;

  friend Message operator+(Message first, const Message& second) {
    first.pieces_.insert(first.pieces_.end(), second.pieces_.begin(), second.pieces_.end());
    return first;
  }

 private:
  struct Piece {
    std::string text;
    ParameterMention mention;  ///< Its name is empty for plain text.
  };

  std::vector<Piece> pieces_;
};

inline Message parameter(std::string_view name, std::string value = {}) {
  return ParameterMention{std::string(name), std::move(value)};
}

}  // namespace beadwise
