#include "xsd/load/document.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include "base/error.h"
#include "base/input.h"
#include "base/utf8.h"
#include "formats/xml/reader.h"
#include "xsd/values/text.h"

namespace rowtree::xsd {
namespace {

constexpr std::string_view kVersioningNamespace = "http://www.w3.org/2007/XMLSchema-versioning";
constexpr std::size_t kMostDocumentationBytes = 4096;

bool is_schema_element(const xml::Reader& reader) {
  return reader.namespaces().uri(reader.name().namespace_id) == kSchemaNamespace;
}

bool is_schema_root(const xml::Reader& reader) {
  return is_schema_element(reader) && reader.name().local() == "schema";
}

/// Marked as meant only for processors of XSD 1.1.
bool is_for_later_version(const xml::Reader& reader) {
  for (const xml::Attribute& attribute : reader.attributes()) {
    if (attribute.name.local() == "minVersion" && attribute.value > "1.0" &&
        reader.namespaces().uri(attribute.name.namespace_id) == kVersioningNamespace) {
      return true;
    }
  }
  return false;
}

/// None of the options that the XML reader advises applies to a schema.
void drop_reader_options(Error& error) {
  const std::string_view code = error.code;
  if (code.starts_with("LIMIT_") && !error.remedies.empty()) error.code = "LIMIT_SCHEMA";
  if (code == "SOURCE_ENCODING")
    error.cause += "; a schema that is not in UTF-8 must name its encoding in its XML declaration";
  error.remedies.clear();
}

/// Those that one element declares.
struct DeclaredPrefixes final : Prefixes {
  [[nodiscard]] std::optional<std::string_view> uri_of(std::string_view prefix) const override {
    for (const auto& [uri, own] : bindings) {
      if (own == prefix) return uri;
    }
    if (outer != nullptr) return outer->uri_of(prefix);
    return prefix == "xml" ? kXmlNamespace : prefix.empty() ? std::optional<std::string_view>("") : std::nullopt;
  }

  /// Each namespace, with its prefix in the place of a local name.
  std::vector<QName> bindings;
  const Prefixes* outer = nullptr;
};

}  // namespace

const Setting* Node::find(std::string_view name) const {
  for (const Setting& setting : settings) {
    if (setting.name == name) return &setting;
  }
  return nullptr;
}

std::string_view Node::operator[](std::string_view name) const {
  const Setting* setting = find(name);
  return setting == nullptr ? std::string_view() : setting->value;
}

bool Node::is_true(std::string_view name) const { return has_word("true 1", (*this)[name]); }

const Node* Node::child(std::string_view tags) const {
  for (const Node* node : children) {
    if (has_word(tags, node->tag)) return node;
  }
  return nullptr;
}

void fail_at(const Node& node, const char* code, Pieces cause, Remedies remedies) {
  Error error = make_error(code, {.line = node.line}, cause, remedies);
  error.file = node.document->path;
  throw std::move(error);
}

class DocumentReader::Builder {
 public:
  Builder(DocumentReader& owner, Document& document)
      : owner_(owner), document_(document), input_(document.text), reader_(input_, {}) {}

  void build() {
    for (xml::Event event = reader_.next(); event != xml::Event::done; event = reader_.next()) {
      if (event == xml::Event::start) start();
      if (event == xml::Event::end) end();
    }
  }

 private:
  void start() {
    const std::string_view tag = reader_.name().local();
    if (open_.empty()) {
      if (!is_schema_root(reader_)) {
        fail("XSD_NOT_A_SCHEMA", reader_.position(),
             {"this is not an XSD schema: its root is <", reader_.name().qualified, ">, not a <schema> of ",
              kSchemaNamespace});
      }
    } else if (!is_schema_element(reader_) || is_for_later_version(reader_)) {
      if (is_schema_element(reader_) && document_.first_later_line == 0) {
        document_.first_later_line = static_cast<std::uint32_t>(reader_.position().line);
      }
      skip_element();
      return;
    } else if (tag == "annotation") {
      read_annotation();
      return;
    }
    auto& node = owner_.store_.make<Node>();
    node.tag = owner_.intern(tag);
    node.document = &document_;
    node.line = static_cast<std::uint32_t>(reader_.position().line);
    node.prefixes = note_prefixes();
    for (const xml::Attribute& attribute : reader_.attributes()) {
      if (attribute.name.namespace_id == xml::kNoNamespace) add_setting(node, attribute.name.local(), attribute.value);
    }
    attach(node);
  }

  void end() { open_.pop_back(); }

  void attach(Node& node) {
    if (open_.empty()) {
      document_.root = &node;
      const std::string_view own_namespace = node["targetNamespace"];
      if (own_namespace.empty()) adopted_namespace_ = document_.target_namespace;
      if (!own_namespace.empty()) document_.target_namespace = own_namespace;
    } else {
      node.parent = open_.back();
      open_.back()->children.push_back(&node);
    }
    open_.push_back(&node);
    if (node.tag == "element" && node.find("ref") != nullptr) document_.element_references.push_back(&node);
    if (node.tag == "key" || node.tag == "unique") document_.keys.push_back(&node);
    std::string_view listed = node.tag.starts_with("any") ? node["namespace"] : "";
    while (!listed.empty()) document_.wildcard_namespaces.push_back(take_word(listed));
  }

