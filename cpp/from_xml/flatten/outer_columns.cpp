// Speed: warm
#include "from_xml/flatten/outer_columns.h"

#include <algorithm>
#include <utility>

#include "base/hints.h"
#include "from_xml/flatten/ancestor_columns.h"

namespace rowtree::flatten {

using select::ContextValues;
using select::Matcher;

OuterColumns::OuterColumns(const Layout& layout, std::span<const Column> columns, const select::Prefixes& prefixes,
                           xml::Reader& reader, Budget& budget)
    : layout_(&layout),
      columns_(columns),
      prefixes_(&prefixes),
      reader_(&reader),
      matcher_(prefixes, reader.namespaces()),
      values_(columns.size(), layout.columns.limits(), budget),
      latest_(columns.size()),
      blank_counts_(columns.size()),
      was_mixed_late_(columns.size()),
      spare_trials_(columns.size()) {
  for (Id column = 0; column < columns.size(); ++column) {
    if (columns[column].path.leaves_record() && !AncestorColumns::takes(layout, columns[column])) add_column(column);
  }
}

ROWTREE_COLD void OuterColumns::add_column(Id column) {
  using enum Target::Kind;
  outer_.push_back(column);
  const select::ColumnPath& path = columns_[column].path;
  const auto tried = std::ranges::find_if(path.steps, &select::Step::looks_inside);
  const Target::Kind kind = tried != path.steps.end() ? trial : path.is_attribute() ? attribute : text;
  std::vector<select::Step> steps(path.steps.begin(), kind == trial ? tried + 1 : tried);
  if (kind == trial) steps.back().conditions.clear();
  const auto element_steps = static_cast<std::uint32_t>(steps.size() - (kind == attribute ? 1 : 0));
  // The next record's depth is not known yet, so a path that goes up starts at every element.
  if (!path.is_absolute && element_steps == 0) steps.insert(steps.begin(), {.local = "*"});
  steps.front().at_any_depth = !path.is_absolute;
  const std::uint32_t last_on_the_way = kind == attribute ? element_steps : element_steps - 1;
  for (std::uint32_t count = std::max(columns_[column].context_steps, 1U); count <= last_on_the_way; ++count) {
    matcher_.add(std::span(steps).first(count));
    targets_.push_back({.kind = on_the_way, .column = column, .element_steps = count});
  }
  matcher_.add(steps, kind == text ? columns_[column].text : select::Text::none);
  targets_.push_back({.kind = kind, .column = column, .element_steps = element_steps});
}

/// Without a text, it only hides the earlier value.
void OuterColumns::hold(const Matcher::Pick& pick, std::size_t depth, const PaddedView* text) {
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
  has_found_value_ |= text != nullptr && target.element_steps > 0;
  const auto anchor = static_cast<std::uint32_t>(column.path.is_absolute ? 0 : depth - target.element_steps);
  values_.hold(*reader_, depth, {.column = target.column, .anchor = anchor, .bare_namespace = bare},
               {.path = target.column,
                .text = text == nullptr || text->empty() ? Buffer() : Buffer(*text),
                .is_absent = text == nullptr,
                .is_of_group = column.context_steps > 0});
}

void OuterColumns::start_element() {
  const std::size_t depth = reader_->depth();
  for (auto open = open_.rbegin(); open != open_.rend() && open->depth + 1 == depth; ++open) open->has_children = true;
  if (!open_.empty()) {
    markup_.open(*reader_, text_.size());
    values_.check_size(*reader_, text_.size() + markup_.bytes());
  }
  for (const auto& trial : trials_) {
    trial->record.start_element(*reader_);
    values_.check_size(*reader_, trial->record.bytes());
  }
  for (const Matcher::Pick& pick : matcher_.enter(*reader_)) {
    const Target::Kind kind = targets_[pick.path].kind;
    if (kind == Target::Kind::text)
      open_.push_back({.pick = pick, .depth = depth, .text_start = text_.size(), .first_tag = markup_.tag_count()});
    if (kind == Target::Kind::on_the_way) hold(pick, depth, nullptr);
    if (kind == Target::Kind::trial) begin_trial(pick);
  }
  for (const xml::Attribute& attribute : reader_->attributes()) {
    for (const Matcher::Pick& pick : matcher_.attribute(attribute.name)) hold(pick, depth, &attribute.value);
  }
}

void OuterColumns::add_text() {
  for (const auto& trial : trials_) {
    if (trial->record.add_text(*reader_)) values_.check_size(*reader_, trial->record.bytes());
  }
  if (open_.empty()) return;
  text_.append(reader_->text());
  values_.check_size(*reader_, text_.size());
  if (reader_->is_blank()) return;
  filled_end_ = text_.size();
  for (auto open = open_.rbegin(); open != open_.rend() && open->depth == reader_->depth(); ++open) {
    open->has_own_text = true;
  }
}

void OuterColumns::end_element() {
  const std::size_t depth = reader_->depth() + 1;
  for (const auto& trial : trials_) trial->record.end_element();
  for (; !trials_.empty() && trials_.back()->depth == depth; end_trial()) judge(*trials_.back());
  for (; !open_.empty() && open_.back().depth == depth; open_.pop_back()) hold_text(open_.back());
  if (markup_.has_open_element()) markup_.close(text_.size());
  if (open_.empty()) forget_text();
  matcher_.leave();
  values_.end_element(*reader_, depth);
}

void OuterColumns::hold_text(const Open& open) {
  select::StepTree::Traits& traits = matcher_.last_step(open.pick.path);
  const bool gives_text = traits.gives_text(open.has_children, open.has_own_text, filled_end_ > open.text_start);
  const select::Markup::Range range{static_cast<std::uint32_t>(open.text_start),
                                    static_cast<std::uint32_t>(text_.size()), open.first_tag, markup_.tag_count()};
  const select::Form form = open.has_children || traits.is_xml
                                ? traits.settle(layout_->mixed_content, markup_, text_.view(), range)
                                : select::Form::text;
  if (traits.was_mixed_late()) was_mixed_late_[targets_[open.pick.path].column] = 1;
  Buffer value;
  if (gives_text || form == select::Form::xml) markup_.write(form, text_.view(), range, value);
  if (value.empty() && columns_[targets_[open.pick.path].column].is_flag) value.append(std::string_view("true"));
  const PaddedView text = value.view();
  hold(open.pick, open.depth, &text);
}

void OuterColumns::forget_text() {
  open_.clear();
  markup_.clear();
  text_.truncate(filled_end_ = 0);
}

ROWTREE_APART void OuterColumns::begin_trial(const Matcher::Pick& pick) {
  const Target& target = targets_[pick.path];
  std::unique_ptr<Trial>& trial = trials_.emplace_back(std::move(spare_trials_[target.column]));
  if (!trial) {
    trial = std::make_unique<Trial>(*layout_, *prefixes_, reader_->namespaces());
    const std::span<const select::Step> steps = columns_[target.column].path.steps;
    trial->route = trial->conditions.add_route(steps.subspan(target.element_steps - 1), select::Text::unless_taken);
  }
  trial->pick = pick;
  trial->depth = reader_->depth();
  // The record's namespace is not known yet.
  const bool has_bare_names = pick.bare_namespace != xml::kNoNamespace;
  trial->record.begin_above(*reader_, has_bare_names ? pick.bare_namespace : reader_->namespaces().default_namespace());
}

ROWTREE_APART void OuterColumns::judge(Trial& trial) {
  trial.record.settle();
  trial.conditions.apply();
  if (trial.record.instances(trial.route.legs[1].list).empty()) return;
  hold(trial.pick, trial.depth, nullptr);
  walk_.begin(trial.record, trial.route);
  for (bool has_stop = true; has_stop; has_stop = walk_.advance()) {
    if (walk_.instance() == nullptr) continue;
    const PaddedView value = trial.record.value(trial.route, *walk_.instance());
    hold(trial.pick, trial.depth, &value);
  }
}

void OuterColumns::end_trial() {
  const Id column = targets_[trials_.back()->pick.path].column;
  spare_trials_[column] = std::move(trials_.back());
  trials_.pop_back();
}

ROWTREE_APART void OuterColumns::begin_record(std::span<PaddedView> row) {
  // The text of an element that holds records is not a value.
  forget_text();
  const std::size_t depth = reader_->depth();
  const xml::NamespaceId own = reader_->name().namespace_id;
  for (; !trials_.empty(); end_trial()) {
    const Target& target = targets_[trials_.back()->pick.path];
    const select::ColumnPath& path = columns_[target.column].path;
    if (!path.is_absolute && trials_.back()->depth - target.element_steps + path.levels_up != depth) continue;
    fail("XML_CONDITION_UNDECIDED", reader_->position(),
         {"the path ", excerpt(path.text()),
          " tests what an element holds, and this record lies in that element before its end"},
         {Remedy("columns", "can take the tested value as a column"),
          Remedy("filter", "then keeps the rows that are wanted")});
  }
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
  trials_.clear();
  values_.restart();
  forget_text();
  has_found_value_ = false;
}

}  // namespace rowtree::flatten
