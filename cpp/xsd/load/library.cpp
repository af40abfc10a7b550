#include "xsd/load/library.h"

#include <algorithm>
#include <cstdint>

#include "base/error.h"
#include "base/text.h"

namespace rowtree::xsd {
namespace {

constexpr std::size_t kMostMebibytes = 64;

/// The attributes that XML itself defines. Schemas import them from a URL, and hardly anyone has the file.
constexpr std::string_view kXmlSchema =
    "<schema xmlns='http://www.w3.org/2001/XMLSchema' targetNamespace='http://www.w3.org/XML/1998/namespace'>"
    "<attribute name='lang' type='language'/><attribute name='base' type='anyURI'/><attribute name='id' type='ID'/>"
    "<attribute name='space'><simpleType><restriction base='NCName'>"
    "<enumeration value='default'/><enumeration value='preserve'/></restriction></simpleType></attribute>"
    "<attributeGroup name='specialAttrs'><attribute ref='xml:base'/><attribute ref='xml:lang'/>"
    "<attribute ref='xml:space'/><attribute ref='xml:id'/></attributeGroup></schema>";

/// A document may also say that its language is unknown, which there is no cause to write.
constexpr std::string_view kOptionalLanguage =
    "<schema xmlns='http://www.w3.org/2001/XMLSchema' targetNamespace='http://www.w3.org/XML/1998/namespace'>"
    "<attribute name='lang'><simpleType><union memberTypes='language'><simpleType><restriction base='string'>"
    "<length value='0'/></restriction></simpleType></union></simpleType></attribute></schema>";

std::string key_of(std::string_view kind, const QName& name) { return concat({name.local, " ", kind, " ", name.uri}); }

bool is_redefinition(const Node& node) { return node.tag == "redefine" || node.tag == "override"; }

Remedy supply_missing() { return {"schemas", "takes it beside the others"}; }

}  // namespace

std::string_view namespace_of(const Node& directive) {
  return directive.tag == "import" ? directive["namespace"] : directive.document->target_namespace;
}

std::string describe_missing(const Node& directive) {
  const std::string_view location = directive["schemaLocation"];
  return concat({directive.document->path, " needs ", location.empty() ? "a schema for the namespace " : "the schema ",
                 location.empty() ? namespace_of(directive) : location, ", which was not given"});
}

std::string_view kind_of(const Node& node) {
  return node.tag.ends_with("Type") ? "type" : node.tag == "unique" ? "key" : node.tag;
}

QName name_of_global(const Node& node) { return {.uri = node.document->target_namespace, .local = node["name"]}; }

Library::Library(const SchemaSettings& settings, Budget& budget, Diagnostics diagnostics, Store& store)
    : diagnostics_(diagnostics),
      refuses_duplicates_(settings.is_for_validation),
      reader_(store),
      files_(settings.files, reader_),
      loaded_bytes_(budget) {
  if (!settings.files.empty()) load_tree(files_.main(settings.main));
  settle_missing();
  own_ = documents_.size();
  if (settings.is_for_validation) load_other_namespaces(settings.files);
  if (has_namespace(kXmlNamespace)) return;
  for (const Node* node : reader_.read("xml.xsd", kXmlSchema, "").root->children) add_global(*node, false);
  if (settings.is_for_validation) add_global(*reader_.read("xml.xsd", kOptionalLanguage, "").root->children[0], true);
}

void Library::load_other_namespaces(const std::vector<SchemaFile>& files) {
  // No document may ever need them, so what they lack is not worth a warning.
  diagnostics_ = diagnostics_.for_repeat();
  refuses_duplicates_ = false;
  // A file without a namespace may be a part of another, and so comes last.
  for (const bool takes_none : {false, true}) {
    for (const SchemaFile& given : files) {
      const std::optional<std::string_view> uri = files_.namespace_of(files_.main(given.path));
      if (!uri || uri->empty() != takes_none || *uri == kSchemaNamespace || has_namespace(*uri)) continue;
      for (const GivenFile* file : files_.in_namespace(*uri)) {
        if (std::ranges::count(documents_, file->path, &Document::path) == 0) load_tree(*file);
      }
    }
  }
}

std::vector<std::string_view> Library::unread_files(std::string_view uri, std::string_view location, bool takes_any) {
  std::vector<const GivenFile*> files;
  if (takes_any) files = files_.in_namespace(uri);
  const GivenFile* named = location.empty() ? nullptr : files_.at_location("", location, uri);
  if (named != nullptr) files.insert(files.begin(), named);
  std::vector<std::string_view> paths;
  for (const GivenFile* file : files) {
    if (files_.namespace_of(*file) == uri && std::ranges::count(own_documents(), file->path, &Document::path) == 0) {
      paths.push_back(file->path);
    }
  }
  return paths;
}

void Library::load_tree(const GivenFile& file) {
  // Depth first, without recursion. A schema's redefinitions apply once all that it brings in is loaded.
  struct Visit {
    const Node* root;
    std::size_t next_child;
  };
  std::vector<Visit> visits;
  const Document* entered = load(file, "");
  while (entered != nullptr || !visits.empty()) {
    if (entered != nullptr) visits.push_back({.root = entered->root, .next_child = 0});
    entered = nullptr;
    Visit& visit = visits.back();
    if (visit.next_child < visit.root->children.size()) {
      entered = follow(*visit.root->children[visit.next_child++]);
      continue;
    }
    for (const Node* directive : visit.root->children) {
      if (!is_redefinition(*directive)) continue;
      for (const Node* node : directive->children) add_global(*node, true);
    }
    visits.pop_back();
  }
}

const Document* Library::load(const GivenFile& file, std::string_view including_namespace) {
  const std::string_view uri = files_.namespace_of(file).value_or("");
  std::uint32_t& times = loaded_[concat({file.path, "\n", uri.empty() ? including_namespace : uri})];
  if (times++ > 0) return nullptr;
  if (!loaded_bytes_.resize(loaded_bytes_.bytes() + file.text.size())) loaded_bytes_.refuse({}, {"the schemas"});
  if (loaded_bytes_.bytes() > kMostMebibytes << 20) {
    fail("LIMIT_SCHEMA", {}, {"with ", file.path, ", the schemas are larger than ", kMostMebibytes, " MiB"});
  }
  const Document& document = reader_.read(file.path, file.text, including_namespace);
  documents_.push_back(&document);
  for (const Node* node : document.root->children) add_global(*node, false);
  for (const Node* key : document.keys) add_global(*key, false);
  return &document;
}

const Document* Library::follow(const Node& directive) {
  const bool is_import = directive.tag == "import";
  if (!is_import && directive.tag != "include" && !is_redefinition(directive)) return nullptr;
  const std::string_view uri = namespace_of(directive);
  const std::string_view location = directive["schemaLocation"];
  const GivenFile* file = location.empty() ? nullptr : files_.at_location(directive.document->path, location, uri);
  if (file != nullptr) return load(*file, is_import ? "" : uri);
  missing_.push_back(&directive);
  return nullptr;
}

void Library::settle_missing() {
  // An import's location is only a hint, so any given schema of its namespace will do. This comes last, so that it
  // never displaces a file that a schema names exactly. Loading may add to the list.
  std::size_t kept = 0;
  for (std::size_t next = 0; next < missing_.size();) {
    const Node& directive = *missing_[next++];
    const std::string_view uri = namespace_of(directive);
    if (directive.tag == "import") {
      if (uri == kSchemaNamespace || has_namespace(uri)) continue;
      for (const GivenFile* file : files_.in_namespace(uri)) load_tree(*file);
      if (uri == kXmlNamespace || has_namespace(uri)) continue;
    }
    missing_[kept++] = &directive;
    diagnostics_.warn("XSD_MISSING_SCHEMA", 0, {describe_missing(directive)}, {supply_missing()});
  }
  missing_.erase(missing_.begin() + static_cast<std::ptrdiff_t>(kept), missing_.end());
}

bool Library::has_namespace(std::string_view uri) const {
  return std::ranges::any_of(documents_, [&](const Document* document) { return document->target_namespace == uri; });
}

void Library::add_global(const Node& node, bool replaces) {
  const QName name = name_of_global(node);
  if (name.local.empty()) return;
  std::uint32_t& place = index_[key_of(kind_of(node), name)];
  if (place != 0) {
    const Node& earlier = *globals_[place - 1];
    if (!replaces) {
      if (earlier.document != node.document && earlier.document->text == node.document->text) return;
      const std::string cause =
          concat({"the ", kind_of(node), " ", name.local, " is defined in ", earlier.document->path, ", line ",
                  earlier.line, ", and again in ", node.document->path, ", line ", node.line});
      if (refuses_duplicates_) fail_at(node, "XSD_INVALID", {cause});
      diagnostics_.warn("XSD_DEFINED_TWICE", 0, {cause, ", so only the first can be used"});
      return;
    }
    earlier.is_replaced = true;
    node.redefined = &earlier;
  }
  globals_.push_back(&node);
  place = static_cast<std::uint32_t>(globals_.size());
}

const Node* Library::find(std::string_view kind, const Node& from, const Setting& reference) const {
  // In a `redefine`, a group's reference to itself and a type's own base mean the definition that is replaced.
  for (const Node* node = &from; node->parent != nullptr && node->tag != "element"; node = node->parent) {
    if (node->parent->tag == "redefine" && kind_of(*node) == kind && name_of_global(*node) == reference.reference) {
      return node->redefined;
    }
  }
  return find(kind, reference.reference);
}

const Node* Library::find(std::string_view kind, const QName& name) const {
  const auto found = index_.find(key_of(kind, name));
  return found == index_.end() ? nullptr : globals_[found->second - 1];
}

const Node& Library::require(std::string_view kind, const Node& from, const Setting& reference) const {
  if (const Node* node = find(kind, from, reference)) return *node;
  const QName& name = reference.reference;
  if (name.local.empty()) fail_at(from, "XSD_INVALID", {"the prefix of ", reference.value, " is not declared"});
  if (const Node* directive = missing_schema_for(name.uri)) {
    fail_missing(from, *directive, {"the ", kind, " ", reference.value, " is not defined"});
  }
  fail_at(from, "XSD_INVALID",
          {"the ", kind, " ", reference.value, " is not defined", name.uri.empty() ? "" : " in ", name.uri});
}

void Library::fail_missing(const Node& from, const Node& directive, Pieces what) const {
  const auto wanted = [](const Node& one) {
    return one.find("schemaLocation") ? one["schemaLocation"] : namespace_of(one);
  };
  std::vector<std::string_view> others;
  for (const Node* other : missing_) {
    const std::string_view name = wanted(*other);
    if (name != wanted(directive) && std::ranges::count(others, name) == 0) others.push_back(name);
  }
  fail_at(from, "XSD_MISSING_SCHEMA",
          {concat(what), ": ", describe_missing(directive),
           others.empty() ? "" : "; also missing: ", others.empty() ? "" : list_some(others)},
          {supply_missing()});
}

const Node* Library::missing_schema_for(std::string_view uri) const {
  for (const Node* directive : missing_) {
    if (namespace_of(*directive) == uri) return directive;
  }
  return nullptr;
}

}  // namespace rowtree::xsd
