// Speed: hot
#include "xsd/validate/validator.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "base/utf8.h"
#include "xml/reader_inline.h"
#include "xsd/validate/wording.h"

namespace rowtree::xsd {
namespace {

/// Of a value at fault, no more is kept.
constexpr std::size_t kMostShownBytes = 1000;

/// Thrown at the first fault past the most.
struct Enough {};

std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

std::string_view without_outer_spaces(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string step_of(std::string_view local, std::uint32_t number) {
  return number == 0 ? std::string(local) : concat({local, "[", number, "]"});
}

std::string attribute_step(std::string_view local) { return concat({"@", local}); }

/// What an attribute that is absent, or an element that is empty, is taken to hold.
std::optional<std::string_view> implied_value(const Declaration& declaration) {
  return declaration.fixed ? declaration.fixed : declaration.default_value;
}

}  // namespace

[[gnu::cold]] Validator::Validator(Input& input, const xml::ReaderOptions& options, Grammars& grammars, Budget& budget,
                                   std::size_t most_faults)
    : reader_(input, options),
      grammars_(grammars),
      most_text_bytes_(options.limits.max_record_bytes),
      identity_(*this, budget),
      lease_(budget),
      most_faults_(most_faults) {
  text_.reserve(0);
}

[[gnu::cold]] bool Validator::run() {
  try {
    if (!read()) return false;
    identity_.finish();
  } catch (const Enough&) {
    is_truncated_ = true;
  }
  return true;
}

[[gnu::always_inline]] inline void Validator::push(const ChildRule& child, std::uint32_t number) {
  const TextRule text = child.rule->text;
  open_.push_back({.children = children_.open(*child.rule),
                   .element = child.element,
                   .value = text == TextRule::collected ? child.rule->type->text : nullptr,
                   .number = number,
                   .text = text,
                   .declares = !reader_.declarations().empty()});
  text_.clear();
  if (!child.is_usual || !reader_.attributes().empty() || identity_.is_active()) examine_tag(child);
}

[[gnu::always_inline]] inline void Validator::start() {
  if (open_.empty()) [[unlikely]] {
    start_root();
    return;
  }
  if (!reader_.declarations().empty()) [[unlikely]]
    number_namespaces();
  if (open_.back().text == TextRule::stray) [[unlikely]]
    report_stray_text(false);
  Progress& siblings = open_.back().children;
  Edge& edge = grammar_->edge(*siblings.rule, siblings.state, spelled(reader_.name()));
  const std::uint32_t number = edge.tally == Edge::kNoTally ? 0 : children_.count(siblings, edge.tally);
  if (!edge.is_plain) {
    take_unusual_child(edge, number);
    return;
  }
  siblings.state = edge.state;
  siblings.may_end = edge.may_end;
  siblings.strays = 0;
  push(edge.child, number);
}

[[gnu::always_inline]] inline void Validator::take_text() {
  const TextRule rule = open_.back().text;
  if (rule == TextRule::collected) {
    const PaddedView piece = reader_.text();
    if (text_.size() + piece.size() > most_text_bytes_) [[unlikely]]
      take_stray_text();
    text_.commit(copy_short(text_.reserve(piece.size()), piece));
  } else if (rule != TextRule::ignored && (rule != TextRule::only_blank || !reader_.is_blank())) [[unlikely]] {
    take_stray_text();
  }
}

[[gnu::always_inline]] inline void Validator::end() {
  Open& open = open_.back();
  if (open.value != nullptr) {
    check_text(open);
  } else if (open.text == TextRule::stray) [[unlikely]] {
    report_stray_text(true);
  }
  if (!open.children.may_end) check_missing_children(open);
  if (open.is_followed) end_followed(open);
  children_.close(open.children);
  open_.pop_back();
}

[[gnu::noinline]] bool Validator::read() {
  for (;;) {
    const xml::Event event = reader_.next_inline();
    if (event == xml::Event::text) {
      take_text();
    } else if (event == xml::Event::start) {
      start();
    } else if (event == xml::Event::end) {
      end();
    } else {
      return event == xml::Event::done;
    }
  }
}

[[gnu::cold, gnu::noinline]] void Validator::start_root() {
  const QName name = name_of(reader_.name());
  std::string_view location;
  bool has_type = false;
  for (const xml::Attribute& attribute : reader_.attributes()) {
    const auto [uri, local] = name_of(attribute.name);
    if (uri != kInstanceNamespace) continue;
    std::string_view rest = attribute.value;
    has_type |= local == "type";
    if (local == "noNamespaceSchemaLocation" && name.uri.empty()) location = without_outer_spaces(rest);
    while (local == "schemaLocation" && !rest.empty()) {
      const bool is_own = take_word(rest) == name.uri;
      const std::string_view hint = take_word(rest);
      if (is_own && !hint.empty()) location = hint;
    }
  }
  grammar_ = &grammars_.choose(name, location);
  namespace_numbers_ = {grammar_->number_of(""), grammar_->number_of(kXmlNamespace)};
  number_namespaces();

  SchemaSet& schemas = grammar_->schemas();
  const Element* const required = grammars_.required_root();
  const Element* element = grammar_->root(name);
  if (required == nullptr ? element != nullptr || has_type : element == required) {
    push(grammar_->child_rule(element), 0);
    return;
  }
  push({.rule = &grammar_->skipping_rule(), .is_usual = true}, 0);
  const std::span only(&required, 1);
  refuse("INVALID_ROOT", {required == nullptr ? explain_unknown_root(name, schemas.roots(), schemas.globals())
                                              : explain_unknown_root(name, only, only)});
}

[[gnu::noinline]] void Validator::number_namespaces() {
  last_declarations_.clear();
  for (const xml::Binding& binding : reader_.declarations()) {
    if (binding.id >= namespace_numbers_.size()) namespace_numbers_.resize(binding.id + 1);
    const std::string_view uri = reader_.namespaces().uri(binding.id);
    namespace_numbers_[binding.id] = grammar_->number_of(uri);
    for (const std::string_view part : {binding.prefix, uri}) {
      last_declarations_.append(part);
      last_declarations_.push('\0');
    }
  }
}

[[gnu::noinline]] void Validator::take_unusual_child(Edge& edge, std::uint32_t number) {
  Open& parent = open_.back();
  std::uint32_t leaf = children_.advance(parent.children, edge);
  if (leaf == 0) [[unlikely]]
    leaf = refuse_child(edge, number);
  if (leaf != 0 && leaf != edge.child.leaf) {
    edge.child = grammar_->child_rule(*parent.children.rule, leaf, spelled(reader_.name()));
  }
  push(leaf != 0 ? edge.child : ChildRule{.rule = &grammar_->skipping_rule(), .is_usual = true}, number);
}

[[gnu::cold, gnu::noinline]] std::uint32_t Validator::refuse_child(const Edge& edge, std::uint32_t number) {
  Open& parent = open_.back();
  const QName name = name_of(reader_.name());
  const std::string_view parent_name = local_name(open_.size() - 1);
  Mismatch mismatch{.code = "INVALID_ELEMENT"};
  if (parent.children.rule->type->content != nullptr) {
    mismatch = children_.recover(parent.children, edge, name, parent_name, grammar_->schemas());
  } else if (std::exchange(parent.is_spoiled, true)) {
    return 0;
  } else {
    mismatch.cause = concat({tag(name.local), " is not allowed in ", tag(parent_name), ", which ",
                             parent.is_nil                   ? "is nil"
                             : parent.text == TextRule::none ? "must be empty"
                                                             : "holds only text"});
    parent.text = TextRule::ignored;
    parent.value = nullptr;
  }
  if (mismatch.code == nullptr) return mismatch.leaf;
  const std::string step = mismatch.missing ? std::string(*mismatch.missing) : step_of(name.local, number);
  report({.code = mismatch.code,
          .position = reader_.open_position(open_.size()),
          .path = path_of(step),
          .cause = std::move(mismatch.cause)});
  return mismatch.leaf;
}

[[gnu::noinline]] void Validator::examine_tag(const ChildRule& child) {
  Open& open = open_.back();
  const Element* element = child.element;
  TypeRule* rule = child.rule;
  // What a wildcard skips has no types, so keys do not see it either.
  if (rule == &grammar_->skipping_rule()) return;
  const auto is_instance = [this](const xml::Attribute& attribute) {
    return namespace_numbers_[attribute.name.namespace_id] == Grammar::kInstanceNumber;
  };
  if (element == nullptr || element->is_abstract || rule->type->is_abstract ||
      std::ranges::any_of(reader_.attributes(), is_instance)) {
    rule = settle_type(child);
    open.children = children_.open(open.is_nil ? grammar_->childless_rule() : *rule);
    open.text = open.is_nil ? TextRule::none : rule->text;
    open.value = open.text == TextRule::collected ? rule->type->text : nullptr;
    if (rule == &grammar_->skipping_rule()) return;
  }
  bool needs_text = element != nullptr && element->fixed;
  if (identity_.is_active() || (element != nullptr && !element->constraints.empty())) {
    open.is_followed = true;
    identity_.start(element != nullptr ? element->name : lasting_name(), element);
    needs_text = needs_text || (!rule->type->is_mixed && identity_.needs_text());
  }
  if (needs_text && !open.is_nil && rule->type->text != nullptr) {
    open.children = children_.open(grammar_->childless_rule());
    open.text = TextRule::collected;
    open.value = rule->type->text;
  }
  check_attributes(*rule);
}

[[gnu::noinline]] QName Validator::lasting_name() {
  const QName name = name_of(reader_.name());
  while (undeclared_names_.size() < open_.size()) undeclared_names_.emplace_back();
  Buffer& local = undeclared_names_[open_.size() - 1];
  local.clear();
  local.append(name.local);
  // The namespace stays in scope until the element ends, and the grammar's spelling of it for longer.
  return {.uri = grammar_->name_of(spelled(reader_.name())).uri, .local = local.view()};
}

[[gnu::noinline]] TypeRule* Validator::settle_type(const ChildRule& child) {
  const Element* element = child.element;
  TypeRule* rule = child.rule;
  const xml::Attribute* given_type = nullptr;
  const xml::Attribute* nil = nullptr;
  for (const xml::Attribute& attribute : reader_.attributes()) {
    if (namespace_numbers_[attribute.name.namespace_id] != Grammar::kInstanceNumber) continue;
    if (attribute.name.local() == "type") given_type = &attribute;
    if (attribute.name.local() == "nil") nil = &attribute;
  }
  if (given_type != nullptr) {
    const std::optional<QName> name = expand(without_outer_spaces(given_type->value));
    rule = name ? grammar_->given_rule(element, *name) : nullptr;
    if (rule == nullptr) refuse_type(given_type->value, element);
  }
  const bool is_undeclared = element == nullptr && given_type == nullptr && child.needs_declaration;
  if (rule == nullptr || is_undeclared || rule->type->is_abstract || (element != nullptr && element->is_abstract)) {
    if (rule != nullptr) refuse_unusable(element, *rule->type);
    return &grammar_->skipping_rule();
  }
  if (nil != nullptr) apply_nil(nil->value, element);
  return rule;
}

[[gnu::cold, gnu::noinline]] void Validator::refuse_unusable(const Element* element, const Type& type) {
  SchemaSet& schemas = grammar_->schemas();
  const QName name = name_of(reader_.name());
  if (element != nullptr && element->is_abstract) {
    const Particle place{.kind = Particle::Kind::element, .element = element};
    refuse(
        "INVALID_ELEMENT",
        {tag(name.local), " is abstract, so it may not stand in a document",
         schemas.substitutes_of(*element).empty() ? "" : concat({"; expected ", describe_particle(place, schemas)})});
  } else if (type.is_abstract) {
    refuse("INVALID_TYPE",
           {"the type ", type.name.local, " is abstract, so ", tag(name.local), " needs an xsi:type that is not",
            element == nullptr ? "" : describe_types(schemas.alternatives_of(*element))});
  } else {
    refuse("INVALID_ELEMENT", {explain_undeclared(tag(name.local), name.uri)});
  }
}

[[gnu::cold, gnu::noinline]] void Validator::refuse_type(std::string_view value, const Element* element) {
  const std::optional<QName> name = expand(without_outer_spaces(value));
  const Type* type = name ? grammar_->schemas().global_type(*name) : nullptr;
  const auto choices =
      element == nullptr ? std::span<const Type* const>() : grammar_->schemas().alternatives_of(*element);
  std::vector<QName> names;
  for (const Type* choice : choices) names.push_back(choice->name);
  std::string why = name && type == nullptr ? explain_near_miss(*name, names) : "";
  if (why.empty()) {
    why = concat({!name             ? "is not a name with a declared prefix"
                  : type == nullptr ? "names no type of the schema"
                                    : "may not stand for the element's own type",
                  describe_types(choices)});
  }
  refuse("INVALID_TYPE", {"the xsi:type ", excerpt(value), " ", why}, "@xsi:type", value);
}

[[gnu::noinline]] void Validator::apply_nil(std::string_view value, const Element* element) {
  const int spelling = index_of_word("true 1 false 0", without_outer_spaces(value));
  const bool is_nil = spelling == 0 || spelling == 1;
  const char* objection = nullptr;
  if (element != nullptr && element->fixed && is_nil) objection = "may not be true, since the element's value is fixed";
  if (element != nullptr && !element->is_nillable) objection = "is not allowed, since the element is not nillable";
  if (spelling < 0) objection = "must be true, false, 1 or 0";
  open_.back().is_nil = is_nil && element != nullptr;
  if (objection == nullptr) return;
  refuse("INVALID_NIL", {"xsi:nil ", objection}, "@xsi:nil", value);
  open_.back().is_spoiled = true;
}

void Validator::check_attributes(const TypeRule& rule) {
  using Kind = AttributeRule::Kind;
  std::uint32_t required = 0;
  std::uint32_t wild_ids = 0;
  bool has_unknown = false;
  for (const xml::Attribute& attribute : reader_.attributes()) {
    const AttributeRule& use = grammar_->attribute(rule, spelled(attribute.name));
    if (use.type != nullptr) {
      required += use.attribute->is_required ? 1 : 0;
      if (use.kind == Kind::by_wildcard && use.type->built_in == "ID") ++wild_ids;
      if (check_value(*use.type, use.attribute, attribute.value, use.attribute->name.local) &&
          (use.type->names_others || identity_.is_active())) {
        identity_.attribute(use.attribute->name, *use.type, attribute.value);
      }
    } else if (use.kind >= Kind::undeclared) {
      has_unknown = true;
      refuse_attribute(attribute, use, *rule.type);
    } else if (identity_.is_active()) {
      static const SimpleType kAnyText;
      identity_.attribute(name_of(attribute.name), kAnyText, attribute.value);
    }
  }
  if (wild_ids > 0) check_one_id(*rule.type, wild_ids);
  if (required < rule.required_attributes || rule.has_default_references ||
      (rule.has_defaults && identity_.is_active())) {
    check_absent_attributes(*rule.type, has_unknown);
  }
}

[[gnu::cold, gnu::noinline]] void Validator::check_one_id(const Type& type, std::uint32_t ids) {
  for (const Attribute* attribute : type.attributes) {
    if (grammar_->schemas().type_of(*attribute).built_in == "ID") ++ids;
  }
  if (ids > 1) refuse("INVALID_ATTRIBUTE", {"an element may have only one attribute of the type ID"});
}

[[gnu::cold, gnu::noinline]] void Validator::refuse_attribute(const xml::Attribute& attribute, const AttributeRule& use,
                                                              const Type& owner) {
  const QName name = name_of(attribute.name);
  refuse("INVALID_ATTRIBUTE",
         {use.kind == AttributeRule::Kind::undeclared
              ? explain_undeclared(concat({"the attribute ", name.local}), name.uri)
              : explain_unknown_attribute(name, reader_.name().local(), owner)},
         attribute_step(name.local), attribute.value);
}

[[gnu::noinline]] void Validator::check_absent_attributes(const Type& type, bool has_unknown) {
  for (const Attribute* attribute : type.attributes) {
    const std::optional<std::string_view> implied = implied_value(*attribute);
    if (!implied && !attribute->is_required) continue;
    const auto is_given = [&](const xml::Attribute& given) {
      const QName name = name_of(given.name);
      // One that is misspelled has had its message.
      return name == attribute->name ||
             (has_unknown && !implied && std::ranges::count(type.attributes, name, &Attribute::name) == 0 &&
              !explain_near_miss(name, {&attribute->name, 1}).empty());
    };
    if (std::ranges::any_of(reader_.attributes(), is_given)) continue;
    if (attribute->is_required) {
      refuse("INVALID_MISSING_ATTRIBUTE",
             {"the attribute ", attribute->name.local, " is missing on ", tag(reader_.name().local())},
             attribute_step(attribute->name.local));
    } else {
      borrowed_prefixes_ = attribute->prefixes;
      identity_.attribute(attribute->name, grammar_->schemas().type_of(*attribute), *implied);
      borrowed_prefixes_ = nullptr;
    }
  }
}

/// Also takes the piece that makes a value too long.
[[gnu::cold, gnu::noinline]] void Validator::take_stray_text() {
  Open& open = open_.back();
  if (open.text == TextRule::collected) {
    fail("LIMIT_RECORD_BYTES", position(),
         {"the text of ", tag(local_name(open_.size() - 1)), " is longer than ", most_text_bytes_, " bytes"},
         {Remedy("maxRecordBytes", "raises the limit")});
  }
  std::string_view piece = reader_.text();
  if (open.text == TextRule::only_blank) {
    while (!piece.empty() && is_space(piece.front())) piece.remove_prefix(1);
    if (piece.empty()) return;
  }
  if (std::exchange(open.text, TextRule::stray) != TextRule::stray) text_.clear();
  // A character that is cut in two here is dropped with the rest when the fault is kept.
  constexpr std::size_t kKept = kMostShownBytes + 4;
  text_.append(piece.substr(0, kKept - text_.size()));
}

/// At the tag that follows the text, which is the first place that does not depend on how the text came in pieces.
[[gnu::cold, gnu::noinline]] void Validator::report_stray_text(bool is_at_end) {
  Open& open = open_.back();
  const bool holds_elements = open.children.rule->type->content != nullptr;
  open.text = holds_elements ? TextRule::only_blank : TextRule::ignored;
  if (!holds_elements && std::exchange(open.is_spoiled, true)) return;
  const std::string_view whole = utf8::prefix(text_.view(), kMostShownBytes);
  const std::string_view text = holds_elements ? without_outer_spaces(whole) : whole;
  const Position start = position();
  const std::string owner = tag(local_name(open_.size() - 1));
  const std::string next = concat({is_at_end ? "</" : "<", without_prefix(reader_.name().qualified), ">"});
  report({.code = "INVALID_TEXT",
          .position = holds_elements ? reader_.position() : start,
          .path = path(),
          .value = std::string(text),
          .cause = holds_elements ? concat({"the text ", excerpt(text), " stands before ", next, ", but ", owner,
                                            " holds only elements"})
                                  : concat({owner, open.is_nil ? " is nil, so it" : "", " must be empty, but holds ",
                                            without_outer_spaces(text).empty() ? "white space" : excerpt(text)})});
}

void Validator::check_text(Open& open) {
  if (text_.empty() && open.element != nullptr && open.element->prefixes != nullptr) [[unlikely]] {
    text_.append(implied_value(*open.element).value_or(""));
    borrowed_prefixes_ = open.element->prefixes;
  }
  open.is_spoiled |= !check_value(*open.value, open.element, text_.view(), {});
  open.is_followed |= open.value->names_others;
  if (!open.is_followed) borrowed_prefixes_ = nullptr;
}

[[gnu::always_inline]] inline bool Validator::check_value(const SimpleType& type, const Declaration* declaration,
                                                          std::string_view value, std::string_view attribute) {
  if (type.names_others || (declaration != nullptr && declaration->fixed) || !type.accepts(value, this)) [[unlikely]]
    return check_unusual_value(type, declaration, value, attribute);
  return true;
}

[[gnu::noinline]] bool Validator::check_unusual_value(const SimpleType& type, const Declaration* declaration,
                                                      std::string_view value, std::string_view attribute) {
  std::string why = type.accepts(value, this) ? "" : type.refusal(value, this);
  if (why.empty() && declaration != nullptr && declaration->fixed &&
      (value != *declaration->fixed || type.primitive == Primitive::qname) &&
      !type.same_value(value, *declaration->fixed, this, declaration->prefixes)) {
    why = concat({"is not ", excerpt(*declaration->fixed), ", which the schema fixes"});
  }
  atoms_.clear();
  if (why.empty() && type.names_others) type.split(value, this, atoms_);
  for (const Atom& atom : atoms_) {
    if (atom.type->built_in != "ENTITY") continue;
    const xml::Entity* entity = reader_.dtd().find_entity(concat({"&", without_outer_spaces(atom.text), ";"}));
    if (entity == nullptr || entity->kind != xml::Entity::Kind::unparsed) why = "names no unparsed entity of the DTD";
  }
  if (why.empty()) return true;
  refuse("INVALID_VALUE", {value.empty() ? "the empty value" : excerpt(value), " ", why},
         attribute.empty() ? "" : attribute_step(attribute), value);
  return false;
}

[[gnu::noinline]] void Validator::check_missing_children(const Open& open) {
  if (children_.may_end(open.children)) return;
  const Mismatch mismatch = children_.find_missing(open.children, local_name(open_.size() - 1), grammar_->schemas());
  if (mismatch.code != nullptr) refuse(mismatch.code, {mismatch.cause}, mismatch.missing.value_or(""));
}

[[gnu::noinline]] void Validator::end_followed(const Open& open) {
  if (open.is_nil || open.is_spoiled) {
    identity_.end_without_value();
  } else {
    identity_.end(open.value, text_.view());
  }
  borrowed_prefixes_ = nullptr;
}

QName Validator::name_of(const xml::Name& name) const {
  return {.uri = reader_.namespaces().uri(name.namespace_id), .local = name.local()};
}

[[gnu::cold]] std::string_view Validator::local_name(std::size_t level) const {
  return without_prefix(level < reader_.depth() ? reader_.open_name(level) : reader_.name().qualified);
}

std::string Validator::path_of(std::string_view step) const {
  std::string path;
  for (std::size_t level = 1; level < open_.size(); ++level) {
    path += concat({path.empty() ? "" : "/", step_of(local_name(level), open_[level].number)});
  }
  return concat({path, path.empty() || step.empty() ? "" : "/", step});
}

[[gnu::cold, gnu::noinline]] void Validator::refuse(const char* code, Pieces cause, std::string_view step,
                                                    std::optional<std::string_view> value) {
  Fault fault{.code = code, .position = position(), .path = path_of(step), .cause = concat(cause)};
  if (value) fault.value = utf8::prefix(*value, kMostShownBytes);
  report(std::move(fault));
}

Position Validator::position() { return reader_.open_position(open_.size() - 1); }

[[gnu::cold]] void Validator::report(Fault fault) {
  if (faults_.size() == most_faults_) throw Enough();
  if (fault.value) fault.value->resize(utf8::prefix(*fault.value, kMostShownBytes).size());
  const std::size_t bytes = sizeof fault + fault.path.size() + fault.cause.size() + fault.value.value_or("").size();
  if (!lease_.resize(lease_.bytes() + bytes)) lease_.refuse(fault.position, {"the errors so far"});
  faults_.push_back(std::move(fault));
  identity_.excuse();
}

std::optional<std::string_view> Validator::uri_of(std::string_view prefix) const {
  if (borrowed_prefixes_ != nullptr) return borrowed_prefixes_->uri_of(prefix);
  // At an element's end the reader has let go of its declarations.
  if (open_.size() > reader_.depth() && open_.back().declares) {
    for (std::string_view rest = last_declarations_.view(); !rest.empty();) {
      const std::string_view own = rest.data();
      const std::string_view uri = rest.data() + own.size() + 1;
      if (own == prefix) return uri;
      rest.remove_prefix(own.size() + uri.size() + 2);
    }
  }
  const std::optional<xml::NamespaceId> id = reader_.namespaces().resolve(prefix);
  return id ? std::optional(reader_.namespaces().uri(*id)) : std::nullopt;
}

}  // namespace rowtree::xsd
