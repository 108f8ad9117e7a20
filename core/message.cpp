#include "core/message.hpp"

namespace beadwise {

std::string Message::text(const ParameterSpelling& spelling) const {
  std::string result;
  for (const auto& [plain, mention] : pieces_) {
    result += plain;
    if (mention.name.empty()) continue;
    result += spelling ? spelling(mention)
                       : "`" + mention.name + (mention.value.empty() ? "`" : "` " + mention.value);
  }
  return result;
}

std::vector<ParameterMention> Message::parameters() const {
  std::vector<ParameterMention> mentions;
  for (const Piece& piece : pieces_) {
    if (!piece.mention.name.empty()) mentions.push_back(piece.mention);
  }
  return mentions;
}

}  // namespace beadwise
