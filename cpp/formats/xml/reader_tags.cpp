// Tags with more than a name: attributes, prefixes and namespace declarations.
// Speed: hot
#include <algorithm>
#include <string>

#include "base/hints.h"
#include "formats/xml/attribute_value.h"
#include "formats/xml/reader_inline.h"
#include "formats/xml/syntax.h"

namespace rowtree::xml {
namespace {

bool is_declaration(const Name& name) { return (name.local_start == 0 ? name.qualified : name.prefix()) == "xmlns"; }

/// The first attribute that repeats an earlier one's local name and namespace, or null.
ROWTREE_COLD const Attribute* find_duplicate(std::span<const Attribute> attributes) {
  NameMap seen;
  for (const Attribute& attribute : attributes) {
    const bool is_new = seen.try_emplace(concat({attribute.name.local(), " ", attribute.name.namespace_id}), 0).second;
    if (!is_new) return &attribute;
  }
  return nullptr;
}

[[noreturn]] ROWTREE_COLD void fail_duplicate(Cursor& cursor, const Name& name) {
  cursor.fail(cursor.token, "XML_DUPLICATE_ATTRIBUTE",
              {"the tag has the attribute ", excerpt(name.qualified), " twice"});
}

[[noreturn]] ROWTREE_COLD void fail_attribute_count(Cursor& cursor, std::size_t most) {
  cursor.fail(cursor.token, "LIMIT_ATTRIBUTES", {"the tag has more than ", counted(most, "attribute")},
              {Remedy("maxAttributes", "raises the limit")});
}

}  // namespace

/// Reads from the end of the element's name to the end of the tag. Null if the text ends first.
const char* Reader::read_tag_rest(const char* at) {
  const char* const end = cursor_.end;
  const std::uint64_t expanded_before = cursor_.expanded_bytes;
  rewritten_.clear();
  while (at != nullptr) {
    const char* const next = skip_spaces(at, end);
    if (next == end || (*next == '/' && next + 1 == end)) break;
    if (*next == '>' || *next == '/') {
      is_empty_element_ = *next == '/';
      at = is_empty_element_ ? next + 1 : next;
      if (*at != '>') cursor_.fail_expected(at, "\">\"");
      cursor_.check_token_size(++at);
      finish_attributes();
      if (is_empty_element_) state_ = State::empty_element;
      return at;
    }
    if (next == at) cursor_.fail_expected(at, R"(a space, ">" or "/>")");
    at = read_attribute(next);
  }
  // The tag will be read again.
  cursor_.expanded_bytes = expanded_before;
  return nullptr;
}

/// Null if the text ends first.
ROWTREE_INLINE const char* Reader::read_attribute(const char* at) {
  const char* const end = cursor_.end;
  if (attributes_.size() >= options_.limits.max_attributes) {
    cursor_.check_token_size(at + 1);
    fail_attribute_count(cursor_, options_.limits.max_attributes);
  }
  Attribute& attribute = attributes_.emplace_back();
  at = scan_name(cursor_, at, attribute.name);
  if (*at != '=') at = skip_spaces(at, end);
  if (at == end) return nullptr;
  if (*at != '=') cursor_.fail_expected(at, "\"=\" and the attribute's value");
  if (*++at != '"') at = skip_spaces(at, end);
  if (at == end) return nullptr;
  if (*at != '"' && *at != '\'') cursor_.fail_expected(at, "the attribute's value in quotes");

  const char* const stop = skip_plain_value(at + 1, end);
  if (stop < end && *stop == *at) [[likely]] {
    attribute.value = PaddedView(at + 1, stop);
    return stop + 1;
  }
  // `rewritten_` may still move. Until the tag ends, such a value has only its size, and the tag's address as a mark.
  const std::size_t start = rewritten_.size();
  at = append_attribute_value(rewritten_, cursor_, at, &dtd_);
  attribute.value = PaddedView(cursor_.token, rewritten_.size() - start);
  return at;
}

void Reader::finish_attributes() {
  const char* rewritten = rewritten_.data();
  bool uses_namespaces = false;
  for (Attribute& attribute : attributes_) {
    if (attribute.value.data() == cursor_.token) {
      attribute.value = PaddedView(rewritten, attribute.value.size());
      rewritten += attribute.value.size();
    }
    uses_namespaces |= attribute.name.local_start != 0 || attribute.name.qualified.front() == 'x';
  }
  if (dtd_.has_attribute_lists()) {
    dtd_.apply_attribute_list(cursor_, name_.qualified, attributes_);
    if (attributes_.size() > options_.limits.max_attributes)
      fail_attribute_count(cursor_, options_.limits.max_attributes);
    uses_namespaces = true;
  }
  if (uses_namespaces) {
    std::size_t kept = 0;
    for (const Attribute& attribute : attributes_) {
      if (is_declaration(attribute.name)) {
        declare_namespace(attribute);
      } else {
        attributes_[kept++] = attribute;
      }
    }
    attributes_.resize(kept);
    for (Attribute& attribute : attributes_) {
      if (attribute.name.local_start != 0) resolve_prefix(attribute.name);
    }
  }
  name_.namespace_id = namespaces_.default_namespace();
  if (name_.local_start != 0) resolve_prefix(name_);
  if (attributes_.size() > 1) {
    attribute_names_.clear();
    const auto is_new = [this](const Attribute& attribute) {
      return attribute_names_.add(attribute.name.local(), attribute.name.namespace_id);
    };
    const Attribute* duplicate = std::ranges::all_of(attributes_, is_new) ? nullptr : find_duplicate(attributes_);
    if (duplicate != nullptr) fail_duplicate(cursor_, duplicate->name);
  }
  if (open_bytes() > options_.limits.max_buffered_bytes) fail_open_bytes();
}

ROWTREE_APART void Reader::declare_namespace(const Attribute& attribute) {
  const std::string_view prefix = attribute.name.local_start == 0 ? PaddedView() : attribute.name.local();
  const std::string_view uri = attribute.value;
  if (is_reserved(prefix, uri)) {
    cursor_.fail(cursor_.token, "XML_NAMESPACE",
                 {excerpt(attribute.name.qualified), " may not be ", excerpt(uri),
                  ": the prefixes xml and xmlns and their namespaces are reserved"});
  }
  if (uri.empty() && !prefix.empty()) {
    cursor_.fail(cursor_.token, "XML_NAMESPACE", {excerpt(attribute.name.qualified), " may not be empty"});
  }
  const std::size_t inherited = namespaces_.bindings().size() - declarations_++;
  const Binding& binding = namespaces_.bind(prefix, uri);
  if (binding.hides && *binding.hides >= inherited) fail_duplicate(cursor_, attribute.name);
}

ROWTREE_APART void Reader::resolve_prefix(Name& name) {
  const std::optional<NamespaceId> id = namespaces_.resolve(name.prefix());
  if (!id) {
    cursor_.fail(cursor_.token, "XML_NAMESPACE",
                 {"the prefix of ", excerpt(name.qualified), " is not declared by an xmlns attribute"});
  }
  name.namespace_id = *id;
}

ROWTREE_COLD Event Reader::read_unusual_end_tag() {
  Name name;
  const char* const at = skip_spaces(scan_name(cursor_, cursor_.at + 2, name), cursor_.end);
  if (at == cursor_.end) return wait_for(Token::tag);
  if (*at != '>') cursor_.fail_expected(at, "\">\"");
  cursor_.check_token_size(at);
  if (open_.size() <= cursor_.outer_elements) {
    cursor_.fail(cursor_.at, "XML_MISMATCHED_TAG", {"the end tag ", excerpt(name.qualified), " has no start tag"});
  }
  if (name.qualified != name_of(open_.back())) {
    cursor_.fail(cursor_.at, "XML_MISMATCHED_TAG",
                 {"the end tag ", excerpt(name.qualified), " does not match the start tag ",
                  excerpt(name_of(open_.back())), " from line ", open_position(open_.size() - 1).line});
  }
  cursor_.at = at + 1;
  is_empty_element_ = false;
  return close_element();
}

ROWTREE_COLD void Reader::fail_open_bytes() {
  cursor_.fail(
      cursor_.token, "LIMIT_BUFFERED_BYTES",
      {"the names and namespaces of the open elements take more than ", options_.limits.max_buffered_bytes, " bytes"},
      {Remedy("maxBufferedBytes", "raises the limit")});
}

}  // namespace rowtree::xml
