#include "to_xml/mapped/run/rehearsal.h"

#include <algorithm>

#include "to_xml/mapped/run/packing.h"

namespace rowtree::mapped {
namespace {

/// In place of the id of an element that starts. The top has this id, and is never written.
constexpr std::uint64_t kEnd = 0;

std::optional<PaddedView> take_value(const char*& at) {
  return *at++ != 0 ? std::optional(take_sized(at)) : std::nullopt;
}

}  // namespace

bool Rehearsal::is_needed(const ElementTree& tree) {
  const auto has_constraints = [](const Element* element) {
    return element->declaration != nullptr && !element->declaration->constraints.empty();
  };
  const auto names_others = [](const Slot* slot) { return slot->type != nullptr && slot->type->names_others; };
  return std::ranges::any_of(tree.elements, has_constraints) || std::ranges::any_of(tree.slots, names_others);
}

[[gnu::flatten]] void Rehearsal::note_start(Buffer& out, const Element& element, std::uint64_t line) {
  append_size(out, element.id);
  append_size(out, line);
}

[[gnu::flatten]] void Rehearsal::note_attribute(Buffer& out, std::optional<PaddedView> value) {
  out.push(value ? 1 : 0);
  if (value) append_sized(out, *value);
}

void Rehearsal::note_end(Buffer& out, std::optional<PaddedView> text) {
  append_size(out, kEnd);
  note_attribute(out, text);
}

Buffer& Rehearsal::open_document(std::string_view id) {
  checker_.emplace(*this, *budget_);
  id_ = id;
  has_fault_ = false;
  return events_;
}

void Rehearsal::play() {
  const char* const end = events_.data() + events_.size();
  for (const char* at = events_.data(); at != end;) {
    if (const std::uint64_t id = take_size(at); id != kEnd) {
      const Element& element = *mapping_->tree.elements[static_cast<std::size_t>(id)];
      open_.push_back({.element = &element, .line = take_size(at)});
      checker_->start(element.declaration->name, element.declaration);
      for (const xsd::Attribute* attribute : element.type->attributes) {
        std::optional<std::string_view> value = take_value(at);
        if (!value) value = attribute->fixed ? attribute->fixed : attribute->default_value;
        if (value) checker_->attribute(attribute->name, schemas_->type_of(*attribute), *value);
      }
      continue;
    }
    const xsd::Type& type = *open_.back().element->type;
    const std::optional<PaddedView> text = take_value(at);
    text ? checker_->end(type.is_mixed ? nullptr : type.text, *text) : checker_->end_without_value();
    open_.pop_back();
  }
  events_.clear();
}

void Rehearsal::close_document() {
  play();
  checker_->finish();
}

std::optional<std::string_view> Rehearsal::uri_of(std::string_view prefix) const {
  for (const xml::Declaration& declaration : mapping_->mapping.namespaces) {
    if (declaration.prefix == prefix) return declaration.uri;
  }
  return prefix == "xml" ? xsd::kXmlNamespace : prefix.empty() ? std::optional(mapping_->root.name.uri) : std::nullopt;
}

/// The column stands for the table, since a reference may be reported long after its element has ended.
Position Rehearsal::position() {
  if (open_.empty()) return {};
  return {.line = open_.back().line, .column = mapping_->grouping.scope_of(*open_.back().element).table};
}

void Rehearsal::report(xsd::Fault fault) {
  if (std::exchange(has_fault_, true)) return;
  const char* code = std::string_view(fault.code) == "INVALID_DUPLICATE" ? "GENERATE_DUPLICATE_ID" : "GENERATE_BAD_KEY";
  std::string place = fault.path.empty() ? "the root" : fault.path;
  for (const Slot* slot : mapping_->tree.slots) {
    if (slot->step->path == fault.path && slot->role <= Slot::Role::text && slot->kind() == LinkKind::column)
      place = mapping_->describe_column(*slot);
  }
  Error error = make_error(code, {.line = fault.position.line}, {place, ": ", fault.cause});
  on_fault_(id_, error, static_cast<std::size_t>(fault.position.column));
}

}  // namespace rowtree::mapped
