// The words, literals and white space of a DTD, and the parameter entities that may stand among them.
#pragma once

#include <cstddef>
#include <string_view>

#include "base/buffer.h"
#include "formats/xml/cursor.h"
#include "formats/xml/dtd.h"

namespace rowtree::xml {

/// The whole text is in memory, so its end is an error here and never a reason to wait.
class DtdScanner {
 public:
  DtdScanner(Cursor& cursor, Dtd& dtd) : cursor_(cursor), dtd_(dtd) {}

  /// In the external subset, parameter entities may stand inside declarations too.
  bool is_external = false;

  /// A declaration must end in the entity in which it begins.
  void begin_declaration() { declaration_depth_ = cursor_.entity_depth(); }

  [[nodiscard]] bool sees(std::string_view text) const { return cursor_.rest().starts_with(text); }
  [[nodiscard]] bool sees_quote() const { return sees("\"") || sees("'"); }
  bool take(std::string_view text);
  void expect(std::string_view text);
  /// Whether there was any. The edges of a parameter entity count as space.
  bool skip_space();
  void expect_space();

  /// Each is named after its production.
  std::string_view name_token();
  std::string_view qname();
  std::string_view ncname();
  /// What stands between two quotes.
  PaddedView literal();
  /// Reads a quoted EntityValue and appends its replacement text (XML 1.0 section 4.5).
  void append_entity_value(Buffer& out);

  /// Reads "%name;" and moves into its text. False if it is external or undeclared.
  bool enter_parameter_entity();

  [[noreturn]] void fail_expected(const char* expected) { cursor_.fail_expected(cursor_.at, expected, kCode); }
  [[noreturn]] void fail(const char* address, Pieces message) { cursor_.fail(address, kCode, message); }

 private:
  static constexpr const char* kCode = "XML_DTD";

  void enter_inside_declaration();

  Cursor& cursor_;
  Dtd& dtd_;
  std::size_t declaration_depth_ = 0;
};

}  // namespace rowtree::xml
