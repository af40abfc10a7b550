// Finds where a token ends without parsing it. The search goes on where it stopped, so a long token that arrives in
// many chunks is not scanned again for each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/buffer.h"

namespace rowtree::xml {

/// `none` is a wait for the few bytes that tell what comes next.
enum class Token : std::uint8_t { none, tag, reference, comment, cdata, instruction, doctype };

/// "a comment", for messages.
const char* describe(Token token);

class TokenEnd {
 public:
  explicit TokenEnd(Token token);

  /// The token's size, or 0 if it goes on past `text`. Each call's `text` begins with the token's first byte.
  std::size_t find(PaddedView text);

  [[nodiscard]] Token token() const { return token_; }

 private:
  bool pass_closer(PaddedView text);
  bool pass_markup(PaddedView text);

  Token token_;
  std::size_t scanned_ = 1;
  /// What ends the literal, comment or instruction that the search is in.
  std::string_view closer_;
  bool is_in_subset_ = false;
};

}  // namespace rowtree::xml
