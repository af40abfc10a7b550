// Speed: warm
#include "formats/json/value_end.h"

#include <algorithm>

#include "base/text.h"

namespace rowtree::json {

ValueEnd::Found ValueEnd::find(PaddedView text, bool is_final) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 20;
  for (const std::size_t end = std::min(text.size(), kMostBytes); scanned_ < end; ++scanned_) {
    const char byte = text[scanned_];
    if (is_in_string_) {
      is_in_string_ = byte != '"';
      if (byte == '\\') ++scanned_;
    } else if (comment_start_ > 0) {
      const std::string_view comment = text.substr(comment_start_, scanned_ + 1 - comment_start_);
      if (comment.starts_with("/*") ? comment.substr(2).ends_with("*/") : byte == '\n') comment_start_ = 0;
    } else if (depth_ == 0 && scanned_ > 0) {
      if (byte == '#' || byte == '/' || byte == '`') {
        comment_start_ = scanned_;
      } else if (!is_space(byte)) {
        return Found::followed;
      }
    } else if (byte == '[' || byte == ']') {
      depth_ += byte == '[' ? 1 : -1;
    } else {
      is_in_string_ = byte == '"';
    }
  }
  return is_final || text.size() >= kMostBytes ? Found::alone : Found::need_input;
}

}  // namespace rowtree::json
