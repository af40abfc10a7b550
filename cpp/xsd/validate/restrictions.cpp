#include "xsd/validate/restrictions.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/text.h"
#include "xsd/load/resolver.h"
#include "xsd/validate/wording.h"

namespace rowtree::xsd {
namespace {

using Numbers = ContentModel::Numbers;

/// Stands for any name or namespace that the schemas do not have.
constexpr std::string_view kOther = "\1";
/// Large bounds give endless sequences of children. Those that come first show a wrong order or a missing element.
constexpr std::size_t kMostSequences = 400;

[[noreturn]] void refuse(const Type& type, Pieces what) {
  fail_at(*type.node, "XSD_INVALID",
          {type.name.local.empty() ? "this type" : "the type ", type.name.local, " is not a valid restriction of ",
           type.base->name.local.empty() ? "its base" : type.base->name.local, ": ", concat(what)});
}

void check_final(const Type& type) {
  const Node* base = type.base->node;
  if (base == nullptr || base->is_replaced) return;
  const std::string_view methods = base->find("final") ? (*base)["final"] : (*base->document->root)["finalDefault"];
  const char* method = type.derivation == Type::Derivation::extension ? "extension" : "restriction";
  if (type.base->name.local.empty() || (methods != "#all" && !has_word(methods, method))) return;
  // A complex type may always add attributes to a simple one.
  if (type.base->is_simple && !type.is_simple) return;
  fail_at(*type.node, "XSD_INVALID", {"the type ", type.base->name.local, " is final, and allows no ", method});
}

Order order_of_bounds(std::string_view left, std::string_view right, Primitive primitive) {
  if (primitive != Primitive::decimal) return compare(left, right, primitive);
  return order_of(compare(parts_of(left), parts_of(right)), 0);
}

bool is_wider(const Node& facet, const SimpleType& base) {
  const Facets& most = base.facets;
  const std::string_view tag = facet.tag;
  const std::string_view value = without_outer_spaces(facet["value"]);
  const auto count = [&] { return count_in(facet, "value", 0); };
  if (has_word("length minLength maxLength", tag)) return count() < most.min_length || count() > most.max_length;
  if (tag == "totalDigits") return count() > most.total_digits;
  if (tag == "fractionDigits") return count() > most.fraction_digits;
  if (tag == "whiteSpace") return index_of_word("preserve replace collapse", value) < static_cast<int>(base.whitespace);
  if (tag == "enumeration") return !base.accepts(facet["value"], facet.prefixes);
  if (!tag.ends_with("clusive")) return false;
  const auto is_beyond = [&](std::string_view bound, Order side, bool is_exclusive) {
    if (bound.empty()) return false;
    const Order order = order_of_bounds(value, bound, base.primitive);
    return order == side || (order == Order::equal && is_exclusive && tag.ends_with("Inclusive"));
  };
  return is_beyond(most.min_inclusive, Order::less, false) || is_beyond(most.min_exclusive, Order::less, true) ||
         is_beyond(most.max_inclusive, Order::greater, false) || is_beyond(most.max_exclusive, Order::greater, true);
}

void check_facets(const Type& type, const Node& restriction) {
  for (const Node* facet : restriction.children) {
    if (is_wider(*facet, *type.base->text)) {
      refuse(type, {"its ", facet->tag, " ", excerpt((*facet)["value"]), " lies outside what the base allows"});
    }
  }
  const Facets& own = type.text->facets;
  const std::string_view least = own.min_inclusive.empty() ? own.min_exclusive : own.min_inclusive;
  const std::string_view most = own.max_inclusive.empty() ? own.max_exclusive : own.max_inclusive;
  if (own.min_length > own.max_length ||
      (!least.empty() && !most.empty() && order_of_bounds(least, most, type.text->primitive) == Order::greater)) {
    refuse(type, {"its minimum is above its maximum"});
  }
}

/// Types without a name are written out again in a restriction, so they are told apart only by their kind of value.
bool is_foreign(const SimpleType& own, const SimpleType& base) {
  return own.variety == Variety::atomic && base.variety == Variety::atomic && base.primitive != Primitive::any &&
         (own.primitive != base.primitive || (base.is_integer() && !own.is_integer()));
}

bool is_foreign(const Type& own, const Type& base) {
  for (const Type* ancestor = &own; ancestor != nullptr; ancestor = ancestor->base) {
    if (ancestor == &base) return false;
  }
  if (base.base == nullptr || (base.text != nullptr && base.text->variety == Variety::union_of)) return false;
  if (base.is_simple && base.text->primitive == Primitive::any && own.text != nullptr) return false;
  if (!own.name.local.empty() && !base.name.local.empty()) return true;
  return own.text != nullptr && base.text != nullptr && is_foreign(*own.text, *base.text);
}

/// A namespace of each kind that the two wildcards can tell apart, as far as `own` allows it.
std::vector<std::string_view> telling_namespaces(const Wildcard& own, std::vector<std::string_view> others) {
  others.push_back(kOther);
  for (const std::string_view uri : own.uris) others.push_back(uri);
  std::erase_if(others, [&](std::string_view uri) { return !own.allows(uri); });
  return others;
}

void check_attributes(const Type& type, SchemaSet& schemas) {
  const Type& base = *type.base;
  const auto is_open_to = [&](std::string_view uri) {
    return base.any_attribute != nullptr && base.any_attribute->allows(uri);
  };
  for (const Attribute* inherited : base.attributes) {
    const auto own = std::ranges::find(type.attributes, inherited->name, &Attribute::name);
    const std::string_view name = inherited->name.local;
    if (inherited->is_required && (own == type.attributes.end() || !(*own)->is_required)) {
      refuse(type, {"the base requires the attribute ", name});
    }
    if (own == type.attributes.end() || *own == inherited) continue;
    const SimpleType& value = schemas.type_of(**own);
    if (is_foreign(value, schemas.type_of(*inherited))) refuse(type, {"the attribute ", name, " has another type"});
    if (inherited->fixed && (!(*own)->fixed || !value.same_value(*(*own)->fixed, *inherited->fixed, (*own)->prefixes,
                                                                 inherited->prefixes))) {
      refuse(type, {"the base fixes the attribute ", name, " as ", excerpt(*inherited->fixed)});
    }
  }
  for (const Attribute* own : type.attributes) {
    if (std::ranges::count(base.attributes, own->name, &Attribute::name) == 0 && !is_open_to(own->name.uri)) {
      refuse(type, {"the base has no attribute ", own->name.local});
    }
  }
  if (type.any_attribute == nullptr) return;
  const auto listed = base.any_attribute == nullptr ? std::vector<std::string_view>() : base.any_attribute->uris;
  if (!std::ranges::all_of(telling_namespaces(*type.any_attribute, listed), is_open_to)) {
    refuse(type, {"its anyAttribute allows more than the base"});
  }
}

/// Follows a restriction's content model and its base's side by side, shortest sequences of children first.
class ContentComparison {
 public:
  ContentComparison(const Type& type, Grammar& grammar)
      : type_(type), grammar_(grammar), own_(type.content), base_(type.base->content) {}

