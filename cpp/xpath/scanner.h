// The tokens of XPath. What a name means depends on its place, so the parser asks for what it can use.
#pragma once

#include <string>
#include <string_view>

#include "base/message.h"

namespace rowtree::xpath {

class Scanner {
 public:
  explicit Scanner(std::string_view source) : source_(source), rest_(source) { skip(0); }

  /// It begins with a token, or is empty.
  [[nodiscard]] std::string_view rest() const { return rest_; }
  /// Goes on by so many bytes, and past any white space and comments.
  void skip(std::size_t count);

  bool take(std::string_view symbol);
  /// As `take`, unless a longer name begins so.
  bool take_keyword(std::string_view word);
  void expect(std::string_view token);

  /// The name that comes next, with its prefix, and perhaps with `*` for either part. Empty if there is none.
  [[nodiscard]] std::string_view peek_name() const;
  /// Whether `symbol` follows the name that comes next.
  [[nodiscard]] bool follows(std::string_view name, std::string_view symbol) const;
  /// One without a `*`.
  std::string_view take_name();
  std::string take_string();
  std::string_view take_number();

  /// Says what is wrong, and where in the expression.
  [[noreturn]] void refuse(Pieces cause, const char* code = "RULES_INVALID") const;

 private:
  std::string_view source_;
  std::string_view rest_;
};

}  // namespace rowtree::xpath
