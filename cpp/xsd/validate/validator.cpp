// Speed: hot
#include "xsd/validate/validator.h"

#include <algorithm>
#include <utility>

#include "base/hints.h"
#include "base/qualified_name.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/xml/reader_inline.h"
#include "xsd/validate/attributes.h"
#include "xsd/validate/instance.h"
#include "xsd/validate/values.h"
#include "xsd/validate/wording.h"

namespace rowtree::xsd {

ROWTREE_COLD Validator::Validator(Input& input, const xml::ReaderOptions& options, Grammars& grammars, Budget& budget,
                                  std::size_t most_faults)
    : document_(input, options, budget, most_faults),
      grammars_(grammars),
      most_text_bytes_(options.limits.max_record_bytes) {
  text_.reserve(0);
}

ROWTREE_COLD bool Validator::run() {
  try {
    if (!read()) return false;
    document_.identity.finish();
  } catch (const OpenDocument::Enough&) {
    is_truncated_ = true;
  } catch (Error& error) {
    // A pattern that is too costly does not know whose value it was given.
    if (error.position.line == 0 && error.file.empty() && !document_.open.empty())
      error.position = document_.position();
    throw;
  }
  return true;
}

ROWTREE_INLINE void Validator::push(const ChildRule& child, std::uint32_t number) {
  const TextRule text = child.rule->text;
  document_.open.push_back({.children = children_.open(*child.rule),
                            .declaration = child.element,
                            .rule = child.rule,
                            .value = text == TextRule::collected ? child.rule->type->text : nullptr,
                            .number = number,
                            .text = text,
                            .declares = !document_.reader.declarations().empty()});
  text_.clear();
  if (!child.is_usual || !document_.reader.attributes().empty() || document_.identity.is_active()) examine_tag(child);
}

ROWTREE_INLINE void Validator::start() {
  if (document_.open.empty()) [[unlikely]] {
    start_root();
    return;
  }
  if (!document_.reader.declarations().empty()) [[unlikely]]
    document_.number_namespaces();
  if (document_.open.back().text == TextRule::stray) [[unlikely]]
    report_stray_text(false);
  Progress& siblings = document_.open.back().children;
  Edge& edge = document_.grammar->edge(*siblings.rule, siblings.state, document_.spelled(document_.reader.name()));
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

ROWTREE_INLINE void Validator::take_text() {
  const TextRule rule = document_.open.back().text;
  if (rule == TextRule::collected) {
    const PaddedView piece = document_.reader.text();
    if (text_.size() + piece.size() > most_text_bytes_) [[unlikely]]
      refuse_long_text();
    text_.commit(copy_short(text_.reserve(piece.size()), piece));
  } else if (rule != TextRule::ignored && (rule != TextRule::only_blank || !document_.reader.is_blank())) [[unlikely]] {
    take_stray_text();
  }
}

ROWTREE_INLINE void Validator::end() {
  OpenElement& open = document_.open.back();
  if (open.value != nullptr) {
    check_text(open);
  } else if (open.text == TextRule::stray) [[unlikely]] {
    report_stray_text(true);
  }
  if (!open.children.may_end) check_missing_children(open);
  if (open.is_followed) end_followed(open);
  if (!observers_.empty()) [[unlikely]]
    notify(xml::Event::end);
  children_.close(open.children);
  document_.open.pop_back();
}

ROWTREE_APART bool Validator::read() {
  for (;;) {
    const xml::Event event = document_.reader.next_inline();
    if (event == xml::Event::text) {
      take_text();
    } else if (event == xml::Event::start) {
      start();
    } else if (event == xml::Event::end) {
      end();
      continue;
    } else if (event != xml::Event::comment) {
      return event == xml::Event::done;
    }
    if (!observers_.empty()) [[unlikely]]
      notify(event);
  }
}

ROWTREE_APART void Validator::notify(xml::Event event) {
  for (Observer* observer : observers_) observer->observe(document_, event, text_.view());
}

ROWTREE_COLD void Validator::start_root() {
  const ChildRule root = choose_root(document_, grammars_);
  push(root.rule != nullptr ? root : document_.grammar->skipped(), 0);
  if (root.rule == nullptr) refuse_root(document_, grammars_);
}

ROWTREE_APART void Validator::take_unusual_child(Edge& edge, std::uint32_t number) {
  Progress& siblings = document_.open.back().children;
  std::uint32_t leaf = children_.advance(siblings, edge);
  if (leaf == 0) [[unlikely]]
    leaf = refuse_child(edge, number);
  if (leaf != 0 && leaf != edge.child.leaf) {
    edge.child = document_.grammar->child_rule(*siblings.rule, leaf, document_.spelled(document_.reader.name()));
  }
  push(leaf != 0 ? edge.child : document_.grammar->skipped(), number);
}

ROWTREE_COLD std::uint32_t Validator::refuse_child(const Edge& edge, std::uint32_t number) {
  OpenElement& parent = document_.open.back();
  const QName name = document_.name_of(document_.reader.name());
  if (edge.leaves.empty() && parent.text != TextRule::collected) document_.grammar->require_schema_of(name, "element");
  Mismatch mismatch;
  if (parent.children.rule->type->content != nullptr) {
    mismatch = children_.recover(parent.children, edge, name, document_.current_name(), document_.grammar->schemas());
  } else if (!std::exchange(parent.is_spoiled, true)) {
    const char* content = parent.text == TextRule::none ? "must be empty" : "holds only text";
    mismatch = {.code = "INVALID_ELEMENT",
                .cause = concat({tag(name.local), " is not allowed in ", tag(document_.current_name()), ", which ",
                                 parent.is_nil ? "is nil" : content})};
    parent.text = TextRule::ignored;
    parent.value = nullptr;
  }
  if (mismatch.code == nullptr) return mismatch.leaf;
  document_.report({.code = mismatch.code,
                    .position = document_.reader.open_position(document_.open.size()),
                    .path = document_.path_to(mismatch.missing.value_or(step_of(name.local, number))),
                    .cause = std::move(mismatch.cause)});
  return mismatch.leaf;
}

ROWTREE_APART void Validator::check_missing_children(const OpenElement& open) {
  if (children_.may_end(open.children)) return;
  const Mismatch mismatch =
      children_.find_missing(open.children, document_.current_name(), document_.grammar->schemas());
  if (mismatch.code != nullptr) document_.refuse(mismatch.code, {mismatch.cause}, mismatch.missing.value_or(""));
}

ROWTREE_APART void Validator::examine_tag(const ChildRule& child) {
  Grammar& grammar = *document_.grammar;
  IdentityChecker& identity = document_.identity;
  OpenElement& open = document_.open.back();
  const Element* element = child.element;
  TypeRule* rule = child.rule;
  // What is skipped has no types, so keys do not see it either.
  if (rule == grammar.skipped().rule) return;
  const auto set_content = [&](TypeRule& children, TextRule text) {
    open.children = children_.open(children);
    open.text = text;
    open.value = text == TextRule::collected ? rule->type->text : nullptr;
  };
  const auto is_instance = [this](const xml::Attribute& attribute) {
    return document_.spelled(attribute.name).namespace_number == Grammar::kInstanceNumber;
  };
  if (element == nullptr || element->is_abstract || rule->type->is_abstract ||
      std::ranges::any_of(document_.reader.attributes(), is_instance)) {
    open.rule = rule = settle_type(document_, child);
    if (rule == nullptr) {
      set_content(*grammar.skipped().rule, TextRule::ignored);
      return;
    }
    set_content(open.is_nil ? grammar.childless_rule() : *rule, open.is_nil ? TextRule::none : rule->text);
  }
  bool needs_text = element != nullptr && element->fixed;
  if (identity.is_active() || (element != nullptr && !element->constraints.empty())) {
    open.is_followed = true;
    identity.start(element != nullptr ? element->name : lasting_name(), element);
    needs_text = needs_text || (open.text == TextRule::ignored && !rule->type->is_mixed && identity.needs_text());
  }
  if (needs_text && open.text == TextRule::ignored) set_content(grammar.childless_rule(), TextRule::collected);
  check_attributes(document_, *rule);
}

ROWTREE_APART QName Validator::lasting_name() {
  const Spelled name = document_.spelled(document_.reader.name());
  while (undeclared_names_.size() < document_.open.size()) undeclared_names_.emplace_back();
  Buffer& local = undeclared_names_[document_.open.size() - 1];
  local.clear();
  local.append(name.local);
  return document_.grammar->name_of({.namespace_number = name.namespace_number, .local = local.view()});
}

ROWTREE_COLD void Validator::refuse_long_text() {
  fail("LIMIT_RECORD_BYTES", document_.position(),
       {"the text of ", tag(document_.current_name()), " is longer than ", most_text_bytes_, " bytes"},
       {Remedy("maxRecordBytes", "raises the limit")});
}

ROWTREE_COLD void Validator::take_stray_text() {
  OpenElement& open = document_.open.back();
  std::string_view piece = document_.reader.text();
  if (open.text == TextRule::only_blank) {
    while (!piece.empty() && is_space(piece.front())) piece.remove_prefix(1);
    if (piece.empty()) return;
  }
  if (std::exchange(open.text, TextRule::stray) != TextRule::stray) text_.clear();
  // A character that is cut in two here lies past what is shown.
  constexpr std::size_t kKept = kMostShownBytes + 4;
  text_.append(piece.substr(0, kKept - text_.size()));
}

/// At the tag that follows the text, which is the first place that does not depend on how the text came in pieces.
ROWTREE_COLD void Validator::report_stray_text(bool is_at_end) {
  OpenElement& open = document_.open.back();
  const std::string_view text = utf8::prefix(text_.view(), kMostShownBytes);
  const std::string_view inner = without_outer_spaces(text);
  const std::string owner = tag(document_.current_name());
  if (open.children.rule->type->content == nullptr) {
    open.text = TextRule::ignored;
    if (std::exchange(open.is_spoiled, true)) return;
    document_.refuse("INVALID_TEXT",
                     {owner, open.is_nil ? " is nil, so it" : "", " must be empty, but holds ",
                      inner.empty() ? "white space" : excerpt(text)},
                     {}, text);
    return;
  }
  open.text = TextRule::only_blank;
  // The reader counts lines forwards only, and the start tag's may be wanted yet.
  document_.position();
  document_.report(
      {.code = "INVALID_TEXT",
       .position = document_.reader.position(),
       .path = document_.path(),
       .value = std::string(inner),
       .cause = concat({"the text ", excerpt(inner), " comes before ", is_at_end ? "</" : "<",
                        local_of(document_.reader.name().qualified), ">, but ", owner, " holds only elements"})});
}

void Validator::check_text(OpenElement& open) {
  const Element* element = open.declaration;
  if (text_.empty() && element != nullptr && implied_value(*element)) [[unlikely]] {
    text_.append(implied_value(*element).value_or(""));
    document_.borrowed_prefixes = element->prefixes;
  }
  open.is_spoiled |= !check_value(document_, *open.value, element, text_.view(), {});
  open.is_followed |= open.value->names_others;
  if (!open.is_followed) document_.borrowed_prefixes = nullptr;
}

ROWTREE_APART void Validator::end_followed(const OpenElement& open) {
  if (open.is_nil || open.is_spoiled) {
    document_.identity.end_without_value();
  } else {
    document_.identity.end(open.value, text_.view());
  }
  document_.borrowed_prefixes = nullptr;
}

}  // namespace rowtree::xsd
