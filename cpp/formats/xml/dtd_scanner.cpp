#include "formats/xml/dtd_scanner.h"

#include "base/utf8.h"
#include "formats/xml/syntax.h"

namespace rowtree::xml {

bool DtdScanner::take(std::string_view text) {
  if (!sees(text)) return false;
  cursor_.at += text.size();
  return true;
}

void DtdScanner::expect(std::string_view text) {
  if (!take(text)) fail_expected(excerpt(text).c_str());
}

bool DtdScanner::skip_space() {
  for (bool has_skipped = false;; has_skipped = true) {
    if (cursor_.at == cursor_.end) {
      if (cursor_.entity_depth() <= declaration_depth_) return has_skipped;
      cursor_.leave();
    } else if (is_space(*cursor_.at)) {
      ++cursor_.at;
    } else if (sees("%") && scan_reference(cursor_.at, cursor_.end).kind == Reference::Kind::entity) {
      enter_inside_declaration();
    } else {
      return has_skipped;
    }
  }
}

void DtdScanner::expect_space() {
  if (!skip_space()) fail_expected("a space");
}

std::string_view DtdScanner::name_token() {
  const std::string_view token(cursor_.at, skip_name_characters(cursor_.at, cursor_.end));
  if (token.empty()) fail_expected("a name");
  cursor_.at += token.size();
  return token;
}

std::string_view DtdScanner::qname() {
  const std::string_view name = name_token();
  if (!is_qname(name)) fail(name.data(), {excerpt(name), " is not a valid name"});
  return name;
}

std::string_view DtdScanner::ncname() {
  const std::string_view name = qname();
  if (name.contains(':')) fail(name.data(), {"the name ", excerpt(name), " may not have a colon"});
  return name;
}

PaddedView DtdScanner::literal() {
  if (!sees_quote()) fail_expected("a value in quotes");
  const PaddedView rest = cursor_.rest();
  const std::size_t close = rest.find(rest.front(), 1);
  if (close == std::string_view::npos) fail(cursor_.at, {"this quote is not closed"});
  cursor_.at += close + 1;
  return rest.slice(1, close - 1);
}

void DtdScanner::append_entity_value(Buffer& out) {
  const std::size_t own_depth = cursor_.entity_depth();
  cursor_.at = literal().data();
  const char quote = cursor_.at[-1];
  while (cursor_.entity_depth() > own_depth || *cursor_.at != quote) {
    const char* const at = cursor_.at;
    if (at == cursor_.end) {
      cursor_.leave();
      if (out.size() > cursor_.max_token_bytes()) cursor_.fail_token_size();
    } else if (*at == '%') {
      enter_inside_declaration();
    } else if (*at == '&') {
      const Reference reference = scan_reference(at, cursor_.end);
      if (reference.kind != Reference::Kind::character && reference.kind != Reference::Kind::entity) {
        fail_reference(cursor_, at, reference);
      }
      cursor_.at = reference.end;
      // General entities are expanded only where this one is used.
      if (at[1] == '#') {
        utf8::append(out, reference.character);
      } else {
        out.append(PaddedView(at, reference.end));
      }
    } else if (*at == '\r' && !cursor_.in_entity()) {
      if (*++cursor_.at != '\n') out.push('\n');
    } else {
      out.push(*cursor_.at++);
    }
  }
  ++cursor_.at;
}

bool DtdScanner::enter_parameter_entity() {
  const char* const from = cursor_.at;
  const Reference reference = scan_reference(from, cursor_.end);
  if (reference.kind != Reference::Kind::entity) fail_reference(cursor_, from, reference);
  cursor_.at = reference.end;
  Entity* const entity = dtd_.find_entity(PaddedView(from, reference.end));
  if (entity == nullptr || entity->kind != Entity::Kind::internal) return false;
  cursor_.enter(*entity, from, 0);
  return true;
}

void DtdScanner::enter_inside_declaration() {
  const char* const from = cursor_.at;
  if (!is_external) {
    fail(from, {"in the internal subset a parameter entity is allowed only between declarations; a plain \"%\" is "
                "written &#37;"});
  }
  if (enter_parameter_entity()) return;
  cursor_.fail(from, "XML_UNDEFINED_ENTITY",
               {"the entity ", excerpt(PaddedView(from, cursor_.at)),
                " is not declared with its text, and nothing external is opened"},
               {Remedy("dtd", "must hold all of the DTD")});
}

}  // namespace rowtree::xml
