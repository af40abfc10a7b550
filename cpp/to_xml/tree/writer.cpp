// Speed: warm
#include "to_xml/tree/writer.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <span>
#include <utility>

#include "base/hints.h"
#include "base/qualified_name.h"
#include "base/text.h"
#include "formats/xml/syntax.h"

namespace rowtree::tree {
namespace {

constexpr std::string_view kSchemaInstanceUri = "http://www.w3.org/2001/XMLSchema-instance";
/// Of `maxRecordBytes`: how much of an element is held back for an attribute that may follow.
constexpr std::size_t kHeldShare = 16;

bool is_plain_name(PaddedView key) {
  const char* const end = key.data() + key.size();
  return !key.empty() && key.front() >= 'A' && xml::skip_ascii_name(key.data(), end) == end;
}

bool is_declaration(std::string_view name) { return name == "xmlns" || name.starts_with("xmlns:"); }

/// Whether a name that was made from the key still shows it.
bool shows_key(std::string_view name, std::string_view key) {
  if (name.size() == key.size() + 1 && name.front() == '_') name.remove_prefix(1);
  return !key.empty() && std::ranges::equal(name, key, [](char shown, char given) {
    return shown == given || (shown == '_' && (given == ' ' || given == ':'));
  });
}

}  // namespace

ROWTREE_COLD Writer::Writer(xml::Writer xml, Settings settings, const Limits& limits)
    : xml_(std::move(xml)),
      out_(&xml_.out()),
      settings_(std::move(settings)),
      limits_(&limits),
      record_name_(settings_.record_name) {
  xml_.write_to(held_);
  for (const auto& [prefix, uri] : settings_.namespaces) namespaces_.bind(prefix, uri);
  for (const auto& [option, name] :
       {std::pair("rootName", settings_.root_name), {"recordName", settings_.record_name}}) {
    if (!xml::is_qname(name)) fail_option(option, {"has ", excerpt(name), ", which is not an XML name"});
    if (is_bound(name)) continue;
    fail_option(option, {"has ", excerpt(name), ", whose prefix is not bound"},
                {Remedy("namespaces", "binds prefixes")});
  }
}

ROWTREE_COLD void Writer::follow(bool has_records) {
  has_document_ = has_records;
  held_.clear();
  epilog_.clear();
  roles_.clear();
  namespaces_.unbind_to(settings_.namespaces.size());
  open_count_ = attribute_count_ = sealed_count_ = 0;
}

ROWTREE_COLD void Writer::open_document() {
  if (std::exchange(has_document_, true)) return;
  xml_.xml_declaration();
  if (has_own_root_) return;
  xml_.break_line(0).open(settings_.root_name);
  for (const auto& [prefix, uri] : settings_.namespaces) xml_.declare(prefix, uri);
  xml_.begin_content();
}

ROWTREE_COLD void Writer::finish() {
  open_document();
  if (!has_own_root_) xml_.break_line(0).close(settings_.root_name);
  if (!epilog_.empty()) xml_.break_line(0).raw(epilog_.view());
  xml_.break_line(0);
  flush();
}

void Writer::start(xml::Reader& reader, bool is_record) {
  const json::Node& node = reader.json_node();
  if (is_record && !has_document_) open_document();
  if (is_record && has_own_root_) return roles_.push_back(Role::wrapper);
  const bool has_key = !is_record && node.place != json::Place::in_array;
  const PaddedView key = has_key ? node.key : (is_record ? record_name_ : item_name_).view();
  if (node.kind == json::Kind::empty_list) [[unlikely]] {
    write_empty_list(key);
    return roles_.push_back(Role::written);
  }
  if (has_key && open_count_ > 0 && (key.starts_with('@') || key.starts_with('#') || key.starts_with('?'))) {
    if (node.kind == json::Kind::string && key.front() == '?' && write_instruction(key, node.text))
      return roles_.push_back(Role::written);
    const bool is_sequence = key == "#content" || key == "#children";
    const bool is_own_key = node.place == json::Place::property && roles_.back() == Role::element;
    if (node.is_scalar() && key.front() == '@' && is_own_key) {
      if (node.kind != json::Kind::null) add_attribute(reader, key.slice(1, key.size() - 1));
      return roles_.push_back(Role::written);
    }
    if (node.is_scalar() && is_own_key && has_own_root_ && open_count_ == 1 &&
        (key == "#epilog" || (key == "#prolog" && !current().has_tag))) {
      take_outer_markup(reader, key);
      return roles_.push_back(Role::written);
    }
    if (node.is_scalar() && (is_sequence || key == "#text")) {
      add_text(node.text);
      return roles_.push_back(Role::written);
    }
    if (is_sequence && node.kind == json::Kind::object) {
      current().holds_text |= key == "#content";
      return roles_.push_back(Role::wrapper);
    }
  }
  open_element(key);
  node.kind == json::Kind::null ? mark_nil() : add_text(node.text);
  roles_.push_back(Role::element);
}

void Writer::end(xml::Reader& /*reader*/, bool /*is_record*/) {
  if (roles_.back() == Role::element) close_element();
  roles_.pop_back();
  if (held_.size() > limits_->max_record_bytes / kHeldShare) release_long_elements();
}

/// Whether it is all that a document may have between its declaration and its root, and no more.
ROWTREE_COLD bool Writer::is_prolog(PaddedView markup) const {
  try {
    Input document(concat({markup, "<a/>"}));
    xml::Reader trial(document, {.limits = *limits_});
    return trial.next() == xml::Event::start && std::cmp_equal(trial.position().byte_offset, markup.size());
  } catch (const Error&) {
    return false;
  }
}

/// It is written as it is. The trial's own DOCTYPE refuses one after the root.
ROWTREE_COLD void Writer::take_outer_markup(xml::Reader& reader, PaddedView key) {
  const PaddedView markup = reader.json_node().text;
  if (key == "#epilog") {
    epilog_.append(markup);
    if (is_prolog(Buffer(concat({"<!DOCTYPE a>", markup})).view())) return;
  } else {
    xml_.break_line(0).raw(markup);
    if (is_prolog(held_.view())) return;
  }
  fail("JSON_BAD_PROLOG", reader.position(),
       {excerpt(key), " is not a well-formed ", key == "#epilog" ? "" : "DOCTYPE or ", "processing instruction"});
}

/// False if no instruction would read back as these.
ROWTREE_APART bool Writer::write_instruction(PaddedView key, PaddedView data) {
  const Buffer markup(concat({" <", key, data.empty() ? "" : " ", data, "?>"}));
  if (data.contains("?>") || data.contains('\r') || (!data.empty() && is_space(data.front())) ||
      !xml::is_qname(key.substr(1)) || !is_prolog(markup.view()))
    return false;
  const std::size_t depth = begin_child();
  xml_.break_line(depth).raw(markup.view().slice(1, markup.size() - 1));
  return true;
}

ROWTREE_APART void Writer::write_empty_list(PaddedView key) {
  if (open_count_ == 0 || key == "#content" || key == "#children" || key == "#text") return;
  const std::string name = xml::is_qname(key) && is_bound(key) ? std::string(key) : xml::nearest_name(key);
  const std::size_t depth = begin_child();
  xml_.break_line(depth).raw(Buffer(concat({"<?", json::kEmptyListTarget, " ", name, "?>"})).view());
}

/// The outermost element that can still take the declaration gets it, so that it is not repeated for each null.
ROWTREE_APART void Writer::mark_nil() {
  if (Element& holder = elements_[sealed_count_];
      !is_bound("xsi:nil") && holder.attribute_names.try_emplace("xmlns:xsi", 0).second) {
    xml_.write_to(holder.late).declare("xsi", kSchemaInstanceUri);
  }
  xml_.write_to(current().late).attribute("xsi:nil", "true").write_to(held_);
}

/// Gives the child's depth.
std::size_t Writer::begin_child() {
  if (open_count_ == 0) return has_own_root_ ? 0 : 1;
  Element& parent = current();
  if (!parent.has_tag) write_tag(parent);
  parent.has_children = true;
  return parent.holds_text || parent.depth == xml::kInline ? xml::kInline : parent.depth + 1;
}

void Writer::open_element(PaddedView key) {
  const std::size_t depth = begin_child();
  if (open_count_++ == elements_.size()) elements_.emplace_back();
  Element& element = current();
  element.name.clear();
  element.name.append(key);
  element.late.clear();
  element.claims.clear();
  if (!element.attribute_names.empty()) element.attribute_names.clear();
  element.outer_bindings = namespaces_.bindings().size();
  element.depth = depth;
  element.has_tag = element.has_children = element.holds_text = false;
}

void Writer::close_element() {
  Element& element = current();
  if (!element.has_tag) {
    write_tag(element, true);
  } else {
    if (element.has_children && !element.holds_text && xml_.is_indented()) xml_.break_line(element.depth);
    xml_.close(element.name.view());
  }
  if (const std::size_t added = element.late.size(); added > 0) {
    const auto after = static_cast<std::size_t>(size() - element.tag_end);
    char* const end = held_.reserve(added);
    std::memmove(end - after + added, end - after, after);
    std::memcpy(end - after, element.late.data(), added);
    held_.commit(end + added);
  }
  if (namespaces_.bindings().size() > element.outer_bindings) namespaces_.unbind_to(element.outer_bindings);
  sealed_count_ = std::min(sealed_count_, --open_count_);
  if (open_count_ == sealed_count_ && held_.size() >= kOutputChunkBytes / kHeldShare) flush();
}

void Writer::add_text(PaddedView text) {
  if (text.empty()) return;
  Element& element = current();
  if (!element.has_tag) write_tag(element);
  element.holds_text = true;
  xml_.text(text);
}

void Writer::add_attribute(xml::Reader& reader, PaddedView name) {
  Element& element = current();
  if (attribute_count_ + element.attribute_names.size() >= limits_->max_attributes) {
    fail("LIMIT_ATTRIBUTES", reader.position(),
         {"the object has more than ", counted(limits_->max_attributes, "attribute")},
         {Remedy("maxAttributes", "raises the limit")});
  }
  if (open_count_ == sealed_count_) {
    fail("LIMIT_RECORD_BYTES", reader.position(),
         {"the attribute ", excerpt(name), " comes after more than ", limits_->max_record_bytes / kHeldShare,
          " bytes of its element's content"},
         {Remedy("maxRecordBytes", concat({"raises the limit, which is 1/", kHeldShare, " of it"}))});
  }
  if (attribute_count_ == attributes_.size()) attributes_.emplace_back();
  Attribute& attribute = attributes_[attribute_count_++];
  attribute.name.clear();
  attribute.name.append(name);
  attribute.value.clear();
  attribute.value.append(reader.json_node().text);
  element.holds_text |= name == "xml:space" && attribute.value.view() == "preserve";
  if (!element.has_tag) return;
  xml_.write_to(element.late);
  write_declarations(element);
  write_attributes(element);
  xml_.write_to(held_);
}

/// Whether a sibling with another key may have this name, as "post code" and "post_code" would.
bool Writer::is_name_taken(std::string_view name, std::string_view key) {
  constexpr std::size_t kMostClaims = 256;
  if (open_count_ < 2 || !name.contains('_')) return false;
  std::vector<Claim>& claims = elements_[open_count_ - 2].claims;
  const std::hash<std::string_view> hash;
  const Claim own{.name = hash(name), .key = hash(key)};
  if (const auto first = std::ranges::find(claims, own.name, &Claim::name); first != claims.end())
    return first->key != own.key;
  if (claims.size() == kMostClaims) return name != key;
  claims.push_back(own);
  return false;
}

void Writer::write_tag(Element& element, bool is_empty) {
  if (xml_.is_indented()) xml_.break_line(element.depth);
  const bool is_root = has_own_root_ && open_count_ == 1;
  const bool is_plain = is_plain_name(element.name.view()) && !is_name_taken(element.name.view(), element.name.view());
  if (attribute_count_ == 0 && !is_root && is_plain && element.late.empty()) [[likely]] {
    xml_.open(element.name.view());
  } else {
    // The declarations come first, since the names depend on them.
    xml_.write_to(element.late);
    write_declarations(element);
    for (const auto& [prefix, uri] : is_root ? settings_.namespaces : std::span<const xml::Declaration>()) {
      if (element.attribute_names.try_emplace("xmlns:" + prefix, 0).second) xml_.declare(prefix, uri);
    }
    write_attributes(element);
    if (const PaddedView key = element.name.view(); !xml::is_qname(key) || !is_bound(key)) {
      const std::string name = xml::nearest_name(key);
      if (!shows_key(name, key) || is_name_taken(name, key)) write_attribute(element, "key", key);
      element.name = Buffer(name);
    } else if (is_name_taken(key, key)) {
      write_attribute(element, "key", key);
    }
    xml_.write_to(held_).open(element.name.view());
    held_.append(element.late.view());
    element.late.clear();
  }
  element.has_tag = true;
  element.tag_end = size();
  is_empty ? xml_.close_empty() : xml_.begin_content();
}

/// One that XML does not allow stays among the attributes, and gets another name there.
void Writer::write_declarations(Element& element) {
  std::size_t kept = 0;
  for (Attribute& attribute : std::span(attributes_).first(attribute_count_)) {
    const PaddedView name = attribute.name.view();
    const PaddedView uri = attribute.value.view();
    const std::string_view prefix = name.substr(std::min(name.size(), sizeof "xmlns"));
    if (is_declaration(name) && xml::is_qname(name) && !xml::is_reserved(prefix, uri) &&
        (prefix.empty() || !uri.empty()) && element.attribute_names.try_emplace(concat({"xmlns:", prefix}), 0).second) {
      namespaces_.bind(prefix, uri);
      xml_.declare(prefix, uri);
    } else if (prefix == "xsi" && is_declaration(name) && uri == kSchemaInstanceUri) {
      // A null has brought the same declaration already.
      namespaces_.bind(prefix, uri);
    } else {
      std::swap(attributes_[kept++], attribute);
    }
  }
  attribute_count_ = kept;
}

void Writer::write_attributes(Element& element) {
  for (const Attribute& attribute : std::span(attributes_).first(std::exchange(attribute_count_, 0))) {
    const PaddedView name = attribute.name.view();
    if (name.starts_with("xsi:") && !is_bound(name)) {
      // `readXml` gives xsi:nil and xsi:type without their declaration.
      if (element.attribute_names.try_emplace("xmlns:xsi", 0).second) xml_.declare("xsi", kSchemaInstanceUri);
      namespaces_.bind("xsi", kSchemaInstanceUri);
    }
    if (!is_declaration(name) && xml::is_qname(name) && is_bound(name)) {
      write_attribute(element, name, attribute.value.view());
    } else {
      write_attribute(element, name == "xmlns" ? "_xmlns" : xml::nearest_name(name), attribute.value.view());
    }
  }
}

/// A name that the element has already gets a number.
void Writer::write_attribute(Element& element, std::string_view name, PaddedView value) {
  const std::string_view prefix = prefix_of(name);
  const std::string scope = prefix.empty() ? "" : concat({namespaces_.resolve(prefix).value_or(0), " "});
  const auto claim = [&](std::string_view wanted) {
    return element.attribute_names.try_emplace(concat({scope, wanted.substr(wanted.find(':') + 1)}), 1);
  };
  std::string distinct(name);
  auto [first, is_free] = claim(name);
  while (!is_free) is_free = claim(distinct = concat({name, "_", ++first->second})).second;
  xml_.open_attribute(Buffer(distinct).view()).attribute_text(value).close_attribute();
}

bool Writer::is_bound(std::string_view name) const {
  const std::string_view prefix = prefix_of(name);
  return prefix.empty() || namespaces_.resolve(prefix).has_value();
}

void Writer::release(std::uint64_t end) {
  const auto count = static_cast<std::size_t>(end - std::exchange(released_, end));
  if (count == 0) return;
  out_->append(held_.view().slice(0, count));
  held_.drop_front(count);
}

void Writer::flush() {
  // A prolog may yet come before the root, and is checked with what is held.
  if (has_own_root_ && (elements_.empty() || !elements_.front().has_tag)) return;
  const bool is_held = sealed_count_ < open_count_ && elements_[sealed_count_].has_tag;
  release(is_held ? elements_[sealed_count_].tag_end : size());
}

ROWTREE_APART void Writer::release_long_elements() {
  for (; sealed_count_ < open_count_; ++sealed_count_) {
    Element& element = elements_[sealed_count_];
    if (!element.has_tag || size() - element.tag_end <= limits_->max_record_bytes / kHeldShare) break;
    release(element.tag_end);
    out_->append(element.late.view());
    element.late.clear();
  }
  flush();
}

}  // namespace rowtree::tree