  void run() {
    check_bounds();
    sequences_.push_back({.own = Numbers(own_.width(), 1), .base = Numbers(base_.width(), 1)});
    for (std::size_t next = 0; next < std::min(sequences_.size(), kMostSequences); ++next) extend(sequences_[next]);
  }

 private:
  struct Sequence {
    /// One reading by the restriction, and all by the base.
    Numbers own;
    Numbers base;
    std::string last_child;
  };

  /// How often a particle lets one of `leaves` occur, at most.
  static std::uint64_t most_of(const Particle& particle, const std::vector<const Particle*>& leaves) {
    std::uint64_t most = std::ranges::count(leaves, &particle) > 0 ? 1 : 0;
    for (const Particle* child : particle.children) {
      const std::uint64_t part = most_of(*child, leaves);
      most = particle.kind == Particle::Kind::choice ? std::max(most, part) : most + part;
    }
    return std::min<std::uint64_t>(std::min<std::uint64_t>(most, kUnbounded) * particle.max_occurs, kUnbounded);
  }

  void check_bounds() {
    for (std::uint32_t leaf = ContentModel::kStart + 1; leaf < own_.size() && leaf < kMostSequences; ++leaf) {
      const Element* element = own_.particle(leaf).element;
      if (element == nullptr) continue;
      std::vector<const Particle*> places;
      for (const std::uint32_t other : grammar_.leaves_for(base_, element->name))
        places.push_back(&base_.particle(other));
      const std::string name = tag(element->name.local);
      if (places.empty()) refuse(type_, {"the base has no ", name});
      const std::uint64_t most = most_of(*type_.base->content, places);
      if (most_of(*type_.content, {&own_.particle(leaf)}) > most) {
        refuse(type_, {"the base allows ", name, " only ", most == 1 ? "once" : counted(most, "time")});
      }
      if (std::ranges::none_of(places, [&](const Particle* place) { return may_narrow(*element, place->element); })) {
        refuse(type_, {name, " has another type or fixed value, or is nillable only here"});
      }
    }
  }

  bool may_narrow(const Element& own, const Element* base) {
    if (base == nullptr || base == &own || base->name != own.name) return true;
    SchemaSet& schemas = grammar_.schemas();
    const Type& type = schemas.type_of(own);
    const bool keeps_value =
        !base->fixed || (own.fixed && (type.text == nullptr ||
                                       type.text->same_value(*own.fixed, *base->fixed, own.prefixes, base->prefixes)));
    return keeps_value && (base->is_nillable || !own.is_nillable) && !is_foreign(type, schemas.type_of(*base));
  }

