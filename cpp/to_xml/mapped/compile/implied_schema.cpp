#include "to_xml/mapped/compile/implied_schema.h"

#include <algorithm>
#include <bit>

#include "base/input.h"
#include "formats/xml/reader.h"

namespace rowtree::mapped {
namespace {

using Item = ImpliedSchema::Item;

/// No path reaches further.
constexpr std::size_t kMostLevels = 201;
constexpr std::size_t kMostItems = 100'000;
constexpr std::string_view kDeclaration = "@xmlns:";

/// Merges all the instances of each path.
class SampleReader {
 public:
  SampleReader(ImpliedSchema& implied, std::string_view text) : implied_(&implied), input_(text), reader_(input_, {}) {}

  /// Calls `declare(item, prefix, uri)` for each namespace declaration.
  void read(auto declare) {
    for (xml::Event event = reader_.next(); event != xml::Event::done; event = reader_.next()) {
      if (event == xml::Event::start && reader_.depth() <= kMostLevels) {
        Item& item = start(reader_.name().qualified);
        for (const xml::Binding& binding : reader_.declarations()) {
          declare(*this, item, binding.prefix, reader_.namespaces().uri(binding.id));
        }
        for (const xml::Attribute& attribute : reader_.attributes()) child(concat({"@", attribute.name.qualified}));
      } else if (event == xml::Event::text && !reader_.is_blank()) {
        open_.back().item->has_text = true;
      } else if (event == xml::Event::end && reader_.depth() < kMostLevels) {
        open_.pop_back();
      }
    }
  }

  /// Of the innermost open element. A new one goes after the one before it.
  Item& child(std::string_view name) {
    Open& parent = open_.back();
    const auto [entry, is_new] = numbers_.try_emplace(concat({std::bit_cast<std::uintptr_t>(parent.item), " ", name}),
                                                      static_cast<std::uint32_t>(seen_.size()));
    if (is_new) {
      if (seen_.size() == kMostItems)
        fail("LIMIT_MAPPING", reader_.position(), {"it has more than ", kMostItems, " distinct paths"});
      seen_.push_back({.item = &implied_->add(*parent.item, name)});
      auto& children = parent.item->children;
      const auto after = std::find(children.rbegin(), children.rend(), parent.last).base();
      std::rotate(after, children.end() - 1, children.end());
    }
    Seen& seen = seen_[entry->second];
    if (std::exchange(seen.instance, parent.instance) == parent.instance) seen.item->max_occurs = xsd::kUnbounded;
    return *(parent.last = seen.item);
  }

 private:
  struct Open {
    Item* item;
    std::uint64_t instance;
    Item* last = nullptr;
  };
  struct Seen {
    Item* item;
    /// Of the parent that last had it.
    std::uint64_t instance = 0;
  };

  Item& start(std::string_view name) {
    if (open_.empty()) implied_->root().name = name;
    Item& item = open_.empty() ? implied_->root() : child(name);
    open_.push_back({.item = &item, .instance = ++instances_});
    return item;
  }

