#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "core/units.hpp"

namespace beadwise {

/// A value of a TOML or JSON document, with its key and position. Readers turn these into typed records,
/// and each accessor throws an `InputError` that points at the value if it is of the wrong kind.
/// Keys match in any letter case.
class Node {
 public:
  enum class Kind : std::uint8_t { null, flag, number, text, list, table };

  static constexpr int kMostDepth = 32;

  Node() = default;
  Node(bool value) : kind_(Kind::flag), number_(value ? 1 : 0) {}
  /// A missing (NaN) or infinite number becomes null.
  Node(double value) : kind_(std::isfinite(value) ? Kind::number : Kind::null), number_(value) {}
  Node(int value) : Node(static_cast<double>(value)) {}
  Node(std::size_t value) : Node(static_cast<double>(value)) {}
  Node(std::string value) : kind_(Kind::text), text_(std::move(value)) {}
  Node(std::string_view value) : Node(std::string(value)) {}
  Node(const char* value) : Node(std::string(value)) {}

  static Node table(std::initializer_list<std::pair<std::string_view, Node>> entries = {});
  static Node list();
  template <class Items>
  static Node list(const Items& items) {
    Node result = list();
    for (const auto& item : items) result.push(item);
    return result;
  }
  /// An SI value as text in its customary unit, such as "0.2 mm", or as a plain number for a ratio.
  static Node from_quantity(double si, Dimension dimension);

  /// Adds an entry to a table, replacing any entry with that key, and returns the new entry.
  Node& set(std::string_view key, Node value);
  /// Appends an item to a list, or an entry to a table without checking for a duplicate key.
  void push(Node item, std::string key = {});
  /// Sets the position that errors about this value point to.
  Node&& placed(Position where) &&;
  /// Replaces this node's value and position, and keeps its key.
  void replace(Node value);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] const Position& where() const { return where_; }

  [[nodiscard]] bool flag() const;
  [[nodiscard]] double number() const;
  /// The value as a whole number, zero or more. This is not the number of children.
  [[nodiscard]] std::size_t count() const;
  [[nodiscard]] const std::string& text() const;
  /// The SI value of text such as "0.2 mm", or of a plain number for a ratio.
  [[nodiscard]] double quantity(Dimension dimension, Range possible = {}) const;
  /// The children of a list. `entries` gives those of a table.
  [[nodiscard]] const std::vector<Node>& items() const;
  [[nodiscard]] std::vector<double> numbers() const;
  /// As `numbers`, but refuses a list that does not have `size` items.
  [[nodiscard]] std::vector<double> numbers(std::size_t size) const;
  [[nodiscard]] const std::vector<Node>& entries() const;

  /// The entry of a table with this key. If there is none, `find` returns null and `at` throws.
  [[nodiscard]] const Node* find(std::string_view key) const;
  [[nodiscard]] Node* find(std::string_view key);
  [[nodiscard]] const Node& at(std::string_view key) const;
  /// Refuses a table with a key that is not in `keys`, or with a key given twice in different letter case.
  void allow_only(const std::vector<std::string>& keys) const;
  /// Refuses a document whose `version` is newer than `newest`. One without the key is version 1.
  void require_version(std::size_t newest) const;

  /// Throws an error about this value: "KEY PROBLEM. REMEDY."
  [[noreturn]] void refuse(const std::string& problem, const Message& remedy) const;

 private:
  void require(Kind kind) const;

  Kind kind_ = Kind::null;
  double number_ = 0;
  std::string text_;
  std::vector<Node> children_;
  std::string key_;
  Position where_;
};

/// The findings as a list of tables with the keys `file`, `line` and `message`.
Node findings_node(const std::vector<Finding>& findings);

}  // namespace beadwise
