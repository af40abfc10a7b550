// Speed: warm
#include "from_xml/flatten/flattener.h"

#include <algorithm>

#include "base/error.h"
#include "base/message.h"

namespace rowtree::flatten {
namespace {

/// The paths inside so many records are enough to help with a path that matched nothing.
constexpr std::uint64_t kRecordsSeen = 100;

}  // namespace

[[gnu::cold]] Flattener::Flattener(Context& context, const Layout& layout, std::optional<std::int64_t> stop_offset)
    : context_(&context),
      layout_(&layout),
      document_(context, stop_offset),
      record_matcher_(layout.record_paths, context.options["namespaces"], "nodePath"),
      record_(layout.prefixes, document_.reader().namespaces()),
      surroundings_(layout.prefixes, document_.reader().namespaces()),
      sources_(layout.columns.all().size()),
      explode_(record_.add_route(layout.explode, false)),
      row_(sources_.size()),
      join_with_(context.options["joinWith"].text("|")) {
  for (std::size_t at = 0; at < sources_.size(); ++at) {
    const path::ColumnPath& path = layout.columns.all()[at].path;
    if (layout.columns.all()[at].is_record_name) {
      sources_[at].is_record_name = sources_[at].has_matched = wants_record_name_ = true;
    } else if (path.leaves_record()) {
      sources_[at].reach = surroundings_.add_path(path);
      reaches_outside_ = true;
    } else {
      sources_[at].route = record_.add_route(path, true);
    }
  }
}

Flattener::Next Flattener::next() {
  if (!is_exploding_ || !row_walk_.advance()) {
    is_exploding_ = false;
    xml::Event event = is_in_record_ ? xml::Event::start : read_to_record();
    if (event == xml::Event::start) event = read_record();
    if (event != xml::Event::end) return event == xml::Event::done ? Next::done : Next::need_input;
    ++context_->report.counts.rows_read;
    may_hold_separator_ = record_.holds(join_with_.view().front());
    is_exploding_ = explode_.legs.size() > 1;
    if (is_exploding_) row_walk_.begin(record_, explode_);
  }
  has_exploded_ |= is_exploding_ && row_walk_.instance() != nullptr;
  fill_row();
  return Next::row;
}

[[gnu::noinline]] xml::Event Flattener::read_to_record() {
  xml::Reader& reader = document_.reader();
  for (;;) {
    if (surroundings_.bytes() > context_->limits.max_record_bytes) refuse_surroundings();
    const xml::Event event = document_.next();
    if (event == xml::Event::text) {
      if (!surroundings_.add_text(reader) && layout_->is_record_detected) left_out_.add_text(reader);
      continue;
    }
    if (event != xml::Event::start && event != xml::Event::end) return event;
    left_out_.pass_tag();
    if (event == xml::Event::end) {
      record_matcher_.leave();
      surroundings_.end_element();
      seen_.leave();
    } else if (!record_matcher_.enter(reader.name(), reader.namespaces())) {
      start_outside();
    } else {
      record_matcher_.leave();
      is_in_record_ = true;
      record_depth_ = reader.depth();
      if (++record_count_ <= kRecordsSeen) see_in_record(event);
      if (reaches_outside_) surroundings_.begin_record(reader.name().namespace_id);
      if (wants_record_name_) {
        record_name_.clear();
        record_name_.append(reader.name().local());
      }
      record_.begin(reader);
      return event;
    }
  }
}

[[gnu::noinline]] void Flattener::start_outside() {
  xml::Reader& reader = document_.reader();
  seen_.enter(reader.name().qualified);
  surroundings_.start_element(reader);
  for (const xml::Attribute& attribute : reader.attributes()) {
    if (!surroundings_.add_attribute(attribute) && layout_->is_record_detected) {
      left_out_.add_attribute(reader, attribute);
    }
  }
}

xml::Event Flattener::read_record() {
  xml::Reader& reader = document_.reader();
  const bool is_seen = record_count_ <= kRecordsSeen;
  const auto check_size = [&, most_bytes = context_->limits.max_record_bytes] {
    if (record_.bytes() > most_bytes) refuse_size("the record holds", reader.open_position(record_depth_ - 1));
  };
  check_size();
  for (;;) {
    const xml::Event event = document_.next_inline();
    if (event == xml::Event::text) {
      if (record_.add_text(reader)) check_size();
    } else if (event == xml::Event::start) {
      if (is_seen) see_in_record(event);
      record_.start_element(reader);
      check_size();
    } else if (event == xml::Event::end) {
      if (is_seen) see_in_record(event);
      if (!record_.end_element()) continue;
      is_in_record_ = false;
      return event;
    } else {
      return event;
    }
  }
}

[[gnu::noinline]] void Flattener::fill_row() {
  joined_.clear();
  joined_cells_.clear();
  const bool has_repeats = record_.has_repeats();
  const auto repeats = [&](const Route::Leg& leg) { return record_.instances(leg.step).size() > 1; };
  std::uint64_t row_bytes = 0;
  for (std::size_t column = 0; column < sources_.size(); ++column) {
    Source& source = sources_[column];
    PaddedView& cell = row_[column];
    cell = PaddedView();
    if (source.reach != kNone) {
      cell = surroundings_[source.reach].value;
    } else if (source.is_record_name) {
      cell = record_name_.view();
    } else if (source.route.has_position || (has_repeats && std::ranges::any_of(source.route.legs, repeats))) {
      walk_cell(column);
    } else if (const auto instances = record_.instances(source.route.last_step); !instances.empty()) {
      cell = record_.value(source.route, instances.front());
      source.has_matched = true;
      if (may_hold_separator_) check_for_separator(source, cell);
    }
    row_bytes += cell.size();
    if (row_bytes + joined_.size() > context_->limits.max_record_bytes) {
      refuse_size("the row of the record that ends here takes", document_.reader().position());
    }
  }
  // Only now has the buffer stopped moving.
  for (std::size_t end = joined_.size(); !joined_cells_.empty(); joined_cells_.pop_back()) {
    const Joined& joined = joined_cells_.back();
    row_[joined.column] = joined_.view().slice(joined.start, end - joined.start);
    end = joined.start;
  }
}

[[gnu::noinline]] void Flattener::walk_cell(std::size_t column) {
  Source& source = sources_[column];
  const auto value_at_stop = [&] {
    const Instance* instance = cell_walk_.instance();
    if (instance == nullptr) return PaddedView();
    const PaddedView value = record_.value(source.route, *instance);
    source.has_matched = true;
    if (may_hold_separator_) check_for_separator(source, value);
    return value;
  };
  cell_walk_.begin(record_, source.route, is_exploding_ ? &row_walk_ : nullptr);
  const PaddedView first = value_at_stop();
  if (!cell_walk_.advance()) {
    row_[column] = first;
    return;
  }
  source.has_joined = true;
  joined_cells_.push_back({.column = column, .start = joined_.size()});
  joined_.append(first);
  for (bool has_more = true; has_more && joined_.size() <= context_->limits.max_record_bytes;
       has_more = cell_walk_.advance()) {
    joined_.append(join_with_.view());
    joined_.append(value_at_stop());
  }
  if (cell_walk_.met_nested_repeats() && source.nesting_line == 0) {
    source.nesting_line = document_.reader().position().line;
  }
}

[[gnu::noinline]] void Flattener::check_for_separator(Source& source, std::string_view value) {
  if (source.separator_line != 0) return;
  const std::string_view separator = join_with_.view();
  bool misleads = value.contains(separator);
  // "a|" followed by "||" would be split one character too soon.
  for (std::size_t part = 1; part < separator.size() && !misleads; ++part) {
    misleads = value.ends_with(separator.substr(0, part)) && separator.starts_with(separator.substr(part));
  }
  if (misleads) source.separator_line = document_.reader().position().line;
}

void Flattener::refuse_size(const char* what, const Position& position) const {
  fail("LIMIT_RECORD_BYTES", position,
       {what, " more than `maxRecordBytes` (", context_->limits.max_record_bytes,
        "): raise it, or choose a smaller record with `nodePath`"});
}

void Flattener::refuse_surroundings() {
  xml::Reader& reader = document_.reader();
  fail("LIMIT_RECORD_BYTES", reader.depth() > 0 ? reader.open_position(reader.depth() - 1) : Position(),
       {"the values that columns take from outside the records hold more than `maxRecordBytes` (",
        context_->limits.max_record_bytes, "): raise it, or narrow `contextPaths` or `columns`"});
}

}  // namespace rowtree::flatten
