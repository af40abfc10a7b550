// Speed: warm
#include "xpath/tree.h"

#include <algorithm>
#include <utility>

namespace rowtree::xpath {

Tree::Tree(Settings settings, Budget* budget) : settings_(settings) {
  if (budget != nullptr) lease_.emplace(*budget);
  content_.reserve(0);
  other_values_.reserve(0);
  forget_names();
  clear();
}

void Tree::forget_names() {
  uri_numbers_.clear();
  uris_.clear();
  names_ = {};
  tested_names_.clear();
  spelling_numbers_ = {};
  spellings_.clear();
  spelling_texts_.clear();
  name_bytes_ = 0;
  // The number 0 stands for no name.
  spell(Kind::document, uri_number({}), content_.view().slice(0, 0), 0);
}

void Tree::clear() {
  constexpr std::size_t kMostKeptNameBytes = 1 << 18;
  if (name_bytes_ > kMostKeptNameBytes) forget_names();
  nodes_.clear();
  content_.clear();
  other_values_.clear();
  types_.clear();
  reader_uris_.clear();
  if (lease_) lease_->release();
  open_ = kNoNode;
  if (settings_.has_document) open_ = add(Kind::document, 0, {});
}

NodeId Tree::add(Kind kind, std::uint32_t spelling, std::string_view value) {
  const bool is_content = kind == Kind::element || kind == Kind::text || kind == Kind::document;
  Buffer& values = is_content ? content_ : other_values_;
  nodes_.push_back({.kind = kind,
                    .spelling = spelling,
                    .parent = open_,
                    .end = size() + 1,
                    .text_start = static_cast<std::uint32_t>(values.size()),
                    .text_size = static_cast<std::uint32_t>(value.size())});
  if (!value.empty()) values.append(value);
  return size() - 1;
}

void Tree::close(NodeId node) {
  nodes_[node].end = size();
  nodes_[node].text_size = static_cast<std::uint32_t>(content_.size()) - nodes_[node].text_start;
  open_ = parent(node);
}

void Tree::take(xml::Reader& reader, xml::Event event) {
  if (event == xml::Event::start) {
    start_element(reader);
  } else if (event == xml::Event::end) {
    close(open_);
  } else if (event == xml::Event::comment) {
    add(Kind::comment, 0, reader.text());
  } else if (nodes_.back().kind == Kind::text && nodes_.back().parent == open_) {
    nodes_.back().text_size += static_cast<std::uint32_t>(reader.text().size());
    content_.append(reader.text());
  } else {
    add(Kind::text, 0, reader.text());
  }
  if (lease_) claim_memory(reader);
}

void Tree::claim_memory(xml::Reader& reader) {
  constexpr std::size_t kNodeBytes = sizeof(Node) + (2 * sizeof(NodeId));
  if (lease_->resize((nodes_.size() * kNodeBytes) + content_.size() + other_values_.size() + name_bytes_)) return;
  lease_->refuse(reader.position(), {"the nodes of the document, which rules need all at once,"});
}

void Tree::start_element(xml::Reader& reader) {
  // The reader uses a namespace's number again, but only for a new declaration.
  if (!reader.declarations().empty()) reader_uris_.clear();
  open_ = add(Kind::element, spell(Kind::element, reader.name(), reader), {});
  const Position position = reader.open_position(reader.depth() - 1);
  nodes_.back().line = static_cast<std::uint32_t>(position.line);
  nodes_.back().column = static_cast<std::uint32_t>(position.column);
  if (settings_.has_namespaces) {
    const auto bind = [this](std::string_view prefix, std::string_view uri) {
      add(Kind::namespace_binding,
          spell(Kind::namespace_binding, 0, Buffer(concat({prefix, " "})).view().slice(0, prefix.size()), 0), uri);
    };
    bind("xml", xml::kXmlNamespaceUri);
    for (const xml::Binding& binding : reader.namespaces().bindings()) {
      if (binding.is_hidden || binding.id == xml::kNoNamespace || binding.id == xml::kXmlNamespace) continue;
      bind(binding.prefix, reader.namespaces().uri(binding.id));
    }
  }
  for (const xml::Attribute& attribute : reader.attributes()) {
    add(Kind::attribute, spell(Kind::attribute, attribute.name, reader), attribute.value);
  }
}

NodeId Tree::add_attribute(std::string_view uri, std::string_view local, std::string_view value) {
  return add(Kind::attribute, spell(Kind::attribute, uri_number(uri), Buffer(local).view(), 0), value);
}

void Tree::set_type(NodeId node, const xsd::SimpleType* type) {
  if (node >= types_.size()) types_.resize(node + 1);
  types_[node] = type;
}

std::uint32_t Tree::uri_number(std::string_view uri) const {
  auto found = uri_numbers_.find(uri);
  if (found == uri_numbers_.end()) {
    found = uri_numbers_.emplace(uri, static_cast<std::uint32_t>(uris_.size())).first;
    uris_.emplace_back(found->first);
  }
  return found->second;
}

std::uint32_t Tree::spell(Kind kind, const xml::Name& name, const xml::Reader& reader) {
  if (name.namespace_id >= reader_uris_.size()) reader_uris_.resize(name.namespace_id + 1, kNoNode);
  std::uint32_t& uri = reader_uris_[name.namespace_id];
  if (uri == kNoNode) uri = uri_number(reader.namespaces().uri(name.namespace_id));
  return spell(kind, uri, name.qualified, name.local_start);
}

std::uint32_t Tree::spell(Kind kind, std::uint32_t uri, PaddedView qualified, std::size_t local_start) {
  const std::uint32_t number = spelling_numbers_.intern({std::to_underlying(kind), uri, qualified});
  if (number < spellings_.size()) return number;
  constexpr std::size_t kEntryBytes = 128;
  name_bytes_ += kEntryBytes + (3 * qualified.size()) + uris_[uri].size();
  const std::string_view kept = spelling_texts_.keep(qualified);
  const PaddedView local = qualified.slice(local_start, qualified.size() - local_start);
  spellings_.push_back(
      {kept, kept.substr(local_start), uris_[uri], names_.intern({std::to_underlying(kind), uri, local})});
  return number;
}

NameId Tree::look_up(const NameTest& test) const {
  if (test.number >= tested_names_.size()) tested_names_.resize(test.number + 1);
  const Buffer local(test.local.value_or(""));
  return tested_names_[test.number] =
             names_.intern({std::to_underlying(test.kind), uri_number(test.uri.value_or("")), local.view()});
}

void Tree::finish() {
  if (settings_.has_document) close(0);
  name_starts_.assign(names_.size() + 1, 0);
  for (NodeId node = 0; node < size(); ++node) ++name_starts_[spelling(node).name + 1];
  // The nodes without a name are left out.
  name_starts_[1] = 0;
  for (std::size_t name = 1; name < name_starts_.size(); ++name) name_starts_[name] += name_starts_[name - 1];
  by_name_.resize(name_starts_.back());
  by_name_and_parent_.resize(name_starts_.back());

  std::vector<std::uint32_t> next_by_name = name_starts_;
  std::vector<std::uint32_t> next_by_parent = name_starts_;
  if (!settings_.has_document) by_name_and_parent_[next_by_parent[spelling(0).name]++] = 0;
  for (NodeId node = 0; node < size(); ++node) {
    if (const NameId name = spelling(node).name; name != 0) by_name_[next_by_name[name]++] = node;
    for (NodeId child = node + 1; child < end(node); child = end(child)) {
      if (const NameId name = spelling(child).name; name != 0) by_name_and_parent_[next_by_parent[name]++] = child;
    }
  }
}

std::span<const NodeId> Tree::of_name(const std::vector<NodeId>& index, NameId name) const {
  if (name + 1 >= name_starts_.size()) return {};
  return {index.data() + name_starts_[name], index.data() + name_starts_[name + 1]};
}

std::span<const NodeId> Tree::named_between(NameId name, NodeId first, NodeId last) const {
  const std::span<const NodeId> all = of_name(by_name_, name);
  const auto from = std::ranges::lower_bound(all, first);
  return {from, std::lower_bound(from, all.end(), last)};
}

std::span<const NodeId> Tree::named_in(NameId name, NodeId owner) const {
  const std::span<const NodeId> all = of_name(by_name_and_parent_, name);
  // Adding 1 puts a root, whose parent is `kNoNode`, first.
  return std::ranges::equal_range(all, owner + 1, {}, [this](NodeId node) -> NodeId { return parent(node) + 1; });
}

NodeId Tree::first_child(NodeId node) const {
  NodeId child = node + 1;
  while (child < end(node) && is_attached(child)) ++child;
  return child;
}

std::optional<std::string_view> Tree::attribute(NodeId element, std::string_view local, std::string_view uri) const {
  for (NodeId node = element + 1; node < end(element) && is_attached(node); ++node) {
    if (kind(node) == Kind::attribute && spelling(node).local == local && spelling(node).uri == uri) return text(node);
  }
  return std::nullopt;
}

std::optional<std::string_view> Tree::uri_of(NodeId element, std::string_view prefix) const {
  for (NodeId node = element + 1; node < end(element) && kind(node) == Kind::namespace_binding; ++node) {
    if (spelling(node).local == prefix) return text(node);
  }
  return std::nullopt;
}

Position Tree::position(NodeId node) const {
  if (kind(node) != Kind::element) node = kind(node) == Kind::document ? first_child(node) : parent(node);
  return {.line = nodes_[node].line, .column = nodes_[node].column};
}

std::string Tree::path(NodeId node) const {
  std::string below;
  for (; parent(node) != kNoNode && kind(parent(node)) != Kind::document; node = parent(node)) {
    std::string step(spelling(node).local);
    if (kind(node) == Kind::attribute) {
      step.insert(0, "@");
    } else if (kind(node) != Kind::element) {
      continue;
    } else if (const auto alike = named_in(spelling(node).name, parent(node)); alike.size() > 1) {
      step += concat({"[", std::ranges::lower_bound(alike, node) - alike.begin() + 1, "]"});
    }
    below = concat({step, below.empty() ? "" : "/", below});
  }
  return below;
}

}  // namespace rowtree::xpath
