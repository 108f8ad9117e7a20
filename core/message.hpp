#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace beadwise {

/// A reference within a message to a parameter of a workflow, optionally with a suggested value.
struct ParameterMention {
  std::string name;   ///< Spelt as its key in a TOML deck, such as "build_direction".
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

  /// The message as plain text. If `spelling` is empty, each parameter appears as its name between backticks.
  [[nodiscard]] std::string text(const ParameterSpelling& spelling = {}) const;
  /// The parameters that the message mentions, in order.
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

/// A piece of a message that mentions one parameter.
inline Message parameter(std::string_view name, std::string value = {}) {
  return ParameterMention{std::string(name), std::move(value)};
}

}  // namespace beadwise