  ImpliedSchema* implied_;
  Input input_;
  xml::Reader reader_;
  std::vector<Open> open_;
  std::vector<Seen> seen_;
  NameMap numbers_;
  std::uint64_t instances_ = 0;
};

std::string_view without_prefix(std::string_view name) { return name.substr(name.find_last_of(":@") + 1); }

void check_name(std::string_view name, const std::vector<std::string_view>& prefixes) {
  if (!xml::is_qname(name))
    fail("GENERATE_BAD_PATH", {}, {excerpt(name), " cannot be the name of an element or attribute"});
  const std::string_view prefix = name.substr(0, name.find(':'));
  if (prefix == name || std::ranges::find(prefixes, prefix) != prefixes.end()) return;
  fail("GENERATE_BAD_PATH", {}, {"the prefix of ", name, " is not declared"}, {Remedy("namespaces", "declares it")});
}

}  // namespace

ImpliedSchema::ImpliedSchema(const Mapping& mapping)
    : root_(&store_.make<Item>()), is_sampled_(mapping.sample.has_value()), namespaces_(mapping.namespaces) {
  root_->name = mapping.root.substr(mapping.root.starts_with('/') ? 1 : 0);
  if (!mapping.sample) return;
  const std::string asked = root_->name;
  try {
    read_sample(*mapping.sample);
  } catch (Error& error) {
    error.file = "sample";
    // None of the XML reader's options applies to it.
    error.remedies.clear();
    throw;
  }
  if (asked.empty() || asked == root_->name || asked == without_prefix(root_->name)) return;
  fail_option("root", {"is ", excerpt(asked), ", but the sample's root is ", root_->name});
}

void ImpliedSchema::read_sample(std::string_view text) {
  SampleReader(*this, text)
      .read([&](SampleReader& sample, const Item& item, std::string_view prefix, std::string_view uri) {
        if (&item != root_) {
          Item& declaration = sample.child(prefix.empty() ? "@xmlns" : concat({kDeclaration, prefix}));
          if (!declaration.fixed) declaration.fixed = store_.keep(uri);
          if (declaration.fixed == uri) return;
          fail("GENERATE_BAD_PATH", {},
               {"the instances of ", item.name, " bind the prefix ", excerpt(prefix), " to different namespaces"});
        }
        if (std::ranges::find(namespaces_, prefix, &xml::Declaration::prefix) != namespaces_.end()) return;
        namespaces_.push_back({.prefix = std::string(prefix), .uri = std::string(uri)});
      });
}

Item* ImpliedSchema::find(const Item& parent, std::string_view name) {
  Item* found = nullptr;
  for (Item* child : parent.children) {
    if (child->name == name) return child;
    const bool is_namesake =
        child->name.starts_with('@') == name.starts_with('@') && without_prefix(child->name) == without_prefix(name);
    if (found == nullptr && is_namesake && !name.contains(':') && !child->fixed) found = child;
  }
  return found;
}

Item& ImpliedSchema::add(Item& parent, std::string_view name) {
  Item& item = *parent.children.emplace_back(&store_.make<Item>());
  item.name = name;
  return item;
}

const xsd::Element& ImpliedSchema::declare(xsd::SchemaSet& schemas) {
  std::vector<std::string_view> prefixes{"xml", "xmlns", "xsi"};
  for (const xml::Declaration& declaration : namespaces_) prefixes.emplace_back(declaration.prefix);
  for (const Item* child : root_->children) {
    if (child->name != "@xmlns" && !child->name.starts_with(kDeclaration)) continue;
    fail("GENERATE_BAD_PATH", {}, {"the root's ", child->name, " cannot be linked"},
         {Remedy("namespaces", "declares the root's namespaces")});
  }
  return declare(*root_, *schemas.built_in("string")->text, prefixes);
}

const xsd::Element& ImpliedSchema::declare(const Item& item, const xsd::SimpleType& text,
                                           std::vector<std::string_view>& prefixes) {
  const std::size_t outer_prefixes = prefixes.size();
  for (const Item* child : item.children) {
    if (child->name.starts_with(kDeclaration)) prefixes.push_back(without_prefix(child->name));
  }
  if (item.name != kTextStep) check_name(item.name, prefixes);
  auto& type = store_.make<xsd::Type>();
  auto& content = store_.make<xsd::Particle>();
  for (const Item* child : item.children) {
    if (!child->name.starts_with('@')) {
      auto& particle = store_.make<xsd::Particle>();
      particle = {.kind = xsd::Particle::Kind::element,
                  .min_occurs = 0,
                  .max_occurs = child->max_occurs,
                  .element = &declare(*child, text, prefixes)};
      content.children.push_back(&particle);
    } else if (!child->name.starts_with("@xsi:")) {
      auto& attribute = store_.make<xsd::Attribute>();
      attribute.name.local = std::string_view(child->name).substr(1);
      check_name(attribute.name.local, prefixes);
      attribute.type = &text;
      attribute.fixed = child->fixed;
      attribute.is_required = child->fixed.has_value();
      type.attributes.push_back(&attribute);
    }
  }
  prefixes.resize(outer_prefixes);
  if (!content.children.empty()) type.content = &content;
  if (item.has_text || type.content == nullptr) type.text = &text;
  type.is_mixed = item.has_text && type.content != nullptr;

  auto& element = store_.make<xsd::Element>();
  element.name.local = item.name;
  element.type = &type;
  element.default_value = "";
  element.is_nillable = item.is_nillable;
  return element;
}

}  // namespace rowtree::mapped
