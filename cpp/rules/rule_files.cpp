#include "rules/rule_files.h"

#include <algorithm>

#include "base/input.h"
#include "base/text.h"
#include "xsd/values/text.h"

namespace rowtree::rules {
namespace {

constexpr std::size_t kMostBytes = std::size_t{64} << 20;

std::unique_ptr<xpath::Tree> read_tree(const RuleFile& file, std::uint32_t rank) {
  // XSLT takes its prefixes from the declarations in scope, where Schematron has `ns`.
  const bool has_xslt = file.text.contains(kXsltNamespace);
  auto tree = std::make_unique<xpath::Tree>(xpath::Tree::Settings{.has_namespaces = has_xslt, .rank = rank});
  try {
    Input input(file.text);
    xml::Reader reader(input, {});
    for (xml::Event event = reader.next(); event != xml::Event::done; event = reader.next()) tree->take(reader, event);
  } catch (Error& error) {
    // None of the options that the XML reader advises applies to rules.
    if (std::string_view(error.code).starts_with("LIMIT_")) error.code = "LIMIT_RULES";
    error.remedies.clear();
    error.file = file.path;
    throw;
  }
  tree->finish();
  return tree;
}

}  // namespace

const xpath::Tree& Element::tree() const { return *file->tree; }

std::vector<Element> Element::children() const {
  std::vector<Element> found;
  for (xpath::NodeId child = tree().first_child(node); child < tree().end(node); child = tree().end(child)) {
    found.push_back({file, child});
  }
  return found;
}

std::string_view Element::operator[](std::string_view attribute) const {
  return xsd::without_outer_spaces(find(attribute).value_or(""));
}

std::string_view Element::require(std::string_view attribute) const {
  if (!find(attribute)) fail("RULES_INVALID", {"<", tag(), "> needs the attribute ", attribute});
  return (*this)[attribute];
}

void Element::place(Error& error) const {
  if (!error.file.empty()) return;
  error.file = file->path;
  error.position = tree().position(node);
}

void Element::fail(const char* code, Pieces cause, Remedies remedies) const {
  Error error = make_error(code, {}, cause, remedies);
  place(error);
  throw std::move(error);
}

Element RuleFile::root() const { return {this, tree->first_child(0)}; }

RuleFiles::RuleFiles(const std::vector<xsd::SchemaFile>& given) : files_(given.size()) {
  std::vector<xsd::SchemaFile> own;
  std::size_t bytes = 0;
  for (RuleFile& file : files_) {
    file.path = given[own.size()].path;
    if (bytes += given[own.size()].text.size(); bytes > kMostBytes) {
      fail("LIMIT_RULES", {}, {"the rules have more than ", kMostBytes, " bytes"});
    }
    file.text = given[own.size()].text;
    own.push_back({file.path, file.text});
    file.tree = read_tree(file, static_cast<std::uint32_t>(own.size()));
  }
  locations_.emplace(own, reader_);
}

const RuleFile* RuleFiles::find(std::string_view from, std::string_view location) {
  const xsd::GivenFile* found = location.empty() ? nullptr : locations_->at_location(from, location, std::nullopt);
  if (found == nullptr && !location.empty()) return nullptr;
  const auto file = std::ranges::find(files_, found == nullptr ? from : found->path, &RuleFile::path);
  if (file == files_.end()) return nullptr;
  file->is_used |= file->path != from;
  return &*file;
}

Element RuleFiles::target_of(const Element& reference) {
  std::string_view id = reference.require("href");
  const std::string_view location = take_until(id, "#");
  const RuleFile* file = find(reference.file->path, location);
  if (file == nullptr) {
    reference.fail("RULES_MISSING_FILE", {"the rules include ", excerpt(location), ", which was not given"},
                   {Remedy("rules", "takes that file too")});
  }
  if (!take(id, '#')) return file->root();
  for (xpath::NodeId node = 0; node < file->tree->size(); ++node) {
    if (file->tree->attribute(node, "id") == id) return {file, node};
  }
  reference.fail("RULES_INVALID", {file->path, " has no element with the id ", excerpt(id)});
}

}  // namespace rowtree::rules
