#include "xsd/validate/wording.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "base/message.h"
#include "base/text.h"
#include "base/utf8.h"

namespace rowtree::xsd {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t kMostListed = 10;
constexpr std::size_t kLongestName = 200;

std::string_view shortened(std::string_view name) { return utf8::prefix(name, kLongestName); }

/// "a, b or c". A long list loses its middle, since the last is often the one that is required.
std::string join(const Words& words, std::string_view conjunction) {
  std::string list;
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    const bool is_cut = i + 1 == kMostListed && words.size() > kMostListed + 1;
    list += concat({i == 0 ? "" : ", ", is_cut ? concat({words.size() - kMostListed, " others"}) : words[i]});
    if (is_cut) break;
  }
  return words.size() < 2 ? (words.empty() ? "" : words[0]) : concat({list, " ", conjunction, " ", words.back()});
}

std::string describe_wildcard(const Wildcard& wildcard) {
  Words namespaces;
  for (const std::string_view uri : wildcard.uris) {
    if (!uri.empty() || !wildcard.is_negated) namespaces.push_back(describe_namespace(uri));
  }
  if (!wildcard.is_negated) {
    return concat({"an element in ", namespaces.empty() ? "an empty list of namespaces" : join(namespaces, "or")});
  }
  if (wildcard.uris.empty()) return "an element of any name";
  return namespaces.empty() ? "an element in any namespace"
                            : concat({"an element of a namespace other than ", wildcard.uris.back()});
}

/// With the elements that may stand in for one.
void add_names(const Particle& leaf, SchemaSet& schemas, std::vector<QName>& names) {
  if (leaf.element == nullptr) return;
  const auto substitutes = schemas.substitutes_of(*leaf.element);
  if (!leaf.element->is_abstract || substitutes.empty()) names.push_back(leaf.element->name);
  for (const Element* substitute : substitutes) names.push_back(substitute->name);
}

void add_leaf(const Particle& leaf, SchemaSet& schemas, Words& words) {
  if (leaf.wildcard != nullptr) words.push_back(describe_wildcard(*leaf.wildcard));
  std::vector<QName> names;
  add_names(leaf, schemas, names);
  for (const QName& name : names) words.push_back(tag(name.local));
}

/// The elements, any one of which the particle needs first.
void add_beginnings(const Particle& particle, SchemaSet& schemas, Words& words) {
  add_leaf(particle, schemas, words);
  for (const Particle* child : particle.children) {
    if (child->is_emptiable) continue;
    add_beginnings(*child, schemas, words);
    if (particle.kind != Particle::Kind::choice) return;
  }
}

/// One entry for each thing that the particle cannot do without.
void add_needs(const Particle& particle, SchemaSet& schemas, Words& needs) {
  if (particle.kind == Particle::Kind::sequence || particle.kind == Particle::Kind::all) {
    for (const Particle* child : particle.children) {
      if (!child->is_emptiable) add_needs(*child, schemas, needs);
    }
    return;
  }
  Words choices;
  add_beginnings(particle, schemas, choices);
  if (!choices.empty()) needs.push_back(concat({choices.size() > 1 ? "either " : "", join(choices, "or")}));
}

/// One letter more, less, different or swapped with the next.
bool is_one_slip_from(std::string_view left, std::string_view right) {
  constexpr std::size_t kShortestGuessed = 4;
  if (std::max(left.size(), right.size()) < kShortestGuessed) return false;
  while (!left.empty() && right.starts_with(left.front())) {
    left.remove_prefix(1);
    right.remove_prefix(1);
  }
  while (!left.empty() && right.ends_with(left.back())) {
    left.remove_suffix(1);
    right.remove_suffix(1);
  }
  return (left.size() <= 1 && right.size() <= 1) ||
         (left.size() == 2 && right.size() == 2 && left[0] == right[1] && left[1] == right[0]);
}

}  // namespace

std::string tag(std::string_view local) { return concat({"<", shortened(local), ">"}); }

