#include "xsd/validate/grammar.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/hints.h"
#include "base/text.h"
#include "xsd/load/soundness.h"
#include "xsd/validate/restrictions.h"

namespace rowtree::xsd {
namespace {

using Process = Wildcard::Process;

constexpr std::size_t kMostTableBytes = std::size_t{8} << 20;
/// Of the names that only a wildcard takes, no more and no longer ones get a position in paths.
constexpr std::size_t kMostWildcardTallies = 4096;
constexpr std::size_t kLongestWildcardTally = 256;
/// Stands for all the namespaces that no schema names. XML allows no such character.
constexpr std::string_view kOtherNamespace = "\1";

bool accepts_any_text(const SimpleType& type) {
  const Facets& facets = type.facets;
  return type.variety == Variety::atomic && type.primitive <= Primitive::string && type.spelling == Spelling::any &&
         facets.min_length == 0 && facets.max_length == kUnbounded && facets.enumerated == nullptr &&
         facets.patterns.empty();
}

TextRule text_rule_of(const Type& type) {
  if (type.text != nullptr) return accepts_any_text(*type.text) ? TextRule::ignored : TextRule::collected;
  return type.content == nullptr && !type.has_model ? TextRule::none : TextRule::only_blank;
}

}  // namespace

Grammar::Grammar(const SchemaSettings& settings, Host& host, Budget& budget, Diagnostics diagnostics)
    : schemas_(settings, host, budget, diagnostics), uris_{kInstanceNamespace, kOtherNamespace, "", kXmlNamespace} {
  check_soundness(schemas_.resolver());
  for (const Document* document : schemas_.resolver().library().documents()) {
    uris_.push_back(document->target_namespace);
    for (const std::string_view uri : document->wildcard_namespaces) uris_.push_back(uri);
  }
  for (const Node* directive : schemas_.resolver().library().missing_schemas())
    uris_.push_back(namespace_of(*directive));
  check_restrictions(*this);
  for (std::uint32_t number = 0; number < uris_.size(); ++number) {
    number_by_uri_.try_emplace(std::string(uris_[number]), number);
  }
  static const Wildcard kAnything{.process = Process::skip};
  static const Particle kAnyChildren{
      .kind = Particle::Kind::wildcard, .min_occurs = 0, .max_occurs = kUnbounded, .wildcard = &kAnything};
  static const Type kSkipped{.content = &kAnyChildren, .any_attribute = &kAnything};
  static const Type kChildless;
  skipping_ = &rule_of(kSkipped);
  skipping_->text = TextRule::ignored;
  childless_ = &rule_of(kChildless);
  forget_names();
}

std::uint32_t Grammar::number_of(std::string_view uri) const {
  const auto found = number_by_uri_.find(uri);
  return found == number_by_uri_.end() ? 1 : found->second;
}

QName Grammar::name_of(const Spelled& name) const { return {.uri = uris_[name.namespace_number], .local = name.local}; }

const Element* Grammar::root(const QName& name) {
  const Element* element = schemas_.global_element(name);
  const auto own = schemas_.resolver().library().own_documents();
  return element != nullptr && std::ranges::count(own, element->node->document) > 0 ? element : nullptr;
}

const Node* Grammar::missing_schema_for(std::string_view uri) {
  return schemas_.resolver().library().missing_schema_for(uri);
}

void Grammar::require_schema_of(const QName& name, std::string_view kind) {
  const Resolver& resolver = schemas_.resolver();
  const Node* directive = missing_schema_for(name.uri);
  // A group's own elements may be in no namespace.
  if (directive == nullptr && name.uri.empty()) directive = resolver.schema_of_dropped_group();
  if (directive == nullptr || resolver.library().find(kind, name) != nullptr) return;
  resolver.library().fail_missing(*directive, *directive, {"the ", kind, " ", name.local, " is not defined"});
}

TypeRule* Grammar::given_rule(const Element* element, const QName& type) {
  auto& known = given_rules_[element];
  std::string key = concat({type.local, " ", number_of(type.uri)});
  if (const auto found = known.find(key); found != known.end()) return found->second;
  const Type* named = schemas_.global_type(type);
  if (named == nullptr || (element != nullptr && !schemas_.may_take(*element, *named))) return nullptr;
  return known[std::move(key)] = &rule_of(*named);
}

TypeRule& Grammar::rule_of(const Type& type) {
  std::unique_ptr<TypeRule>& known = rules_[&type];
  if (known) return *known;
  auto rule = std::make_unique<TypeRule>(&type, ContentModel(type.content), states_, text_rule_of(type));
  rule->may_be_empty = rule->model.may_always_end(ContentModel::kStart);
  for (const Attribute* attribute : type.attributes) {
    if (attribute->is_required) ++rule->required_attributes;
    if (attribute->default_value || attribute->fixed) {
      rule->has_defaults = true;
      rule->has_default_references |= schemas_.type_of(*attribute).names_others;
    }
  }
  states_ += rule->model.size() + 1;
  known = std::move(rule);
  return *known;
}

ChildRule Grammar::child_rule(const Element* element) {
  if (element == nullptr) return {.rule = &rule_of(*schemas_.built_in("anyType"))};
  TypeRule& rule = rule_of(schemas_.type_of(*element));
  return {.rule = &rule,
          .element = element,
          .is_usual = !element->is_abstract && !element->fixed && element->constraints.empty() &&
                      !rule.type->is_abstract && rule.required_attributes == 0 && !rule.has_default_references};
}

ChildRule Grammar::child_rule(const TypeRule& parent, std::uint32_t leaf, const Spelled& name) {
  const Particle& particle = parent.model.particle(leaf);
  if (particle.wildcard != nullptr && particle.wildcard->process == Process::skip) {
    return {.leaf = leaf, .rule = skipping_, .is_usual = true};
  }
  const bool is_own = particle.element != nullptr && particle.element->name == name_of(name);
  ChildRule child = child_rule(is_own ? particle.element : schemas_.global_element(name_of(name)));
  child.leaf = leaf;
  child.needs_declaration = particle.wildcard != nullptr && particle.wildcard->process == Process::strict;
  return child;
}

ContentModel::Numbers Grammar::leaves_for(const ContentModel& model, const QName& name) {
  ContentModel::Numbers leaves;
  for (const std::uint32_t leaf : model.leaves_named(name.local)) {
    if (model.particle(leaf).element->name.uri == name.uri) leaves.push_back(leaf);
  }
  const Element* member = schemas_.global_element(name);
  const Element* head = member;
  for (std::uint32_t step = 0; head != nullptr && step < kMostNesting; ++step) {
    head = schemas_.head_of(*head);
    if (head == nullptr || head == member) break;
    for (const std::uint32_t leaf : model.leaves_named(head->name.local)) {
      if (model.particle(leaf).element == head && schemas_.may_substitute(*member, *head)) leaves.push_back(leaf);
    }
  }
  for (const std::uint32_t leaf : model.wildcards()) {
    if (model.particle(leaf).wildcard->allows(name.uri)) leaves.push_back(leaf);
  }
  return leaves;
}

ROWTREE_APART Edge& Grammar::add_edge(TypeRule& parent, std::uint32_t state, const Spelled& name) {
  const ContentModel& model = parent.model;
  const std::uint32_t from = state - parent.first_state;
  Edge edge{.leaves = leaves_for(model, name_of(name))};
  for (const std::uint32_t leaf : edge.leaves) {
    if (from < model.size()) model.find_moves(from, leaf, edge.moves);
  }
  if (edge.moves.size() == 1 && model.is_plain(from, edge.moves[0])) {
    const std::uint32_t leaf = edge.moves[0].leaf;
    edge.is_plain = true;
    edge.may_end = model.may_always_end(leaf);
    edge.state = parent.first_state + leaf;
    edge.child = child_rule(parent, leaf, name);
  }
  if (edge.leaves.size() > 1 || (edge.leaves.size() == 1 && model.may_repeat(edge.leaves[0]))) {
    const std::string key = concat({name.namespace_number, " ", name.local});
    if (model.particle(edge.leaves[0]).element != nullptr || parent.tallies.contains(key) ||
        (parent.tallies.size() < kMostWildcardTallies && key.size() <= kLongestWildcardTally)) {
      edge.tally = parent.tallies.try_emplace(key, parent.tallies.size()).first->second;
    }
  }
  make_room((2 * sizeof edge) + name.local.size() + (edge.leaves.size() * sizeof(std::uint32_t)) +
            (edge.moves.size() * sizeof(ContentModel::Move)));
  edge_names_.intern({.owner = state, .variant = name.namespace_number, .name = name.local});
  return edges_.emplace_back(std::move(edge));
}

AttributeRule Grammar::attribute_rule(const Type& type, const QName& name) {
  using Kind = AttributeRule::Kind;
  if (name.uri == kInstanceNamespace && has_word("type nil schemaLocation noNamespaceSchemaLocation", name.local)) {
    return {.kind = Kind::instance};
  }
  for (const Attribute* attribute : type.attributes) {
    if (attribute->name != name) continue;
    return {.kind = Kind::declared, .attribute = attribute, .type = &schemas_.type_of(*attribute)};
  }
  const Wildcard* wildcard = type.any_attribute;
  if (wildcard == nullptr || !wildcard->allows(name.uri)) return {.kind = Kind::forbidden};
  const Attribute* global = wildcard->process == Process::skip ? nullptr : schemas_.global_attribute(name);
  if (global == nullptr && wildcard->process != Process::skip && missing_schema_for(name.uri) != nullptr) {
    return {.kind = Kind::of_missing_schema};
  }
  if (global == nullptr) return {.kind = wildcard->process == Process::strict ? Kind::undeclared : Kind::unchecked};
  return {.kind = Kind::by_wildcard, .attribute = global, .type = &schemas_.type_of(*global)};
}

ROWTREE_APART const AttributeRule& Grammar::add_attribute(const TypeRule& owner, const Spelled& name) {
  const AttributeRule rule = attribute_rule(*owner.type, name_of(name));
  make_room(sizeof(Edge) + name.local.size());
  attribute_names_.intern({.owner = owner.first_state, .variant = name.namespace_number, .name = name.local});
  return attributes_.emplace_back(rule);
}

void Grammar::make_room(std::size_t bytes) {
  if (table_bytes_ > kMostTableBytes) forget_names();
  table_bytes_ += bytes;
}

void Grammar::forget_names() {
  // `find_next` needs an entry to begin from.
  const Buffer placeholder(kOtherNamespace);
  for (NameTable* table : {&edge_names_, &attribute_names_}) {
    *table = NameTable();
    table->intern({.name = placeholder.view()});
  }
  edges_.resize(1);
  attributes_.resize(1);
  table_bytes_ = 0;
}

}  // namespace rowtree::xsd
