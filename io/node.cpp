#include "io/node.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/text.hpp"

namespace beadwise {

Node Node::table(std::initializer_list<std::pair<std::string_view, Node>> entries) {
  Node result;
  result.kind_ = Kind::table;
  for (const auto& [key, value] : entries) result.push(value, std::string(key));
  return result;
}

Node Node::list() {
  Node result;
  result.kind_ = Kind::list;
  return result;
}

Node Node::from_quantity(double si, Dimension dimension) {
  if (dimension == Dimension::ratio) return si;
  return format_quantity(si, dimension, 12);
}

Node& Node::set(std::string_view key, Node value) {
  Node* entry = find(key);
  if (entry == nullptr) entry = &children_.emplace_back();
  *entry = std::move(value);
  entry->key_ = key;
  return *entry;
}

void Node::push(Node item, std::string key) {
  item.key_ = std::move(key);
  children_.push_back(std::move(item));
}

Node&& Node::placed(Position where) && {
  where_ = std::move(where);
  return std::move(*this);
}

void Node::replace(Node value) {
  value.key_ = std::move(key_);
  *this = std::move(value);
}

void Node::refuse(const std::string& problem, const Message& remedy) const {
  throw InputError(where_,
                   (where_.is_option ? "this"
                    : key_.empty()   ? "the value"
                                     : one_line(key_)) +
                       " " + problem,
                   remedy);
}

void Node::require(Kind kind) const {
  constexpr std::array kNames{"empty", "true or false", "a number", "text in quotes", "a list", "a table"};
  if (kind_ == kind) return;
  refuse(fmt::format("is {}", kNames.at(static_cast<std::size_t>(kind_))),
         fmt::format("It must be {}", kNames.at(static_cast<std::size_t>(kind))));
}

bool Node::flag() const {
  require(Kind::flag);
  return number_ != 0;
}

double Node::number() const {
  if (kind_ == Kind::text) return quantity(Dimension::ratio);
  require(Kind::number);
  return number_;
}

std::size_t Node::count() const {
  constexpr double kLargest = 1e15;
  const double value = number();
  if (value < 0 || value > kLargest || value != std::floor(value)) {
    refuse("is " + format_number(value), "It must be a whole number, zero or more");
  }
  return static_cast<std::size_t>(value);
}

const std::string& Node::text() const {
  require(Kind::text);
  return text_;
}

double Node::quantity(Dimension dimension, Range possible) const {
  const std::string name = key_.empty() ? "the value" : one_line(key_);
  const std::string written = kind_ == Kind::number ? format_number(number_, 0) : text();
  return require_within(parse_quantity(written, dimension, name, where_), possible, dimension, name, where_);
}

const std::vector<Node>& Node::items() const {
  require(Kind::list);
  return children_;
}

std::vector<double> Node::numbers() const {
  std::vector<double> values;
  values.reserve(items().size());
  for (const Node& item : items()) values.push_back(item.number());
  return values;
}

std::vector<double> Node::numbers(std::size_t size) const {
  if (items().size() != size)
    refuse("has " + count_of(items().size(), "item"), fmt::format("It must have {}", size));
  return numbers();
}

const std::vector<Node>& Node::entries() const {
  require(Kind::table);
  return children_;
}

const Node* Node::find(std::string_view key) const {
  auto found = std::ranges::find(entries(), key, &Node::key_);
  if (found == children_.end()) {
    found = std::ranges::find(children_, fold(key), [](const Node& entry) { return fold(entry.key_); });
  }
  return found == children_.end() ? nullptr : &*found;
}

Node* Node::find(std::string_view key) { return const_cast<Node*>(std::as_const(*this).find(key)); }

const Node& Node::at(std::string_view key) const {
  if (const Node* entry = find(key)) return *entry;
  throw InputError(where_,
                   fmt::format("{} is missing{}", key, key_.empty() ? "" : " from [" + one_line(key_) + "]"),
                   "Add it");
}

void Node::allow_only(const std::vector<std::string>& keys) const {
  std::set<std::string> allowed;
  for (const std::string& key : keys) allowed.insert(fold(key));
  std::set<std::string> seen;
  for (const Node& entry : entries()) {
    if (!allowed.contains(fold(entry.key_))) {
      throw InputError(
          entry.where_,
          "unknown key " + quote(entry.key_) + (key_.empty() ? "" : " in [" + one_line(key_) + "]"),
          "The keys here are: " + join(keys));
    }
    if (!seen.insert(fold(entry.key_)).second) entry.refuse("is given twice", "Keep one");
  }
}

void Node::require_version(std::size_t newest) const {
  const Node* version = find("version");
  if (version == nullptr || (version->count() >= 1 && version->count() <= newest)) return;
  version->refuse(fmt::format("is {}, and this program reads up to {}", version->count(), newest),
                  "Use a newer beadwise");
}

Node findings_node(const std::vector<Finding>& findings) {
  Node list = Node::list();
  for (const Finding& finding : findings)
    list.push(Node::table(
        {{"file", finding.where.source}, {"line", finding.where.line}, {"message", finding.message}}));
  return list;
}

}  // namespace beadwise