std::string describe_namespace(std::string_view uri) {
  return uri.empty() ? "no namespace" : concat({"the namespace ", shortened(uri)});
}

std::string describe_particle(const Particle& particle, SchemaSet& schemas) {
  Words needs;
  add_needs(particle, schemas, needs);
  return join(needs, "and");
}

std::string describe_missing(Particles particles, SchemaSet& schemas) {
  Words needs;
  for (const Particle* particle : particles) {
    add_needs(*particle, schemas, needs);
    if (particle->min_occurs > 1 && !needs.empty()) {
      needs.back() += concat({" (needed at least ", particle->min_occurs, " times)"});
    }
  }
  if (needs.empty()) return "a choice that has no branches is required";
  return concat({join(needs, "and"), needs.size() == 1 ? " is" : " are", " missing"});
}

std::string describe_expected(Particles leaves, std::string_view ending, SchemaSet& schemas) {
  Words words;
  for (const Particle* leaf : leaves) add_leaf(*leaf, schemas, words);
  if (!ending.empty()) words.push_back(concat({"the end of ", tag(ending)}));
  return words.empty() ? "nothing is allowed here" : concat({"expected ", join(words, "or")});
}

std::string explain_near_miss(const QName& name, std::span<const QName> known) {
  for (const QName& other : known) {
    if (other.local != name.local) continue;
    return concat({"is in ", describe_namespace(name.uri), ", but must be in ", describe_namespace(other.uri)});
  }
  const std::string own = folded(name.local);
  for (const QName& other : known) {
    if (folded(other.local) == own) return concat({"must be written ", other.local, ", in that letter case"});
  }
  for (const QName& other : known) {
    if (is_one_slip_from(name.local, other.local)) return concat({"is not allowed here, but ", other.local, " is"});
  }
  return "";
}

std::string explain_unknown(const QName& name, std::string_view parent, Particles expected,
                            std::string_view expectation, SchemaSet& schemas) {
  std::vector<QName> names;
  for (const Particle* leaf : expected) add_names(*leaf, schemas, names);
  const std::string near = explain_near_miss(name, names);
  return concat(
      {tag(name.local), " ", near.empty() ? concat({"is not allowed in ", tag(parent), "; ", expectation}) : near});
}

std::string explain_unknown_attribute(const QName& name, std::string_view owner, const Type& type) {
  std::vector<QName> names;
  Words words;
  for (const Attribute* attribute : type.attributes) {
    names.push_back(attribute->name);
    words.emplace_back(attribute->name.local);
  }
  std::string why = explain_near_miss(name, names);
  if (why.empty()) {
    why = concat({"is not allowed on ", tag(owner), words.empty() ? "" : "; expected ", join(words, "or")});
  }
  return concat({"the attribute ", shortened(name.local), " ", why});
}

std::string explain_unknown_root(const QName& name, std::span<const Element* const> roots,
                                 std::span<const Element* const> globals) {
  std::vector<QName> names;
  for (const Element* element : globals) names.push_back(element->name);
  Words words;
  for (const Element* root : roots) words.push_back(tag(root->name.local));
  std::string why = explain_near_miss(name, names);
  if (why.empty()) {
    why =
        words.empty()
            ? "is not declared: the schema has no elements"
            : concat({"is not allowed; expected ", join(words, "or"), " in ", describe_namespace(roots[0]->name.uri)});
  }
  return concat({"the root ", tag(name.local), " ", why});
}

std::string explain_undeclared(std::string_view shown, std::string_view uri) {
  return concat(
      {shortened(shown), " must have a declaration here, and no given schema has one in ", describe_namespace(uri)});
}

std::string describe_types(std::span<const Type* const> types) {
  Words words;
  for (const Type* type : types) words.emplace_back(type->name.local);
  return words.empty() ? "" : concat({"; expected ", join(words, "or")});
}

}  // namespace rowtree::xsd
