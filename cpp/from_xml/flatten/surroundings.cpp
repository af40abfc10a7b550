#include "from_xml/flatten/surroundings.h"

#include <utility>

namespace rowtree::flatten {
namespace {

/// The slot from which paths start at an open element, or at depth 0 the document.
NameTable::Key anchor_key(std::size_t depth) { return {kNone, depth, {}}; }

NameTable::Key slot_key(Id parent, Id step, xml::NamespaceId namespace_id) {
  return {parent, std::uint64_t{namespace_id} << 32 | step, {}};
}

}  // namespace

Surroundings::Surroundings(const Prefixes& prefixes, xml::Namespaces& namespaces)
    : namespaces_(&namespaces),
      steps_(prefixes, namespaces),
      from_root_(steps_.add_root()),
      from_ancestor_(steps_.add_root()) {
  open_slot(from_root_, renew(anchor_key(0)));
}

Id Surroundings::add_path(const path::ColumnPath& path) {
  const Id root = path.is_absolute ? from_root_ : from_ancestor_;
  Reach& reach = reaches_.emplace_back();
  reach.steps = steps_.add_path(root, path, true);
  reach.levels_up = path.levels_up;
  if (!path.is_attribute()) steps_.want_text(root, reach.steps);
  while (unused_late_values_.size() < steps_.size()) unused_late_values_.push_back(0);
  reaches_up_ |= !path.is_absolute;
  return static_cast<Id>(reaches_.size() - 1);
}

Id Surroundings::renew(const NameTable::Key& key) {
  const Id id = slot_keys_.intern(key);
  if (id == slots_.size()) slots_.emplace_back();
  Slot& slot = slots_[id];
  slot.stamp = ++stamp_;
  slot.is_spent = false;
  slot.has_replaced = std::exchange(slot.records_before, record_count_) == record_count_;
  return id;
}

Id Surroundings::fill_slot(const Open& parent, Id step, xml::NamespaceId namespace_id) {
  // Which namespace a bare step means is known only at the record, so each gets a slot.
  if (!steps_[step].is_bare) namespace_id = xml::kNoNamespace;
  const Id slot_count = slot_keys_.size();
  const Id id = renew(slot_key(parent.slot, step, namespace_id));
  if (id == slot_count && namespace_id != xml::kNoNamespace) {
    const std::string_view uri = namespaces_->uri(namespace_id);
    namespaces_->keep(uri);
    value_bytes_ += sizeof(Slot) + uri.size();
  }
  Slot& slot = slots_[id];
  const Slot& holder = slots_[parent.slot];
  const bool is_first = std::exchange(slot.parent_stamp, holder.stamp) != holder.stamp;
  slot.position = is_first ? 1 : slot.position + 1;
  slot.has_replaced &= !is_first;
  slot.is_late = holder.is_late || record_count_ > holder.records_before;
  return id;
}

void Surroundings::open_slot(Id step, Id slot) {
  open_.push_back({.step = step, .slot = slot, .depth = depth_, .text_start = text_.size()});
  slots_[slot].is_open = true;
  if (steps_[step].wants_text) ++wanting_text_;
}

void Surroundings::set_value(Id step, Id slot, PaddedView value) {
  Buffer& kept = slots_[slot].value;
  value_bytes_ += value.size() - kept.size();
  kept = Buffer(value);
  if (slots_[slot].is_late) ++unused_late_values_[step];
}

void Surroundings::start_element(const xml::Reader& reader) {
  has_changed_ = true;
  const xml::Name& name = reader.name();
  const std::size_t parent_depth = depth_++;
  for (std::size_t at = open_.size(); at > 0 && open_[at - 1].depth == parent_depth; --at) {
    open_[at - 1].has_children = true;
    const Open parent = open_[at - 1];
    for (const Id step : steps_.matches(parent.step, name, false, StepTree::kAnyNamespace)) {
      const Id slot = fill_slot(parent, step, name.namespace_id);
      open_slot(step, slot);
      const Id picked = steps_.at_position(step, slots_[slot].position);
      if (picked != kNone) open_slot(picked, fill_slot(parent, picked, name.namespace_id));
    }
  }
  if (reaches_up_) open_slot(from_ancestor_, renew(anchor_key(depth_)));
}

bool Surroundings::add_attribute(const xml::Attribute& attribute) {
  bool is_kept = false;
  for (std::size_t at = open_.size(); at > 0 && open_[at - 1].depth == depth_; --at) {
    for (const Id step : steps_.matches(open_[at - 1].step, attribute.name, true, xml::kNoNamespace)) {
      set_value(step, fill_slot(open_[at - 1], step, xml::kNoNamespace), attribute.value);
      is_kept = true;
    }
  }
  return is_kept;
}

bool Surroundings::add_text(const xml::Reader& reader) {
  if (wanting_text_ == 0) return false;
  text_.append(reader.text());
  if (reader.is_blank()) return true;
  filled_end_ = text_.size();
  for (std::size_t at = open_.size(); at > 0 && open_[at - 1].depth == depth_; --at) open_[at - 1].has_own_text = true;
  return true;
}

void Surroundings::end_element() {
  has_changed_ = true;
  for (; open_.back().depth == depth_; open_.pop_back()) {
    const Open& open = open_.back();
    Slot& slot = slots_[open.slot];
    slot.is_open = false;
    slot.is_spent = record_count_ > slot.records_before;
    if (slot.is_spent || !steps_[open.step].wants_text) continue;
    const bool gives_text =
        steps_[open.step].gives_text(open.has_children, open.has_own_text, filled_end_ > open.text_start);
    set_value(open.step, open.slot,
              text_.view().slice(open.text_start, gives_text ? text_.size() - open.text_start : 0));
    --wanting_text_;
  }
  --depth_;
  if (wanting_text_ == 0) text_.truncate(filled_end_ = 0);
}

void Surroundings::resolve_all(xml::NamespaceId own_namespace) {
  has_changed_ = false;
  record_namespace_ = own_namespace;
  // The text of an element that holds records is not a value.
  text_.truncate(filled_end_ = wanting_text_ = 0);
  for (Reach& reach : reaches_) resolve(reach);
}

Id Surroundings::live_child(Id parent, Id step, xml::NamespaceId namespace_id) const {
  const Id id = slot_keys_.find(slot_key(parent, step, namespace_id));
  return id != kNone && slots_[id].parent_stamp == slots_[parent].stamp && !slots_[id].is_spent ? id : kNone;
}

void Surroundings::resolve(Reach& reach) {
  reach.value = PaddedView();
  Id id = kNone;
  if (reach.levels_up <= depth_)
    id = slot_keys_.find(anchor_key(reach.levels_up == 0 ? 0 : depth_ + 1 - reach.levels_up));
  bool has_replaced = false;
  for (std::size_t at = 0; at < reach.steps.size() && id != kNone; ++at) {
    const Id own = live_child(id, reach.steps[at], record_namespace_);
    id = own != kNone ? own : live_child(id, reach.steps[at], xml::kNoNamespace);
    has_replaced |= id != kNone && slots_[id].has_replaced && !slots_[id].is_open;
  }
  if (id == kNone || slots_[id].is_open) {
    reach.has_missed = true;
    return;
  }
  reach.value = slots_[id].value.view();
  reach.has_matched = true;
  reach.has_replaced |= has_replaced;
  if (std::exchange(slots_[id].is_late, false)) --unused_late_values_[reach.steps.back()];
}

}  // namespace rowtree::flatten
