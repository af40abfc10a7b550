#include "base/message.h"

#include "base/buffer.h"
#include "base/hints.h"
#include "base/invisible.h"
#include "base/json.h"
#include "base/utf8.h"

namespace rowtree {

ROWTREE_APART Piece::Piece(std::string_view text) : text_(text) {}
ROWTREE_APART Piece::Piece(const std::string& text) : text_(text) {}
ROWTREE_APART Piece::Piece(const char* text) : text_(text) {}

void Piece::append_to(std::string& text) const {
  if (is_number_) {
    text += std::to_string(number_);
  } else {
    text += text_;
  }
}

ROWTREE_APART std::string concat(Pieces pieces) {
  std::string text;
  for (const Piece& piece : pieces) piece.append_to(text);
  return text;
}

ROWTREE_APART std::string excerpt(std::string_view text) {
  constexpr std::size_t kMostBytes = 80;
  Buffer shown(utf8::prefix(text, kMostBytes));
  if (shown.size() < text.size()) shown.append("…");
  Buffer quoted;
  append_json_string(quoted, shown.view());
  std::string visible;
  for (std::string_view rest = quoted.view(); !rest.empty();) {
    const std::string_view bytes = rest.substr(0, utf8::sequence_length(rest.front()));
    const char* at = bytes.data();
    const char32_t character = bytes.size() == utf8::sequence_length(rest.front()) ? utf8::decode(at) : U'?';
    visible += has_no_width(character) ? concat({"<", code_point(character), ">"}) : std::string(bytes);
    rest.remove_prefix(bytes.size());
  }
  return visible;
}

ROWTREE_APART std::string counted(std::uint64_t count, std::string_view noun) {
  return concat({count, " ", noun, count == 1 ? "" : "s"});
}

}  // namespace rowtree
