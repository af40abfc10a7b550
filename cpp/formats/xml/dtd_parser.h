// Reads the DOCTYPE and the `dtd` option into a `Dtd`. Every declaration is checked for syntax; those of elements and
// notations, which only validation needs, are then forgotten.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "base/diagnostics.h"
#include "formats/xml/cursor.h"
#include "formats/xml/dtd.h"
#include "formats/xml/dtd_scanner.h"
#include "formats/xml/token_end.h"

namespace rowtree::xml {

class DtdParser {
 public:
  DtdParser(Cursor& cursor, Dtd& dtd, std::string_view external_subset, std::optional<Diagnostics> diagnostics)
      : cursor_(cursor),
        dtd_(dtd),
        scanner_(cursor, dtd),
        external_subset_(external_subset),
        diagnostics_(diagnostics) {}

  /// The cursor's text is the DOCTYPE. The external subset is read after it.
  void read_doctype();
  void read_external_subset();

 private:
  void read_subset();
  void read_declaration();
  PaddedView read_delimited(Token token);
  void include_parameter_entity();
  void read_conditional_section();
  void read_element();
  void read_mixed_content();
  void read_children();
  void read_attribute_list();
  bool read_attribute_type();
  void read_attribute_default(AttributeDeclaration& attribute);
  void read_entity();
  void read_external_id(bool needs_system_id);

  Cursor& cursor_;
  Dtd& dtd_;
  DtdScanner scanner_;
  std::string_view external_subset_;
  std::optional<Diagnostics> diagnostics_;
  std::size_t open_sections_ = 0;
  /// What follows an unread parameter entity may be overridden by it, and so must not be used (section 5.1).
  bool ignores_declarations_ = false;
  /// Why they are ignored, quoted for a message.
  std::string unread_entity_;
};

}  // namespace rowtree::xml
