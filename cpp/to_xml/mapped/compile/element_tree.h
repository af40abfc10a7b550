// The part of the schema that a mapping reaches, with all that the schema requires around it.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/buffer.h"
#include "to_xml/mapped/compile/link_tree.h"
#include "xsd/model/model.h"

namespace rowtree::mapped {

struct Element;

/// A place for a value: an attribute, an element's text, or something that is only read, such as a formula's operand.
struct Slot {
  enum class Role : std::uint8_t { attribute, text, type_name, marker, order, document_id, operand };

  [[nodiscard]] const Link& link() const { return step->link; }
  [[nodiscard]] LinkKind kind() const { return step->link.kind; }

  std::size_t id = 0;
  Role role = Role::attribute;
  const LinkStep* step = nullptr;
  const Element* element = nullptr;
  /// Null where any text will do.
  const xsd::SimpleType* type = nullptr;
  /// Null for the attributes in the `xsi` namespace, and for a document's id.
  const xsd::Declaration* declaration = nullptr;
  bool is_required = false;
  /// A filled cell here is a reason to write the element.
  bool decides = false;
  /// Of an attribute: where this slot is filled, it is written though empty.
  const Slot* marker = nullptr;
  /// Of a formula over several rows: one for each of its references.
  std::vector<const Slot*> operands;
  /// The checked value of a constant; else what the schema gives a required item whose cell is blank.
  Buffer fallback;
  bool has_fallback = false;
};

/// A place in a content model: a run of elements that the schema knows as one particle, or a choice.
struct Part {
  /// 0 when the part may be empty, for whatever reason.
  std::uint32_t min_occurs = 1;
  std::uint32_t max_occurs = 1;
  /// `name`, `name[2]` and so on.
  std::vector<Element*> elements;
  std::vector<Part> branches;
  /// Those of the run, or of the branches.
  std::vector<Element*> all_elements;
  bool is_in_repeating_choice = false;
};

/// A sequence that is optional or repeats counts as an element without a name.
struct Element {
  /// The first named element at or below it.
  [[nodiscard]] const LinkStep& first_step() const { return step != nullptr ? *step : children.front()->first_step(); }

  /// Elements are numbered parents first, so those below this one run from `id + 1` up to `end_id`.
  std::size_t id = 0;
  std::size_t end_id = 0;
  /// Null for a sequence, and for an element that only chooses among variants.
  const xsd::Element* declaration = nullptr;
  /// Null for a sequence.
  LinkStep* step = nullptr;
  const Element* parent = nullptr;
  const xsd::Type* type = nullptr;
  /// `xsi:type` is to name `type`.
  bool names_type = false;
  std::vector<Slot*> slots;
  /// One of `slots`: its number among the siblings beside it that have one too.
  const Slot* order = nullptr;
  std::vector<Part> content;
  /// The elements of `content`, or the variants.
  std::vector<Element*> children;

  /// A column names the element's type. `children` has a variant for each type, which shares the step.
  bool has_variants = false;
  /// Of a variant that cannot be written: a required item with no link.
  std::string lack;
  /// Of a variant: the cells that only other variants have a place for.
  std::vector<const Slot*> foreign_cells;

  /// How often it may occur in its parent, the choices around it counted in.
  std::uint32_t max_occurs = 1;
  /// No instance of its parent is valid without it.
  bool is_required = false;
  /// With nothing to hold, it is written as `xsi:nil`.
  bool may_be_nil = false;
  /// The mapping reaches it; it is not there merely because the schema requires it.
  bool is_mapped = false;
};

struct ElementTree {
  /// A nameless element around the root: its one instance holds the documents.
  [[nodiscard]] const Element& top() const { return *elements.front(); }
  [[nodiscard]] const Element& root() const { return *elements[1]; }
  [[nodiscard]] std::span<const Element* const> at_and_below(const Element& element) const {
    return std::span(elements).subspan(element.id, element.end_id - element.id);
  }

  /// By id.
  std::vector<const Element*> elements;
  std::vector<Slot*> slots;
  /// These also own what was tried and dropped.
  std::vector<std::unique_ptr<Element>> made_elements;
  std::vector<std::unique_ptr<Slot>> made_slots;
};

}  // namespace rowtree::mapped
