// Speed: warm
#include "from_xml/flatten/ancestor_columns.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/hints.h"
#include "base/text.h"

namespace rowtree::flatten {

bool AncestorColumns::takes(const Layout& layout, const Column& column) {
  return layout.takes_outside_values && column.path.leaves_record() &&
         std::ranges::all_of(column.path.steps, [](const select::Step& step) { return step.conditions.empty(); });
}

ROWTREE_COLD AncestorColumns::Level::Level(const Layout& whole, const Ancestor& found, const select::Prefixes& prefixes,
                                           select::Document& document)
    : ancestor(&found),
      name(found.qualified),
      layout{.columns = Columns(whole.columns.limits()), .join_with = whole.join_with},
      record(prefixes, document.namespaces(), whole.mixed_content, whole.columns.limits()) {}

ROWTREE_COLD AncestorColumns::AncestorColumns(const Layout& layout, std::span<const Column> columns,
                                              const select::Prefixes& prefixes, select::Document& document,
                                              Budget& budget)
    : layout_(&layout),
      columns_(columns),
      document_(&document),
      lease_(budget),
      level_by_name_{kNone},
      records_(document.matcher_of({})),
      stencils_(document.reader(), layout.columns.limits()) {
  for (Id column = 0; column < columns.size(); ++column) {
    if (takes(layout, columns[column])) taken_.push_back(column);
  }
  if (empty()) return;
  for (const select::ElementPath& path : layout.record_paths) records_.add(path.steps);
  names_.intern({});
  std::vector<Id> entries;
  for (const Ancestor& ancestor : layout.ancestors) {
    const Id above = ancestor.parent == kNone ? 0 : entries[ancestor.parent];
    const Buffer local(std::string_view(ancestor.qualified).substr(ancestor.local_start));
    // Ancestors that meet different conditions share a level.
    if (entries.emplace_back(names_.intern({above, ancestor.namespace_id, local.view()})) < level_by_name_.size())
      continue;
    level_by_name_.push_back(static_cast<Id>(levels_.size()));
    (above == 0 ? roots_ : levels_[level_by_name_[above]]->children).push_back(level_by_name_.back());
    levels_.push_back(std::make_unique<Level>(layout, ancestor, prefixes, document));
  }
  for (const Id column : taken_) add_column(column, prefixes);
  for (const auto& level : levels_) {
    if (level->targets.empty()) continue;
    level->builder.emplace(level->layout, level->layout.columns.all(), level->record, document.reader());
    looks_ahead_ |= level->is_late = level->ancestor->is_late;
  }
  begin_file();
}

/// A column goes to the deepest ancestor that its path leads through.
ROWTREE_COLD void AncestorColumns::add_column(Id column, const select::Prefixes& prefixes) {
  const select::ColumnPath& path = columns_[column].path;
  select::StepTree tree(prefixes, document_->namespaces());
  std::vector<Id> steps = tree.add_path(tree.add_root(), path.steps);
  steps.insert(steps.begin(), 0);
  std::vector<std::pair<Id, std::size_t>> reached;
  const auto go_down = [&](std::span<const Id> children, std::size_t step) {
    bool is_ancestor = false;
    for (const Id id : step < path.steps.size() ? children : std::span<const Id>()) {
      const Level& child = *levels_[id];
      const xml::Name name{child.name.view(), child.ancestor->local_start, child.ancestor->namespace_id};
      if (tree.matches(steps[step], name, false, child.ancestor->own_namespace).count == 0) continue;
      is_ancestor = !path.steps[step].is_wildcard();
      if (path.steps[step].index <= 1) reached.emplace_back(id, step + 1);
    }
    return is_ancestor;
  };
  if (path.is_absolute) go_down(roots_, 0);
  for (Id id = 0; id < levels_.size(); ++id) {
    if (std::ranges::count(levels_[id]->ancestor->heights, path.levels_up) > 0) reached.emplace_back(id, 0);
  }
  while (!reached.empty()) {
    const auto [id, step] = reached.back();
    reached.pop_back();
    Level& level = *levels_[id];
    if (go_down(level.children, step)) continue;
    Column own = columns_[column];
    own.path = {.steps = {path.steps.begin() + static_cast<std::ptrdiff_t>(step), path.steps.end()}};
    if (own.path.steps.empty()) own.text = select::Text::stray;
    level.layout.columns.add(std::move(own));
    level.targets.push_back(column);
  }
}

ROWTREE_COLD bool AncestorColumns::has_matched(Id column) const {
  return std::ranges::any_of(levels_, [&](const auto& level) {
    const auto found = std::ranges::find(level->targets, column);
    return found != level->targets.end() && level->builder->matches()[found - level->targets.begin()] != 0;
  });
}

void AncestorColumns::begin_file() {
  phase_ = looks_ahead_ ? Phase::before : Phase::rows;
  restart();
}

void AncestorColumns::restart() {
  if (phase_ == Phase::looking_ahead) phase_ = Phase::before;
  for (const auto& level : levels_) level->read_at = 0;
  open_.clear();
  ended_ = nullptr;
  has_changed_ = true;
}

Status AncestorColumns::look_ahead() {
  if (std::exchange(phase_, Phase::looking_ahead) == Phase::before) {
    diagnostics_ = document_->diagnostics();
    document_->restart(diagnostics_->for_repeat());
    for (const auto& level : levels_) level->kept.clear();
    lease_.release();
    records_.restart();
    stencils_.restart();
    record_depth_ = 0;
    is_after_record_ = false;
  }
  xml::Reader& reader = document_->reader();
  for (;;) {
    if (is_after_record_ && !skip_records()) return Status::need_input;
    const xml::Event event = document_->next();
    if (event == xml::Event::need_input) return Status::need_input;
    if (event == xml::Event::done) break;
    if (record_depth_ != 0) {
      if (reader.depth() >= record_depth_) continue;
      record_depth_ = 0;
      records_.leave();
      is_after_record_ = records_.picks_by_name() && !document_->is_filtered();
      if (stencils_.has_missed(record_path_)) stencils_.learn(record_path_);
      continue;
    }
    if (event == xml::Event::end) records_.leave();
    const std::span<const select::Matcher::Pick> picks =
        event == xml::Event::start ? records_.enter(reader) : std::span<const select::Matcher::Pick>();
    if (picks.empty()) {
      take(event);
    } else {
      record_path_ = picks.front().path;
      record_depth_ = reader.depth();
      pass_over_child();
    }
  }
  // An inspection stops with elements open.
  for (const Id entry : open_) complete(*levels_[level_by_name_[entry]]);
  phase_ = Phase::rows;
  restart();
  document_->restart(*diagnostics_);
  return Status::rewind;
}

/// Passes over the siblings that fit a stencil. False when it needs more input.
bool AncestorColumns::skip_records() {
  xml::StencilReader::Found found = xml::StencilReader::Found::element;
  while (found == xml::StencilReader::Found::element) found = stencils_.read(record_path_);
  is_after_record_ = found == xml::StencilReader::Found::need_input;
  return !is_after_record_;
}

bool AncestorColumns::take(xml::Event event) {
  if (event == xml::Event::end) return end();
  if (event == xml::Event::start) {
    start();
  } else if (!open_.empty()) {
    Level& level = *levels_[level_by_name_[open_.back()]];
    if (level.is_reading && level.record.add_text(document_->reader())) check_size(level);
  }
  return false;
}

void AncestorColumns::start() {
  const xml::Reader& reader = document_->reader();
  const Id above = open_.empty() ? 0 : open_.back();
  const Id entry = reader.depth() == open_.size() + 1
                       ? names_.find_next(above, reader.name().namespace_id, reader.name().local())
                       : kNone;
  if (entry != kNone) {
    pass_over_child();
    open_.push_back(entry);
    return enter(*levels_[level_by_name_[entry]]);
  }
  if (open_.empty()) return;
  Level& level = *levels_[level_by_name_[above]];
  if (!level.is_reading) return;
  level.record.start_element(reader);
  check_size(level);
}

void AncestorColumns::enter(Level& level) {
  has_changed_ = true;
  ended_ = nullptr;
  level.has_rows = false;
  level.is_reading = !level.targets.empty() && level.is_late == (phase_ == Phase::looking_ahead);
  if (level.is_reading) {
    level.record.begin(document_->reader(), level.ancestor->own_namespace);
  } else if (level.is_late) {
    read_kept(level);
  }
}

/// A record or an ancestor starts.
void AncestorColumns::pass_over_child() {
  if (open_.empty() || document_->reader().depth() != open_.size() + 1) return;
  Level& level = *levels_[level_by_name_[open_.back()]];
  if (!level.is_reading) return;
  level.is_late ? level.record.skip_child() : complete(level);
}

void AncestorColumns::begin_record() {
  pass_over_child();
  has_changed_ |= std::exchange(ended_, nullptr) != nullptr;
  if (!open_.empty()) levels_[level_by_name_[open_.back()]]->has_rows = true;
}

bool AncestorColumns::end() {
  if (open_.empty()) return false;
  Level& level = *levels_[level_by_name_[open_.back()]];
  if (level.is_reading) level.record.end_element();
  if (document_->reader().depth() >= open_.size()) return false;
  complete(level);
  open_.pop_back();
  has_changed_ = true;
  const auto is_filled = [](PaddedView cell) { return !trimmed(cell).empty(); };
  const bool needs_row = phase_ == Phase::rows && !level.has_rows && std::ranges::any_of(level.cells, is_filled);
  if (!open_.empty()) levels_[level_by_name_[open_.back()]]->has_rows |= level.has_rows || needs_row;
  ended_ = needs_row ? &level : nullptr;
  return needs_row;
}

void AncestorColumns::complete(Level& level) {
  if (!std::exchange(level.is_reading, false)) return;
  level.builder->begin();
  level.builder->next();
  if (!level.is_late) {
    level.cells.assign(level.builder->cells().begin(), level.builder->cells().end());
    return;
  }
  const std::size_t size_before = level.kept.size();
  for (const PaddedView cell : level.builder->cells()) {
    const auto size = static_cast<std::uint32_t>(cell.size());
    char* const to = level.kept.reserve(sizeof size);
    std::memcpy(to, &size, sizeof size);
    level.kept.commit(to + sizeof size);
    level.kept.append(cell);
  }
  if (lease_.resize(lease_.bytes() + level.kept.size() - size_before)) return;
  lease_.refuse(document_->reader().position(), {"the values that come after their records"},
                {Remedy("nodePath", "can choose a record further up")});
}

void AncestorColumns::read_kept(Level& level) {
  level.cells.clear();
  // A source that has changed since may have more of these elements.
  while (level.cells.size() < level.targets.size() && level.read_at < level.kept.size()) {
    std::uint32_t size = 0;
    std::memcpy(&size, level.kept.data() + level.read_at, sizeof size);
    level.cells.push_back(level.kept.view().slice(level.read_at + sizeof size, size));
    level.read_at += sizeof size + size;
  }
}

void AncestorColumns::check_size(const Level& level) const {
  const std::size_t most = layout_->columns.limits().max_record_bytes;
  if (level.record.bytes() <= most) return;
  fail("LIMIT_RECORD_BYTES", document_->reader().position(),
       {"the values from outside the records take more than ", most, " bytes"},
       {Remedy("maxRecordBytes", "raises the limit"), Remedy("ignorePaths", "leaves some out"),
        Remedy("outsideValues", false, "leaves them all out")});
}

void AncestorColumns::fill_anew(std::span<PaddedView> row) {
  has_changed_ = false;
  for (const Id column : taken_) row[column] = PaddedView();
  const auto fill_from = [&](const Level& level) {
    for (std::size_t at = 0; at < level.cells.size(); ++at) {
      if (!level.cells[at].empty()) row[level.targets[at]] = level.cells[at];
    }
  };
  for (const Id entry : open_) fill_from(*levels_[level_by_name_[entry]]);
  if (ended_ != nullptr) fill_from(*ended_);
}

}  // namespace rowtree::flatten
