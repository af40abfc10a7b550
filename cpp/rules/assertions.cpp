#include "rules/assertions.h"

#include <algorithm>

#include "xpath/parser.h"
#include "xsd/validate/values.h"

namespace rowtree::rules {
namespace {

/// Null unless the element's content is one value.
const xsd::SimpleType* value_type_of(const xsd::OpenElement& open) {
  return open.rule == nullptr || open.rule->type->is_mixed || open.is_nil ? nullptr : open.rule->type->text;
}

std::string_view default_namespace_of(const xsd::Node& assertion) {
  constexpr std::string_view kSetting = "xpathDefaultNamespace";
  const std::string_view given =
      assertion.find(kSetting) != nullptr ? assertion[kSetting] : (*assertion.document->root)[kSetting];
  if (given == "##targetNamespace") return assertion.document->target_namespace;
  if (given == "##defaultNamespace") return assertion.prefixes->uri_of("").value_or("");
  return given == "##local" ? "" : given;
}

bool has_assertions(const xsd::SimpleType& type) {
  return !type.facets.assertions.empty() ||
         std::ranges::any_of(type.members, [](const xsd::SimpleType* member) { return has_assertions(*member); });
}

}  // namespace

Assertions::Assertions(Host& host, Budget& budget, std::uint64_t most_steps)
    : budget_(budget), most_steps_(most_steps), evaluator_(program_, host, budget) {}

void Assertions::begin_document() {
  held_.clear();
  faults_before_event_ = 0;
  is_complete_ = true;
  evaluator_.work.allow(most_steps_ != 0 ? most_steps_ : xpath::kStepsForAnyDocument);
}

void Assertions::observe(xsd::OpenDocument& document, xml::Event event, std::string_view value) {
  if (most_steps_ == 0) evaluator_.work.allow_more(xpath::kStepsForEachNode);
  evaluator_.work.spend(held_.size());
  if (event == xml::Event::start) {
    start(document);
  } else if (event != xml::Event::comment) {
    for (const HeldElement& held : held_) held.tree->take(document.reader, event);
    if (event == xml::Event::end) end(document, value);
  }
  faults_before_event_ = document.faults.size();
}

void Assertions::start(xsd::OpenDocument& document) {
  const xsd::OpenElement& open = document.open.back();
  const bool is_checked = open.rule != nullptr && open.rule != document.grammar->skipped().rule;
  if (is_checked && !asserts_of(*open.rule->type).empty()) {
    if (trees_.size() == held_.size()) {
      trees_.push_back(std::make_unique<xpath::Tree>(xpath::Tree::Settings{.has_document = false}, &budget_));
    }
    trees_[held_.size()]->clear();
    held_.push_back({trees_[held_.size()].get(), document.open.size(), faults_before_event_});
  }
  for (const HeldElement& held : held_) held.tree->take(document.reader, xml::Event::start);
  if (!is_checked) return;

  // The values have their types, so that `@min le @max` compares numbers.
  for (const HeldElement& held : held_) held.tree->set_type(held.tree->open_element(), value_type_of(open));
  xpath::NodeId place = 0;
  for (const xml::Attribute& attribute : document.reader.attributes()) {
    const xsd::SimpleType* type = document.grammar->attribute(*open.rule, document.spelled(attribute.name)).type;
    ++place;
    for (const HeldElement& held : held_) held.tree->set_type(held.tree->open_element() + place, type);
    if (type != nullptr) check_value(document, *type, attribute.value, concat({"@", attribute.name.local()}));
  }
  for (const HeldElement& held : held_) {
    for (const xsd::Attribute* attribute : open.rule->type->attributes) {
      const std::optional<std::string_view> implied = xsd::implied_value(*attribute);
      const auto is_it = [&](const xml::Attribute& given) { return document.name_of(given.name) == attribute->name; };
      if (!implied || std::ranges::any_of(document.reader.attributes(), is_it)) continue;
      held.tree->set_type(held.tree->add_attribute(attribute->name.uri, attribute->name.local, *implied),
                          &document.grammar->schemas().type_of(*attribute));
    }
  }
}

void Assertions::end(xsd::OpenDocument& document, std::string_view value) {
  const xsd::OpenElement& open = document.open.back();
  const xsd::SimpleType* type = value_type_of(open);
  if (type != nullptr && open.value != nullptr) check_value(document, *type, value, {});
  if (held_.empty() || held_.back().depth != document.open.size()) return;
  const HeldElement held = held_.back();
  held_.pop_back();
  // One mistake gives one error, and an assertion may take for granted that the rest is valid.
  const auto is_assertion = [](const xsd::Fault& fault) { return std::string_view(fault.code) == "INVALID_ASSERTION"; };
  if (!std::ranges::all_of(std::span(document.faults).subspan(held.faults_before), is_assertion)) return;
  held.tree->finish();
  for (const xsd::Node* assertion : asserts_of(*open.rule->type)) {
    if (const auto cause = violation(*assertion, held.tree, type, held.tree->text(0))) {
      document.refuse("INVALID_ASSERTION", {"<", document.current_name(), "> ", *cause});
    }
  }
}

void Assertions::check_value(xsd::OpenDocument& document, const xsd::SimpleType& type, std::string_view value,
                             std::string_view attribute) {
  if (!has_assertions(type) || !type.accepts(value, &document)) return;
  if (const auto cause = violation(type, value))
    document.refuse("INVALID_ASSERTION", {excerpt(value), " ", *cause}, attribute, value);
}

std::optional<std::string> Assertions::violation(const xsd::SimpleType& type, std::string_view value) {
  std::optional<std::string> cause;
  if (type.variety == xsd::Variety::list) {
    for (std::string_view rest = xsd::without_outer_spaces(value); !rest.empty() && !cause;) {
      cause = violation(*type.members[0], take_word(rest));
    }
  } else {
    // Any member of a union will do.
    for (const xsd::SimpleType* member : type.members) {
      if (!member->accepts(value)) continue;
      cause = violation(*member, value);
      if (!cause) break;
    }
  }
  for (const xsd::Node* assertion : type.facets.assertions) {
    if (!cause) cause = violation(*assertion, nullptr, &type, value);
  }
  return cause;
}

std::optional<std::string> Assertions::violation(const xsd::Node& assertion, const xpath::Tree* tree,
                                                 const xsd::SimpleType* type, std::string_view value) {
  const auto [test, slots] = compiled(assertion);
  is_complete_ &= test != nullptr;
  if (test == nullptr) return std::nullopt;
  evaluator_.begin(tree != nullptr ? *tree : no_tree_);
  evaluator_.enter(slots, tree != nullptr ? xpath::Focus::on(xpath::Item::of_node(*tree, 0)) : xpath::Focus());
  std::string reason;
  try {
    std::vector<xpath::Item> values;
    if (type != nullptr) evaluator_.add_typed(value, *type, values);
    evaluator_.bind(0, values);
    if (evaluator_.is_true(*test)) return std::nullopt;
  } catch (const xpath::Failure& failure) {
    reason = concat({", which could not be evaluated: ", failure.cause, " (", failure.code, ")"});
  }
  if (!assertion.documentation.empty()) reason += concat({": ", assertion.documentation});
  std::string scratch;
  return concat({"breaks the assertion ",
                 excerpt(xsd::normalize(assertion["test"], xsd::Whitespace::collapse, scratch)), reason});
}

const std::vector<const xsd::Node*>& Assertions::asserts_of(const xsd::Type& type) {
  const auto [entry, is_new] = asserts_.try_emplace(&type);
  for (const xsd::Type* own = &type; is_new && own != nullptr; own = own->base) {
    if (own->node == nullptr || own->is_simple) continue;
    const xsd::Node* content = own->node->child("simpleContent complexContent");
    for (const xsd::Node* holder :
         {own->node, content == nullptr ? nullptr : content->child("extension restriction")}) {
      if (holder == nullptr) continue;
      for (const xsd::Node* child : holder->children) {
        if (child->tag == "assert") entry->second.push_back(child);
      }
    }
  }
  return entry->second;
}

const Assertions::Compiled& Assertions::compiled(const xsd::Node& assertion) {
  if (const auto known = compiled_.find(&assertion); known != compiled_.end()) return known->second;
  xpath::Scope scope{
      .program = &program_, .prefixes = assertion.prefixes, .default_namespace = default_namespace_of(assertion)};
  scope.declare("value");
  try {
    const xpath::Expr* test = scope.builder().finish(xpath::parse(assertion["test"], scope));
    if (std::exchange(program_.needs_namespaces, false))
      fail("RULES_UNSUPPORTED", {}, {"it asks for the namespaces in scope"});
    return compiled_[&assertion] = {test, scope.slots};
  } catch (const Error& error) {
    if (std::string_view(error.code) == "RULES_INVALID") xsd::fail_at(assertion, "XSD_INVALID", {error.cause});
    unchecked_.push_back(make_error("XSD_NOT_CHECKED", {.line = assertion.line},
                                    {"the xs:", assertion.tag, " was not checked: ", error.cause}));
    unchecked_.back().file = assertion.document->path;
    return compiled_[&assertion];
  }
}

}  // namespace rowtree::rules
