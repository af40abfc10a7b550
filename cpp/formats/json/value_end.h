// Tells one array from lines of arrays, by whether more follows it. It parses nothing, and resumes where it stopped.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/buffer.h"

namespace rowtree::json {

class ValueEnd {
 public:
  enum class Found : std::uint8_t { need_input, alone, followed };

  /// Each call's `text` begins with the opening bracket. An array longer than a mebibyte counts as alone.
  Found find(PaddedView text, bool is_final);

 private:
  std::size_t scanned_ = 0;
  std::size_t depth_ = 0;
  bool is_in_string_ = false;
  /// In a comment after the array: where it began.
  std::size_t comment_start_ = 0;
};

}  // namespace rowtree::json
