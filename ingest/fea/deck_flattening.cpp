#include "ingest/fea/deck_flattening.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

#include "core/number.hpp"
#include "core/text.hpp"
#include "ingest/fea/deck_assembly.hpp"
#include "ingest/fea/deck_keywords.hpp"

namespace beadwise {
namespace {

using Fields = std::vector<std::string>;

bool is_outline(const Keyword& keyword) {
  return keyword.name == "ELEMENT" &&
         (keyword["TYPE"].starts_with("CP") ||
          (keyword["TYPE"].starts_with("T3D") && keyword["ELSET"].starts_with("LINE")));
}

/// The degrees of freedom that a named support of Abaqus holds. Empty for any other word.
std::string_view freedoms_of(const std::string& word) {
  static const std::map<std::string, std::string_view> supports{
      {"ENCASTRE", "123456"}, {"PINNED", "123"}, {"XSYMM", "156"},  {"YSYMM", "246"},
      {"ZSYMM", "345"},       {"XASYMM", "234"}, {"YASYMM", "135"}, {"ZASYMM", "126"}};
  const auto found = supports.find(word);
  return found == supports.end() ? "" : found->second;
}

/// Respells the lines of a deck without parts.
class Respeller {
 public:
  explicit Respeller(DeckText& lines) : lines_(lines) {}

  void read(const DeckLine& line) {
    if (line.keyword != nullptr) return begin(line);
    if (!keyword_) return;
    has_data_ = true;
    fields_.split(line);
    bool is_plain = !needs_respelling_ && fields_.size() <= kMostFields;
    for (std::size_t i = 0; i < fields_.size(); ++i)
      is_plain = is_plain && fields_[i].size() <= kLongestNumber;
    if (keyword_->name == "NODE") highest_node_ = std::max(highest_node_, fields_.label(0));
    if (keyword_->name == "NODE" && keyword_->has("NSET")) note_member(0);
    if (is_plain || keyword_->name == "HEADING") return lines_.add(line.text, line);
    respell(line);
  }

 private:
  static constexpr std::size_t kMostFields = 16;
  /// Leaves labels free for reference nodes that the deck defines further on.
  static constexpr Label kRotationNodeGap = 1009;

  void begin(const DeckLine& line) {
    // Without data a coupling of Abaqus holds every freedom, and one of ccx none.
    if (keyword_ && !has_data_ && keyword_->is_among("|KINEMATIC|DISTRIBUTING|"))
      lines_.add(keyword_->name == "KINEMATIC" ? "1,3" : "1,6", line);
    has_data_ = false;
    Keyword typed = *line.keyword;
    // The two differ only for nodes that can turn, which those of solids cannot.
    for (const char* synonym : {"TIENSET", "PINNSET"}) {
      if (typed.has(synonym)) typed.set("NSET", typed[synonym]);
      typed.erase(synonym);
    }
    keyword_ = typed.is_among("|LOADCASE|ENDLOADCASE|")
                   ? typed
                   : keyword_for_ccx({line.text, &typed, line.file, line.number});
    if (keyword_ && is_outline(*keyword_)) keyword_.reset();
    if (!keyword_) return;
    needs_respelling_ = keyword_->is_among("|BOUNDARY|EQUATION|KINEMATIC|NSET|SURFACE|");
    if (keyword_->name == "ELEMENT" && is_listed(typed["TYPE"], "|C3D8|C3D8R|"))
      keyword_->set("TYPE", "C3D8I");
    for (const char* key : {"REFNODE", "ROTNODE"}) {
      if (keyword_->has(key)) keyword_->set(key, single_node(typed[key], line));
    }
    if (keyword_->name == "RIGIDBODY" && keyword_->has("REFNODE") && !keyword_->has("ROTNODE")) {
      keyword_->set("ROT NODE", std::to_string(highest_node_ += kRotationNodeGap));
      lines_.add("*NODE", line);
      lines_.add(fmt::format("{},0,0,0", highest_node_), line);
    }
    lines_.add(keyword_->text(), line);
  }

  void respell(const DeckLine& line) {
    Fields fields;
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      const bool is_long = fields_[i].size() > kLongestNumber && fields_.is_number(i);
      fields.push_back(is_long ? format_number(fields_.number(i), 12) : std::string(fields_[i]));
    }
    const std::string& name = keyword_->name;
    if (const std::string_view held = freedoms_of(Keyword::plain(fields_[1]));
        name == "BOUNDARY" && !held.empty()) {
      for (const char freedom : held) lines_.add(fmt::format("{0},{1},{1}", fields[0], freedom), line);
      return;
    }
    if (name == "KINEMATIC" && fields_.number(0) > 3) return;
    if (name == "KINEMATIC" && fields_.number(1) > 3) fields[1] = "3";
    // The weight of a node has no use in a coupling that is uniform.
    if (name == "SURFACE" && (*keyword_)["TYPE"] == "NODE") fields.resize(1);
    for (std::size_t i = 0; name == "EQUATION" && i + 2 < fields.size(); i += 3)
      fields[i] = single_node(Keyword::plain(fields[i]), line);
    for (std::size_t i = 0; name == "NSET" && i < (keyword_->has("GENERATE") ? 2 : fields.size()); ++i)
      note_member(i);
    const std::size_t each_line = keyword_->is_among("|ELEMENT|NSET|ELSET|") ? kMostFields : fields.size();
    for (std::size_t first = 0; first < fields.size(); first += each_line) {
      const auto piece = std::span(fields).subspan(first, std::min(each_line, fields.size() - first));
      lines_.add(join({piece.begin(), piece.end()}, ","), line);
    }
  }

  void note_member(std::size_t field) {
    if (fields_[field].empty()) return;
    std::string& only = only_members_.try_emplace((*keyword_)["NSET"], fields_[field]).first->second;
    if (only != fields_[field]) only.clear();
  }

  /// Where ccx needs a node's label, Abaqus also takes a set of one node.
  [[nodiscard]] std::string single_node(const std::string& name, const DeckLine& line) const {
    const auto set = only_members_.find(name);
    const std::string& node = set == only_members_.end() ? name : set->second;
    if (!parse_machine_number(node))
      line.refuse(quote(name) + " is neither a node nor a set of one node", "Give the node's label");
    return node;
  }

  DeckText& lines_;
  std::optional<Keyword> keyword_;  ///< Empty while its lines are left out.
  bool has_data_ = false, needs_respelling_ = false;
  DeckFields fields_;
  Label highest_node_ = 0;
  std::map<std::string, std::string> only_members_;  ///< Of each node set; empty if it has several.
};

}  // namespace

FlatDeck flatten_deck(const std::filesystem::path& path) {
  FlatDeck deck;
  Respeller respeller(deck.lines);
  deck.files = read_assembled_lines(path, [&](const DeckLine& line) { respeller.read(line); });
  return deck;
}

}  // namespace beadwise
