// Speed: warm
#include "select/context_values.h"

#include <algorithm>
#include <utility>

namespace rowtree::select {

void ContextValues::hold(xml::Reader& reader, std::size_t depth, Key key, Held value) {
  if (holders_.size() <= depth) holders_.resize(depth + 1);
  bytes_ += key.name.size() + value.text.size();
  named_count_ += key.name.empty() ? 0 : 1;
  value.number = ++value_count_;
  Holder one;
  put(depth, one.extract(one.emplace(std::move(key), std::move(value)).first));
  check_size(reader, 0);
}

void ContextValues::put(std::size_t depth, Holder::node_type node) {
  has_changed_ = true;
  auto [place, is_new, later] = holders_[depth].insert(std::move(node));
  if (is_new) return;
  Held& earlier = place->second;
  bytes_ -= place->first.name.size() + earlier.text.size();
  named_count_ -= place->first.name.empty() ? 0 : 1;
  later.mapped().has_replaced |= !earlier.was_given && (earlier.has_replaced || !earlier.is_absent);
  earlier = std::move(later.mapped());
}

void ContextValues::end_element(const xml::Reader& reader, std::size_t depth) {
  const bool had_records = depth <= depth_with_records_;
  depth_with_records_ = std::min(depth_with_records_, depth - 1);
  if (holders_.size() <= depth) return;
  for (Holder& holder = holders_.back(); !holder.empty();) {
    has_changed_ = true;
    Holder::node_type node = holder.extract(holder.begin());
    Held& value = node.mapped();
    if (had_records || node.key().anchor == depth) {
      bytes_ -= node.key().name.size() + value.text.size();
      named_count_ -= node.key().name.empty() ? 0 : 1;
      uses_[value.path].was_late |= had_records && value.number > values_before_record_ && !value.is_absent;
    } else {
      if (value.is_of_group) value.came_from = reader.name().qualified;
      put(depth - 1, std::move(node));
    }
  }
  holders_.pop_back();
}

bool ContextValues::begin_record(const xml::Reader& reader) {
  // New ancestors may be named like those that a value came from.
  const bool is_sibling = record_depth_ == reader.depth() && depth_with_records_ + 1 == reader.depth();
  values_before_record_ = value_count_;
  record_depth_ = depth_with_records_ = reader.depth();
  return std::exchange(has_changed_, false) || !is_sibling;
}

void ContextValues::restart() {
  holders_.clear();
  bytes_ = named_count_ = depth_with_records_ = record_depth_ = 0;
}

std::span<ContextValues::Entry* const> ContextValues::in_force(const xml::Reader& reader) {
  in_force_.clear();
  for (std::size_t depth = holders_.size(); depth-- > 0;) {
    for (Entry& entry : holders_[depth]) {
      if (depth + 1 >= reader.depth() || entry.second.came_from != reader.open_name(depth)) in_force_.push_back(&entry);
    }
  }
  return in_force_;
}

void ContextValues::give(Held& value) {
  value.was_given = true;
  if (value.is_absent) return;
  uses_[value.path].was_given = true;
  uses_[value.path].has_replaced |= value.has_replaced;
}

void ContextValues::check_size(xml::Reader& reader, std::size_t pending_bytes) {
  const std::size_t bytes = bytes_ + pending_bytes;
  if (bytes > limits_->max_record_bytes || named_count_ > limits_->max_columns) refuse_size(reader);
  if (!lease_.resize(bytes)) lease_.refuse(reader.position(), {"the values from outside the records"});
}

void ContextValues::refuse_size(xml::Reader& reader) const {
  fail("LIMIT_RECORD_BYTES", reader.depth() > 0 ? reader.open_position(reader.depth() - 1) : Position(),
       {"the values from outside the records take more than ", limits_->max_record_bytes, " bytes or ",
        limits_->max_columns, " elements"},
       {Remedy("contextPaths", "can name smaller elements"), Remedy("maxRecordBytes", "raises the limit on bytes"),
        Remedy("maxColumns", "raises the limit on elements")});
}

}  // namespace rowtree::select
