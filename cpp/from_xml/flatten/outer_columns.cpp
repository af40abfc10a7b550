// Speed: warm
#include "from_xml/flatten/outer_columns.h"

#include <algorithm>
#include <utility>

namespace rowtree::flatten {

using select::ContextValues;
using select::Matcher;

OuterColumns::OuterColumns(std::span<const Column> columns, const select::Prefixes& prefixes, xml::Reader& reader,
                           const Limits& limits, Budget& budget)
    : columns_(columns),
      reader_(&reader),
      matcher_(prefixes, reader.namespaces()),
      values_(columns.size(), limits, budget),
      latest_(columns.size()),
      blank_counts_(columns.size()) {
  for (Id column = 0; column < columns.size(); ++column) {
    if (columns[column].path.leaves_record()) add_column(column);
  }
}

[[gnu::cold]] void OuterColumns::add_column(Id column) {
  using enum Target::Kind;
  outer_.push_back(column);
  const select::ColumnPath& path = columns_[column].path;
  const auto element_steps = static_cast<std::uint32_t>(path.element_steps().size());
  std::vector<select::Step> steps = path.steps;
  // The next record's depth is not known yet, so a path that goes up starts at every element.
  if (!path.is_absolute && element_steps == 0) steps.insert(steps.begin(), {.local = "*"});
  steps.front().at_any_depth = !path.is_absolute;
  const std::uint32_t last_on_the_way = path.is_attribute() ? element_steps : element_steps - 1;
  for (std::uint32_t count = std::max(columns_[column].context_steps, 1U); count <= last_on_the_way; ++count) {
    matcher_.add(std::span(steps).first(count));
    targets_.push_back({.kind = on_the_way, .column = column, .element_steps = count});
  }
  matcher_.add(steps, !path.is_attribute());
  targets_.push_back(
      {.kind = path.is_attribute() ? attribute : text, .column = column, .element_steps = element_steps});
}

void OuterColumns::hold(const Matcher::Pick& pick, std::size_t depth, PaddedView text) {
  const xml::NamespaceId bare = pick.bare_namespace;
  if (bare == select::kAnyNamespace) return;
  if (bare >= is_kept_.size()) is_kept_.resize(bare + 1);
  if (bare != xml::kNoNamespace && std::exchange(is_kept_[bare], 1) == 0) {
    const std::string_view uri = reader_->namespaces().uri(bare);
    reader_->namespaces().keep(uri);
    values_.check_size(*reader_, kept_bytes_ += uri.size());
  }
  const Target& target = targets_[pick.path];
  const Column& column = columns_[target.column];
  const auto anchor = static_cast<std::uint32_t>(column.path.is_absolute ? 0 : depth - target.element_steps);
  values_.hold(*reader_, depth, {.column = target.column, .anchor = anchor, .bare_namespace = bare},
               {.path = target.column,
                .text = text.empty() ? Buffer() : Buffer(text),
                .is_absent = target.kind == Target::Kind::on_the_way,
                .is_of_group = column.context_steps > 0});
}

void OuterColumns::start_element() {
  const std::size_t depth = reader_->depth();
  for (auto open = open_.rbegin(); open != open_.rend() && open->depth + 1 == depth; ++open) open->has_children = true;
  for (const Matcher::Pick& pick : matcher_.enter(*reader_)) {
    if (targets_[pick.path].kind == Target::Kind::text) {
      open_.push_back({.pick = pick, .depth = depth, .text_start = text_.size()});
    } else {
      hold(pick, depth, {});
    }
  }
}

bool OuterColumns::add_attribute(const xml::Attribute& attribute) {
  const std::span<const Matcher::Pick> picks = matcher_.attribute(attribute.name);
  for (const Matcher::Pick& pick : picks) hold(pick, reader_->depth(), attribute.value);
  return !picks.empty();
}

bool OuterColumns::add_text() {
  if (open_.empty()) return false;
  text_.append(reader_->text());
  values_.check_size(*reader_, text_.size());
  if (reader_->is_blank()) return true;
  filled_end_ = text_.size();
  for (auto open = open_.rbegin(); open != open_.rend() && open->depth == reader_->depth(); ++open) {
    open->has_own_text = true;
  }
  return true;
}

void OuterColumns::end_element() {
  const std::size_t depth = reader_->depth() + 1;
  for (; !open_.empty() && open_.back().depth == depth; open_.pop_back()) {
    const Open& open = open_.back();
    const bool gives_text = matcher_.last_step(open.pick.path)
                                .gives_text(open.has_children, open.has_own_text, filled_end_ > open.text_start);
    hold(open.pick, depth, text_.view().slice(open.text_start, gives_text ? text_.size() - open.text_start : 0));
  }
  if (open_.empty()) text_.truncate(filled_end_ = 0);
  matcher_.leave();
  values_.end_element(*reader_, depth);
}

void OuterColumns::begin_record(std::span<PaddedView> row) {
  // The text of an element that holds records is not a value.
  open_.clear();
  text_.truncate(filled_end_ = 0);
  const std::size_t depth = reader_->depth();
  const xml::NamespaceId own = reader_->name().namespace_id;
  const bool has_changed = values_.begin_record(*reader_);
  values_.end_element(*reader_, depth);
  if (std::exchange(record_namespace_, own) == own && !has_changed) return;
  for (ContextValues::Entry* entry : values_.in_force(*reader_)) {
    auto& [key, value] = *entry;
    const select::ColumnPath& path = columns_[key.column].path;
    if (!select::is_own(key.bare_namespace, own) || (!path.is_absolute && key.anchor + path.levels_up != depth))
      continue;
    if (latest_[key.column] == nullptr || latest_[key.column]->number < value.number) latest_[key.column] = &value;
  }
  for (const Id column : outer_) {
    ContextValues::Held* const value = std::exchange(latest_[column], nullptr);
    row[column] = value == nullptr ? PaddedView() : value->text.view();
    if (value != nullptr) values_.give(*value);
    if (value == nullptr || value->is_absent) ++blank_counts_[column];
  }
}

void OuterColumns::restart() {
  matcher_.restart();
  values_.restart();
  open_.clear();
  text_.truncate(filled_end_ = 0);
}

}  // namespace rowtree::flatten
