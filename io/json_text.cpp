#include "io/json_text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/text.hpp"
#include "io/text_reader.hpp"

namespace beadwise {
namespace {

using Json = nlohmann::json;

/// Counts lines as the parser reads the text, because its SAX interface does not report them.
class LineCountingIterator {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  LineCountingIterator(const char* at, std::size_t* line) : at_(at), line_(line) {}
  reference operator*() const { return *at_; }
  bool operator==(const LineCountingIterator& other) const { return at_ == other.at_; }
  LineCountingIterator& operator++() {
    // The parser reads one character past a number, so a line end counts only once something follows it.
    *line_ += std::exchange(after_line_end_, *at_ == '\n') ? 1 : 0;
    ++at_;
    return *this;
  }

 private:
  const char* at_;
  std::size_t* line_;
  bool after_line_end_ = false;
};

class NodeBuilder final : public Json::json_sax_t {
 public:
  explicit NodeBuilder(std::string source) : where_{std::move(source), 1} {}

  std::size_t* line() { return &where_.line; }
  Node take_result() { return std::move(result_); }

  bool null() override { return add(Node().placed(where_)); }
  bool boolean(bool value) override { return add(Node(value).placed(where_)); }
  bool number_integer(number_integer_t value) override { return add_number(static_cast<double>(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add_number(static_cast<double>(value)); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add_number(value); }
  bool string(string_t& value) override { return add(Node(value).placed(where_)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Node::table()); }
  bool start_array(std::size_t /*size*/) override { return open(Node::list()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool key(string_t& value) override {
    open_.back().second = value;
    return true;
  }
  bool parse_error(std::size_t /*byte*/, const std::string& token,
                   const Json::exception& /*error*/) override {
    throw InputError(where_, "not valid JSON near " + quote(token),
                     "Check that the file is complete, or generate it again");
  }

 private:
  bool add_number(double value) { return add(Node(value).placed(where_)); }
  bool add(Node value) {
    if (open_.empty()) {
      result_ = std::move(value);
    } else {
      open_.back().first.push(std::move(value), open_.back().second);
    }
    return true;
  }
  bool open(Node container) {
    if (open_.size() >= Node::kMostDepth)
      throw InputError(where_, "values are nested more than 32 deep", "Use fewer levels");
    open_.emplace_back(std::move(container).placed(where_), "");
    return true;
  }
  bool close() {
    Node finished = std::move(open_.back().first);
    open_.pop_back();
    return add(std::move(finished));
  }

  Position where_;
  std::vector<std::pair<Node, std::string>> open_;  ///< The unfinished containers, each with its latest key.
  Node result_;
};

std::string quoted_text(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_of(const Node& node, std::size_t indent, std::size_t line_width) {
  if (node.kind() == Node::Kind::null) return "null";
  if (node.kind() == Node::Kind::flag) return node.flag() ? "true" : "false";
  if (node.kind() == Node::Kind::text) return quoted_text(node.text());
  if (node.kind() == Node::Kind::number) {
    const bool whole = std::abs(node.number()) < 1e15 && node.number() == std::floor(node.number());
    return format_number(node.number(), whole ? 16 : 0);
  }
  const bool table = node.kind() == Node::Kind::table;
  const std::vector<Node>& children = table ? node.entries() : node.items();
  std::vector<std::string> pieces;
  std::size_t length = indent;
  for (const Node& child : children) {
    pieces.push_back((table ? quoted_text(child.key()) + ": " : "") + json_of(child, indent + 2, line_width));
    length += pieces.back().size() + 2;
  }

  const bool numbers = !table && std::ranges::all_of(children, [](const Node& child) {
    return child.kind() == Node::Kind::number;
  });
  const std::string open = table ? "{" : "[";
  const std::string close = table ? "}" : "]";
  if (numbers || length <= line_width) return open + join(pieces) + close;
  const std::string line = "\n" + std::string(indent, ' ');
  return open + line + "  " + join(pieces, "," + line + "  ") + line + close;
}

}  // namespace

Node parse_json(std::string_view text, const std::string& source) {
  NodeBuilder builder(source);
  Json::sax_parse(LineCountingIterator(text.data(), builder.line()),
                  LineCountingIterator(text.data() + text.size(), builder.line()), &builder);
  return builder.take_result();
}

Node read_json(const std::filesystem::path& path) {
  return parse_json(read_text(path, std::size_t{64} << 20U), path.string());
}

std::string to_json(const Node& node) {
  constexpr std::size_t kLineWidth = 110;
  return json_of(node, 0, kLineWidth) + "\n";
}

std::string to_json_line(const Node& node) { return json_of(node, 0, SIZE_MAX) + "\n"; }

}  // namespace beadwise
