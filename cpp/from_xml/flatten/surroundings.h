// The values outside the records that columns reach: `../@time`, and context paths such as `/shop/header/date`.
//
// The latest element that matched each step has a slot, under the slot of its parent. Paths from the root hang from the
// document's slot. Paths that go up hang from the slot of every open element, since the next record's depth is not
// known yet. A new element takes a new stamp, which voids all the slots below without visiting them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/buffer.h"
#include "from_xml/flatten/layout.h"
#include "base/name_table.h"
#include "from_xml/flatten/step_tree.h"
#include "select/syntax.h"
#include "xml/reader.h"

namespace rowtree::flatten {

class Surroundings {
 public:
  /// A path that leaves the record, and what it gives for the current one.
  struct Reach {
    std::vector<Id> steps;
    /// 0 for a path from the root.
    std::uint32_t levels_up = 0;
    /// Lasts until the next event outside a record.
    PaddedView value;
    bool has_matched = false;
    bool has_missed = false;
    /// A value has taken the place of one that no record had used.
    bool has_replaced = false;
  };

  Surroundings(const Prefixes& prefixes, xml::Namespaces& namespaces);

  /// Returns the number of its `Reach`.
  Id add_path(const path::ColumnPath& path);
  [[nodiscard]] const Reach& operator[](Id reach) const { return reaches_[reach]; }
  /// Some record had no value, and some value came after the records beside it and was never used.
  [[nodiscard]] bool comes_too_late(Id reach) const {
    return reaches_[reach].has_missed && unused_late_values_[reaches_[reach].steps.back()] > 0;
  }

  void start_element(const xml::Reader& reader);
  /// For each attribute of the start tag just passed. Each says whether the value was kept.
  bool add_attribute(const xml::Attribute& attribute);
  bool add_text(const xml::Reader& reader);
  void end_element();
  /// Brings the values up to date, at a record's start tag.
  void begin_record(xml::NamespaceId own_namespace) {
    ++record_count_;
    if (has_changed_ || own_namespace != record_namespace_) resolve_all(own_namespace);
  }

  [[nodiscard]] std::size_t bytes() const { return value_bytes_ + text_.size(); }

 private:
  struct Slot {
    std::uint64_t stamp = 0;
    std::uint64_t parent_stamp = 0;
    /// How many records came before the element's start.
    std::uint64_t records_before = 0;
    /// Among the elements of this step in one parent, from 1.
    std::uint32_t position = 0;
    Buffer value;
    bool is_open = false;
    /// It has ended and had records in it. What it holds was theirs alone.
    bool is_spent = false;
    bool is_late = false;
    bool has_replaced = false;
  };
  /// An open element, once for each step that it matched.
  struct Open {
    Id step = kNone;
    Id slot = kNone;
    std::size_t depth = 0;
    std::size_t text_start = 0;
    bool has_children = false;
    bool has_own_text = false;
  };

  Id renew(const NameTable::Key& key);
  Id fill_slot(const Open& parent, Id step, xml::NamespaceId namespace_id);
  void open_slot(Id step, Id slot);
  void set_value(Id step, Id slot, PaddedView value);
  void resolve_all(xml::NamespaceId own_namespace);
  void resolve(Reach& reach);
  [[nodiscard]] Id live_child(Id parent, Id step, xml::NamespaceId namespace_id) const;

  xml::Namespaces* namespaces_;
  StepTree steps_;
  Id from_root_;
  Id from_ancestor_;
  std::vector<Reach> reaches_;
  std::vector<Id> unused_late_values_;
  NameTable slot_keys_;
  std::vector<Slot> slots_;
  std::vector<Open> open_;
  Buffer text_;
  std::size_t filled_end_ = 0;
  std::size_t wanting_text_ = 0;
  std::size_t value_bytes_ = 0;
  std::size_t depth_ = 0;
  std::uint64_t stamp_ = 0;
  std::uint64_t record_count_ = 0;
  xml::NamespaceId record_namespace_ = xml::kNoNamespace;
  bool reaches_up_ = false;
  bool has_changed_ = true;
};

}  // namespace rowtree::flatten
