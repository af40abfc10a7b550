#include "formats/xml/dtd_parser.h"

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <utility>

#include "formats/xml/attribute_value.h"
#include "formats/xml/syntax.h"

namespace rowtree::xml {
namespace {

bool is_public_id_character(char byte) {
  return is_letter(byte) || std::string_view("0123456789 \r\n-'()+,./:=?;!*#@$_%").contains(byte);
}

}  // namespace

void DtdParser::read_doctype() {
  dtd_.is_declared = true;
  check_characters(cursor_, cursor_.rest());
  scanner_.expect("<!DOCTYPE");
  scanner_.expect_space();
  scanner_.qname();
  if (scanner_.skip_space() && !scanner_.sees("[") && !scanner_.sees(">")) {
    read_external_id(true);
    scanner_.skip_space();
  }
  if (scanner_.take("[")) {
    read_subset();
    scanner_.expect("]");
    scanner_.skip_space();
  }
  scanner_.expect(">");
  read_external_subset();
}

void DtdParser::read_external_subset() {
  if (external_subset_.empty()) return;
  dtd_.is_declared = true;
  Entity subset;
  subset.kind = Entity::Kind::subset;
  append_with_line_feeds(subset.text, Buffer(external_subset_).view());
  cursor_.enter(subset, cursor_.token, 0);
  check_characters(cursor_, cursor_.rest());
  // Its text declaration only names the encoding, which has been applied.
  if (is_xml_declaration(cursor_.rest())) read_delimited(Token::instruction);
  scanner_.is_external = true;
  // The rule on standalone documents is about references in the document.
  const bool is_standalone = std::exchange(dtd_.is_standalone, false);
  read_subset();
  dtd_.is_standalone = is_standalone;
  if (open_sections_ > 0) scanner_.fail_expected("\"]]>\"");
  cursor_.leave();
}

void DtdParser::read_subset() {
  const std::size_t own_depth = cursor_.entity_depth();
  for (;;) {
    cursor_.at = skip_spaces(cursor_.at, cursor_.end);
    if (cursor_.in_entity()) cursor_.token = cursor_.at;
    scanner_.begin_declaration();
    const bool is_nested = cursor_.entity_depth() > own_depth;
    if (cursor_.at == cursor_.end) {
      if (!is_nested) return;
      cursor_.leave();
    } else if (!is_nested && !scanner_.is_external && scanner_.sees("]")) {
      return;
    } else if (scanner_.sees("%")) {
      include_parameter_entity();
    } else if (scanner_.sees("<!--")) {
      check_comment(cursor_, read_delimited(Token::comment));
    } else if (scanner_.sees("<?")) {
      check_instruction(cursor_, read_delimited(Token::instruction));
    } else if (scanner_.is_external && scanner_.take("<![")) {
      read_conditional_section();
    } else if (open_sections_ > 0 && scanner_.take("]]>")) {
      --open_sections_;
    } else {
      read_declaration();
    }
  }
}

void DtdParser::read_declaration() {
  if (scanner_.take("<!ELEMENT")) {
    read_element();
  } else if (scanner_.take("<!ATTLIST")) {
    read_attribute_list();
  } else if (scanner_.take("<!ENTITY")) {
    read_entity();
  } else if (scanner_.take("<!NOTATION")) {
    scanner_.expect_space();
    scanner_.ncname();
    scanner_.expect_space();
    read_external_id(false);
  } else {
    scanner_.fail_expected("<!ELEMENT, <!ATTLIST, <!ENTITY or <!NOTATION");
  }
  scanner_.skip_space();
  scanner_.expect(">");
}

PaddedView DtdParser::read_delimited(Token token) {
  const PaddedView whole(cursor_.at, TokenEnd(token).find(cursor_.rest()));
  if (whole.empty()) scanner_.fail(cursor_.at, {describe(token), " is not closed"});
  check_characters(cursor_, whole);
  cursor_.at += whole.size();
  return whole;
}

void DtdParser::include_parameter_entity() {
  const char* const from = cursor_.at;
  if (scanner_.enter_parameter_entity()) return;
  const PaddedView reference(from, cursor_.at);
  if (dtd_.is_standalone && dtd_.find_entity(reference) == nullptr) {
    cursor_.fail(from, "XML_UNDEFINED_ENTITY", {"the entity ", excerpt(reference), " is not declared"});
  }
  // A `dtd` stands in for whatever is external.
  ignores_declarations_ = !dtd_.is_standalone && external_subset_.empty();
  unread_entity_ = excerpt(reference);
}

void DtdParser::read_conditional_section() {
  scanner_.skip_space();
  const bool is_included = scanner_.take("INCLUDE");
  if (!is_included && !scanner_.take("IGNORE")) scanner_.fail_expected("INCLUDE or IGNORE");
  scanner_.skip_space();
  scanner_.expect("[");
  if (is_included) {
    ++open_sections_;
    return;
  }
  for (std::size_t depth = 1; depth > 0;) {
    if (cursor_.at == cursor_.end) scanner_.fail_expected("\"]]>\"");
    if (scanner_.take("<![")) {
      ++depth;
    } else if (scanner_.take("]]>")) {
      --depth;
    } else {
      ++cursor_.at;
    }
  }
}

void DtdParser::read_element() {
  scanner_.expect_space();
  scanner_.qname();
  scanner_.expect_space();
  if (scanner_.take("EMPTY") || scanner_.take("ANY")) return;
  if (!scanner_.take("(")) scanner_.fail_expected("EMPTY, ANY or \"(\"");
  scanner_.skip_space();
  if (scanner_.take("#PCDATA")) {
    read_mixed_content();
  } else {
    read_children();
  }
}

void DtdParser::read_mixed_content() {
  bool has_names = false;
  for (scanner_.skip_space(); scanner_.take("|"); scanner_.skip_space()) {
    scanner_.skip_space();
    scanner_.qname();
    has_names = true;
  }
  scanner_.expect(")");
  if (!scanner_.take("*") && has_names) scanner_.fail_expected("\"*\"");
}

void DtdParser::read_children() {
  const auto take_repetition = [this] { return scanner_.take("?") || scanner_.take("*") || scanner_.take("+"); };
  // One character for each open group: the "," or "|" that it uses, or a space while it has one member.
  std::string separators = " ";
  for (;;) {
    for (scanner_.skip_space(); scanner_.take("("); scanner_.skip_space()) separators += ' ';
    scanner_.qname();
    take_repetition();
    for (scanner_.skip_space(); scanner_.take(")"); scanner_.skip_space()) {
      take_repetition();
      separators.pop_back();
      if (separators.empty()) return;
    }
    if (separators.back() == ' ') separators.back() = scanner_.sees("|") ? '|' : ',';
    scanner_.expect({&separators.back(), 1});
  }
}

void DtdParser::read_attribute_list() {
  scanner_.expect_space();
  const std::string_view element = scanner_.qname();
  while (scanner_.skip_space() && !scanner_.sees(">")) {
    AttributeDeclaration attribute;
    attribute.name.append(scanner_.qname());
    scanner_.expect_space();
    attribute.is_cdata = read_attribute_type();
    scanner_.expect_space();
    read_attribute_default(attribute);
    if (!ignores_declarations_) {
      dtd_.declare_attribute(element, std::move(attribute));
    } else if (attribute.has_default && diagnostics_) {
      diagnostics_->warn("XML_ENTITY_NOT_READ", 0,
                         {"the DTD includes ", unread_entity_, ", which is external or undeclared and was not read, ",
                          "so the default value of ", excerpt(attribute.name.view()), " after it is not used"},
                         {Remedy("dtd", "gives its text")});
    }
  }
}

/// Returns whether the type is CDATA.
bool DtdParser::read_attribute_type() {
  if (scanner_.take("CDATA")) return true;
  // Each comes before those that it begins with.
  static constexpr std::array kTokenTypes{"IDREFS", "IDREF", "ID", "ENTITY", "ENTITIES", "NMTOKENS", "NMTOKEN"};
  if (std::ranges::any_of(kTokenTypes, [this](const char* type) { return scanner_.take(type); })) return false;
  const bool is_notation = scanner_.take("NOTATION");
  if (is_notation) scanner_.expect_space();
  if (!scanner_.take("(")) scanner_.fail_expected(is_notation ? "\"(\"" : "an attribute type, such as CDATA,");
  do {
    scanner_.skip_space();
    is_notation ? scanner_.ncname() : scanner_.name_token();
    scanner_.skip_space();
  } while (scanner_.take("|"));
  scanner_.expect(")");
  return false;
}

void DtdParser::read_attribute_default(AttributeDeclaration& attribute) {
  if (scanner_.take("#REQUIRED") || scanner_.take("#IMPLIED")) return;
  if (scanner_.take("#FIXED")) scanner_.expect_space();
  const char* const quote = scanner_.literal().data() - 1;
  append_attribute_value(attribute.default_value, cursor_, quote, ignores_declarations_ ? nullptr : &dtd_);
  attribute.has_default = true;
}

void DtdParser::read_entity() {
  auto entity = std::make_unique<Entity>();
  entity->is_declared_in_document = !cursor_.in_entity();
  scanner_.expect_space();
  const bool is_parameter = scanner_.take("%");
  if (is_parameter) scanner_.expect_space();
  entity->reference = concat({is_parameter ? "%" : "&", scanner_.ncname(), ";"});
  scanner_.expect_space();
  if (scanner_.sees_quote()) {
    entity->text.reserve(0);
    scanner_.append_entity_value(entity->text);
  } else {
    read_external_id(true);
    entity->kind = Entity::Kind::external;
    if (!is_parameter && scanner_.skip_space() && scanner_.take("NDATA")) {
      scanner_.expect_space();
      scanner_.ncname();
      entity->kind = Entity::Kind::unparsed;
    }
  }
  if (!ignores_declarations_) dtd_.declare_entity(std::move(entity));
}

void DtdParser::read_external_id(bool needs_system_id) {
  const bool is_public = scanner_.take("PUBLIC");
  if (!is_public && !scanner_.take("SYSTEM")) scanner_.fail_expected("SYSTEM or PUBLIC");
  scanner_.expect_space();
  const PaddedView first = scanner_.literal();
  if (!is_public) return;
  for (const char& byte : first) {
    if (!is_public_id_character(byte)) scanner_.fail(&byte, {"a public identifier may not contain this character"});
  }
  if (needs_system_id) {
    scanner_.expect_space();
    scanner_.literal();
  } else if (scanner_.skip_space() && scanner_.sees_quote()) {
    scanner_.literal();
  }
}

}  // namespace rowtree::xml
