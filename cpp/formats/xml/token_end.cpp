#include "formats/xml/token_end.h"

#include <array>
#include <utility>

#include "base/simd.h"
#include "formats/xml/names.h"

namespace rowtree::xml {
namespace {

struct Kind {
  const char* description;
  std::string_view opener;
  std::string_view closer;
};

/// In the order of `Token`.
constexpr auto kKinds = std::to_array<Kind>({{"markup", "<", ""},
                                             {"a tag", "<", ""},
                                             {"a reference", "&#", ""},
                                             {"a comment", "<!--", "-->"},
                                             {"a CDATA section", "<![CDATA[", "]]>"},
                                             {"a processing instruction", "<?", "?>"},
                                             {"the DOCTYPE", "<!", ""}});

const Kind& kind_of(Token token) { return kKinds[std::to_underlying(token)]; }

}  // namespace

const char* describe(Token token) { return kind_of(token).description; }

TokenEnd::TokenEnd(Token token)
    : token_(token), scanned_(kind_of(token).opener.size()), closer_(kind_of(token).closer) {}

std::size_t TokenEnd::find(PaddedView text) {
  if (token_ == Token::none) return 1;
  if (text.size() < scanned_) return 0;
  if (token_ == Token::tag || token_ == Token::doctype) return pass_markup(text) ? scanned_ : 0;
  if (token_ != Token::reference) return pass_closer(text) ? scanned_ : 0;
  const char* const stop = skip_name_characters(text.data() + scanned_, text.data() + text.size());
  scanned_ = static_cast<std::size_t>(stop - text.data());
  return scanned_ < text.size() ? scanned_ + 1 : 0;
}

bool TokenEnd::pass_closer(PaddedView text) {
  const char* const end = text.data() + text.size();
  const auto first = static_cast<std::uint8_t>(closer_.front());
  for (;; ++scanned_) {
    const char* const at =
        simd::find(text.data() + scanned_, end, [first](simd::Bytes bytes) { return bytes == first; });
    scanned_ = static_cast<std::size_t>(at - text.data());
    if (text.size() - scanned_ < closer_.size()) return false;
    if (text.substr(scanned_).starts_with(closer_)) break;
  }
  scanned_ += std::exchange(closer_, {}).size();
  return true;
}

bool TokenEnd::pass_markup(PaddedView text) {
  while ((closer_.empty() || pass_closer(text)) && scanned_ < text.size()) {
    const std::string_view rest = text.substr(scanned_);
    const char byte = rest.front();
    if (byte == '<' && is_in_subset_) {
      if (rest.size() < kind_of(Token::comment).opener.size()) return false;
      for (const Token nested : {Token::comment, Token::instruction}) {
        if (!rest.starts_with(kind_of(nested).opener)) continue;
        closer_ = kind_of(nested).closer;
        scanned_ += kind_of(nested).opener.size() - 1;
      }
    }
    ++scanned_;
    if (byte == '>' && !is_in_subset_) return true;
    if (byte == '"') closer_ = "\"";
    if (byte == '\'') closer_ = "'";
    if (byte == '[' || byte == ']') is_in_subset_ = byte == '[' && token_ == Token::doctype;
  }
  return false;
}

}  // namespace rowtree::xml