  const Prefixes* note_prefixes() {
    const Prefixes* outer = open_.empty() ? nullptr : open_.back()->prefixes;
    if (outer != nullptr && reader_.declarations().empty()) return outer;
    auto& declared = owner_.store_.make<DeclaredPrefixes>();
    declared.outer = outer;
    for (const xml::Binding& binding : reader_.declarations()) {
      declared.bindings.push_back({owner_.intern(reader_.namespaces().uri(binding.id)), owner_.intern(binding.prefix)});
      std::uint32_t& number = owner_.interned_[std::string(reader_.namespaces().uri(binding.id))];
      if (number != 0 || binding.prefix.empty()) continue;
      owner_.prefixes_.push_back(owner_.intern(binding.prefix));
      number = static_cast<std::uint32_t>(owner_.prefixes_.size());
    }
    return &declared;
  }

  void add_setting(Node& node, std::string_view name, std::string_view value) {
    name = owner_.intern(name);
    const bool is_data = name == "value" || name == "fixed" || name == "default" || name == "test";
    value = owner_.store_.keep(is_data ? value : normalize(value, Whitespace::collapse, scratch_));
    if (name == "type" || name == "ref" || name == "base" || name == "itemType" || name == "memberTypes" ||
        name == "substitutionGroup" || name == "refer") {
      for (std::string_view word = take_word(value); !word.empty(); word = take_word(value)) {
        node.settings.push_back({.name = name, .value = word, .reference = resolve(word)});
      }
    } else {
      node.settings.push_back({.name = name, .value = value, .reference = {}});
    }
  }

  QName resolve(std::string_view qualified) {
    const std::size_t colon = qualified.find(':');
    const bool has_prefix = colon != std::string_view::npos;
    const std::optional<xml::NamespaceId> id =
        reader_.namespaces().resolve(qualified.substr(0, has_prefix ? colon : 0));
    if (!id) return {};
    return {.uri = *id == xml::kNoNamespace ? adopted_namespace_ : owner_.intern(reader_.namespaces().uri(*id)),
            .local = qualified.substr(has_prefix ? colon + 1 : 0)};
  }

  void skip_element() {
    for (const std::size_t depth = reader_.depth(); reader_.depth() >= depth;) reader_.next();
  }

  void read_annotation() {
    const std::size_t depth = reader_.depth();
    scratch_.clear();
    // UBL and its kin document each item with a record, of which only the definition reads as a description.
    std::size_t definition_start = 0;
    std::size_t definition_end = std::string::npos;
    while (reader_.depth() >= depth) {
      const xml::Event event = reader_.next();
      if (event == xml::Event::text) {
        if (scratch_.size() < kMostDocumentationBytes) scratch_ += reader_.text();
      } else if (event == xml::Event::end) {
        if (reader_.name().qualified.ends_with("Definition") && definition_start > 0) {
          definition_end = std::min(definition_end, scratch_.size());
        }
        scratch_ += ' ';
      } else if (reader_.name().local() == "appinfo") {
        skip_element();
      } else if (reader_.name().local() == "Definition" && definition_start == 0) {
        scratch_ += ' ';
        definition_start = scratch_.size();
      }
    }
    const std::string_view text = std::string_view(scratch_).substr(0, definition_end).substr(definition_start);
    open_.back()->documentation = owner_.store_.keep(utf8::prefix(text, kMostDocumentationBytes));
  }

  DocumentReader& owner_;
  Document& document_;
  Input input_;
  xml::Reader reader_;
  std::vector<Node*> open_;
  /// What a reference to no namespace means.
  std::string_view adopted_namespace_;
  std::string scratch_;
};

const Document& DocumentReader::read(std::string_view path, std::string_view text,
                                     std::string_view including_namespace) {
  auto& document = store_.make<Document>();
  document.path = path;
  document.text = text;
  document.target_namespace = including_namespace;
  try {
    Builder(*this, document).build();
  } catch (Error& error) {
    error.file = path;
    drop_reader_options(error);
    throw;
  }
  return document;
}

std::optional<std::string_view> DocumentReader::target_namespace_of(std::string_view text) {
  try {
    Input input(text);
    xml::Reader reader(input, {});
    if (reader.next() != xml::Event::start || !is_schema_root(reader)) return std::nullopt;
    std::string scratch;
    for (const xml::Attribute& attribute : reader.attributes()) {
      if (attribute.name.qualified != "targetNamespace") continue;
      return intern(normalize(attribute.value, Whitespace::collapse, scratch));
    }
    return "";
  } catch (const Error&) {
    // A broken file matters only once a schema names it, and reading it then says what is wrong.
    return std::nullopt;
  }
}

std::string_view DocumentReader::prefix_of(std::string_view uri) const {
  const auto found = interned_.find(uri);
  return found == interned_.end() || found->second == 0 ? std::string_view() : prefixes_[found->second - 1];
}

std::string_view DocumentReader::intern(std::string_view text) {
  auto found = interned_.find(text);
  if (found == interned_.end()) found = interned_.try_emplace(std::string(text)).first;
  return found->first;
}

}  // namespace rowtree::xsd