  /// Takes a copy, since the list grows.
  void extend(Sequence sequence) {
    const std::string where = sequence.last_child.empty() ? "at the start" : concat({"after ", sequence.last_child});
    bool base_may_end = false;
    for (std::size_t at = 0; at < sequence.base.size(); at += base_.width()) {
      base_may_end |= base_.may_end({sequence.base.data() + at, base_.width()});
    }
    if (own_.may_end(sequence.own) && !base_may_end) refuse(type_, {"the base needs a further element ", where});
    for (const std::uint32_t leaf : own_.find_expected(sequence.own)) {
      const Particle& particle = own_.particle(leaf);
      const std::string child = particle.element == nullptr ? "any element" : tag(particle.element->name.local);
      for (const QName& name : names_for(particle)) {
        const Numbers base = advance(base_, sequence.base, grammar_.leaves_for(base_, name));
        if (base.empty()) refuse(type_, {"the base does not allow ", child, " ", where});
        const Numbers own = advance(own_, sequence.own, {leaf});
        const auto width = static_cast<std::ptrdiff_t>(own_.width());
        for (auto reading = own.begin(); reading != own.end(); reading += width) {
          add({.own = Numbers(reading, reading + width), .base = base, .last_child = child});
        }
      }
    }
  }

  void add(Sequence sequence) {
    const auto is_same = [&](const Sequence& other) {
      return other.own == sequence.own && other.base == sequence.base;
    };
    if (sequences_.size() < kMostSequences && std::ranges::none_of(sequences_, is_same))
      sequences_.push_back(std::move(sequence));
  }

  [[nodiscard]] std::vector<QName> names_for(const Particle& leaf) const {
    if (leaf.element != nullptr) return {leaf.element->name};
    std::vector<std::string_view> listed;
    for (const std::uint32_t other : base_.wildcards()) {
      for (const std::string_view uri : base_.particle(other).wildcard->uris) listed.push_back(uri);
    }
    std::vector<QName> names;
    for (const std::string_view uri : telling_namespaces(*leaf.wildcard, listed))
      names.push_back({.uri = uri, .local = kOther});
    return names;
  }

  static Numbers advance(const ContentModel& model, Numbers& readings, const Numbers& leaves) {
    Numbers next;
    for (std::size_t at = 0; at < readings.size(); at += model.width()) {
      const ContentModel::Reading reading(readings.data() + at, model.width());
      std::vector<ContentModel::Move> moves;
      for (const std::uint32_t leaf : leaves) model.find_moves(reading[0], leaf, moves);
      for (const ContentModel::Move& move : moves) {
        if (!model.allows(reading, move)) continue;
        Numbers moved(reading.begin(), reading.end());
        model.apply(moved, move);
        model.add_reading(moved, next);
      }
    }
    return next;
  }

  const Type& type_;
  Grammar& grammar_;
  const ContentModel own_;
  const ContentModel base_;
  std::vector<Sequence> sequences_;
};

void check_type(const Type& type, const Node& derivation, Grammar& grammar) {
  check_final(type);
  // Everything is narrower than xs:anyType.
  if (derivation.tag != "restriction" || type.base->base == nullptr) return;
  const bool has_simple_content = derivation.parent->tag != "complexContent";
  if (has_simple_content && type.base->text != nullptr) check_facets(type, derivation);
  if (type.is_simple) return;
  check_attributes(type, grammar.schemas());
  if (has_simple_content) return;
  if (type.is_mixed && !type.base->is_mixed) refuse(type, {"the base allows no text between its elements"});
  ContentComparison(type, grammar).run();
}

}  // namespace

void check_restrictions(Grammar& grammar) {
  const Resolver& resolver = grammar.schemas().resolver();
  std::vector<const Node*> nodes;
  for (const Document* document : resolver.library().own_documents()) nodes.push_back(document->root);
  for (std::size_t next = 0; next < nodes.size(); ++next) {
    const Node& node = *nodes[next];
    for (const Node* child : node.children) nodes.push_back(child);
    if (node.tag != "restriction" && node.tag != "extension") continue;
    const Node* owner = node.parent->tag == "simpleType" ? node.parent : node.parent->parent;
    // A content model that lacks a group cannot be compared.
    if (owner->component == nullptr ||
        (node.parent->tag == "complexContent" && resolver.schema_of_dropped_group() != nullptr))
      continue;
    try {
      check_type(*static_cast<const Type*>(owner->component), node, grammar);
    } catch (const Error& error) {
      // These come again if a document needs that part.
      if (!has_word("XSD_MISSING_SCHEMA XSD_UNSUPPORTED", error.code)) throw;
    }
  }
}

}  // namespace rowtree::xsd
