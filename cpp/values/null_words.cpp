#include "values/null_words.h"

#include "base/text.h"

namespace rowtree::table {

bool looks_like_null(std::string_view text) {
  constexpr std::size_t kLongest = 7;
  // Most texts are told by their first letter.
  if (!text.empty() && is_letter(text.front()) && !std::string_view("nukm").contains(to_lower(text.front())))
    return false;
  return text.size() <= kLongest &&
         (text.find_first_not_of("-.*?_/") == std::string_view::npos ||
          find_word("na|n/a|n.a.|#n/a|nan|nil|null|(null)|<na>|\\n|none|unknown|missing|k.a.|–|—|…|", text) >= 0);
}

}  // namespace rowtree::table
