#include "stages/shape_finder.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/error.h"
#include "base/hints.h"
#include "base/text.h"
#include "layout/sketch.h"
#include "values/date_format.h"
#include "values/readings.h"

namespace rowtree::table {
namespace {

/// More than this means that `recordTypeField` is a column of data.
constexpr std::size_t kMostDiscoveredTypes = 1'000;

[[noreturn]] void fail_hierarchy(Pieces problem) { fail_option("hierarchy", {"cannot be used: ", concat(problem)}); }

bool is_code(std::string_view text) { return std::ranges::all_of(text, is_digit); }

}  // namespace

ShapeFinder::ShapeFinder(const Settings& settings, const Header& header, const RowStages& stages, bool widens,
                         Diagnostics diagnostics)
    : settings_(&settings),
      header_(&header),
      stages_(&stages),
      diagnostics_(diagnostics),
      binder_(settings, header, diagnostics),
      is_ragged_(settings.is_ragged == true),
      widens_(widens),
      shape_{.has_headings = !header.headings.empty()},
      spacers_(header.spacers) {
  if (!settings.hierarchy) {
    add_type({}, {}, settings.fields);
    if (header.headings.empty()) return;
    if (progress_.front().is_discovered) {
      binder_.add_columns(types_.front(), header.headings.size());
    } else {
      binder_.settle_width(types_.front(), header.headings.size(), header.line);
    }
    return;
  }
  if (settings.fields) fail_option("fields", {"belong to each record type of a hierarchy"});
  if (settings.keeps_empty_rows)
    fail_option("keepEmptyRows", {"has no meaning in a hierarchy: an empty row has no type"});
  if (settings.hierarchy->is_keyed && !settings.fill_down.empty())
    fail_option("fillDown", {"needs rows in their order, which a keyed hierarchy changes"});
  add_listed_types(settings.hierarchy->types);
  discovers_types_ = types_.empty() || settings.inspects();
  type_column_ = settings.hierarchy->type_column;
  if (type_column_ == kNone) find_type_column(settings.hierarchy->type_field);
}

void ShapeFinder::add_type(std::string_view value, std::string_view name, const FieldList& fields) {
  std::uint32_t& index = types_by_value_[std::string(trimmed(value))];
  if (types_by_value_.size() == types_.size()) fail_hierarchy({"two record types have the value ", excerpt(value)});
  index = static_cast<std::uint32_t>(types_.size());
  RecordType& type = types_.emplace_back();
  type.value = trimmed(value);
  type.name = name;
  progress_.push_back({.is_discovered = !fields});
  if (fields) binder_.add_listed(type, *fields);
}

void ShapeFinder::add_listed_types(std::span<const RecordTypeSettings> listed) {
  NameMap by_name;
  for (const RecordTypeSettings& type : listed) {
    const auto index = static_cast<std::uint32_t>(types_.size());
    add_type(type.value, type.name, type.fields);
    types_by_folded_value_[folded(type.value)] = by_name[types_.back().name] = index;
    if (by_name.size() < types_.size()) fail_hierarchy({"two record types are named ", excerpt(types_.back().name)});
  }
  for (std::size_t i = 0; i < listed.size(); ++i) {
    const std::string_view parent = listed[i].parent;
    if (parent.empty()) continue;
    const auto found = by_name.find(parent);
    if (found == by_name.end()) fail_hierarchy({"the parent ", excerpt(parent), " is not the name of a record type"});
    types_[i].parent = found->second;
    types_[found->second].children.push_back(i);
  }
  for (RecordType& type : types_) {
    for (std::size_t above = type.parent; above != kNone; above = types_[above].parent) {
      if (++type.depth > types_.size()) fail_hierarchy({"the parents of ", excerpt(type.name), " form a circle"});
      if (type.depth >= settings_->limits.max_depth) {
        fail("LIMIT_DEPTH", {}, {"the record types nest deeper than ", settings_->limits.max_depth},
             {Remedy("maxDepth", "raises the limit")});
      }
    }
  }
}

void ShapeFinder::find_type_column(std::string_view type_field) {
  type_column_ = binder_.find_column(type_field);
  const std::string name = folded(type_field);
  for (const RecordType& type : types_) {
    for (const Field& field : type.fields) {
      if (type_column_ == kNone && folded(field.name) == name) type_column_ = field.column;
    }
  }
  for (std::size_t column = 0; type_column_ == kNone && column < settings_->limits.max_columns; ++column) {
    if (folded(name_by_position(column)) == name) type_column_ = column;
  }
  if (type_column_ != kNone) return;
  if (!header_->headings.empty()) fail_missing(*header_, "hierarchy", type_field);
  // A file that ends before its headings has no rows to tell apart.
  type_column_ = 0;
  if (settings_->header_rows.value_or(0) > 0) return;
  fail_option("hierarchy.recordTypeField", {excerpt(type_field), " names no column or field, so give its position"},
              {Remedy("headerRows", 1, "reads the first row as the header")});
}

bool ShapeFinder::wants_every_row(const Settings& settings, const RowStages& stages) {
  if (const auto& hierarchy = settings.hierarchy) {
    const bool lacks_fields = std::ranges::any_of(hierarchy->types, [](const auto& type) { return !type.fields; });
    if (hierarchy->types.empty() || lacks_fields || settings.inspects()) return true;
  }
  const bool may_have_types =
      settings.detects_types || settings.fields || !settings.overrides.empty() || settings.hierarchy;
  const bool may_widen = settings.is_ragged == true && settings.header_rows == 0U;
  if (settings.appends_tables) return true;
  return settings.sample_rows == Settings::kAllRows &&
         (may_have_types || may_widen || settings.samples_text || settings.inspects() || !stages.empty());
}

bool ShapeFinder::may_be_read_as_typed(const Field& field) const {
  return settings_->samples_text ||
         std::ranges::any_of(*stages_, [&](const auto& stage) { return stage->reads(field); });
}

bool ShapeFinder::may_have_own_dates(const Field& field) const {
  return !field.spelling.date_format.empty() && !field.has_own_date_format && !is_number(field.type);
}

bool ShapeFinder::is_sampled(const Field& field) const {
  if (settings_->inspects()) return true;
  if (!field.is_imported && field.key == 0 && !may_be_read_as_typed(field)) return false;
  if (is_number(field.type)) return field.spelling.decimal_mark == 0;
  if (field.type == Type::date || field.type == Type::date_time)
    return field.spelling.date_format.empty() || may_have_own_dates(field);
  return field.is_detected || (field.type == Type::text && may_be_read_as_typed(field));
}

bool ShapeFinder::wants_sample() const {
  if (settings_->may_omit_fields) return false;
  if (!spacers_.empty() && progress_.front().is_discovered) return true;
  const RecordType* flat = type_column_ == kNone ? &types_.front() : nullptr;
  if ((!stages_->empty() || binder_.has_optional_fields()) &&
      std::ranges::find(types_, 0U, &RecordType::width) != types_.end())
    return true;
  if (flat != nullptr && progress_.front().is_discovered && (header_->headings.empty() || widens_)) {
    if (flat->width == 0 || is_ragged_) return true;
  }
  return std::ranges::any_of(types_, [this](const RecordType& type) {
    return std::ranges::any_of(type.fields, [this](const Field& field) { return is_sampled(field); });
  });
}

std::string_view ShapeFinder::type_value(const Row& row) const {
  return type_column_ < row.cells.size() ? trimmed(row.cells[type_column_]) : std::string_view();
}

std::size_t ShapeFinder::discover_type(const Row& row) {
  const std::string_view value = type_value(row);
  if (!discovers_types_ || value.empty() || row.malformed_cell != 0) return kNone;
  if (types_.size() >= kMostDiscoveredTypes) {
    fail("LIMIT_RECORD_TYPES", row.position(),
         {"column ", type_column_ + 1, " holds more than ", kMostDiscoveredTypes, " record types"},
         {Remedy("hierarchy.recordTypeField", "names the column that tells them apart")});
  }
  std::string name(value);
  while (std::ranges::find(types_, name, &RecordType::name) != types_.end()) name += "_2";
  add_type(value, name, {});
  const std::size_t index = types_.size() - 1;
  types_by_folded_value_[folded(value)] = static_cast<std::uint32_t>(index);
  progress_.back().first_line = row.line;
  if (index == 0) return index;
  RecordType& top = *std::ranges::find(types_, kNone, &RecordType::parent);
  top.children.push_back(index);
  types_.back().parent = static_cast<std::size_t>(&top - types_.data());
  types_.back().depth = 1;
  return index;
}

std::size_t ShapeFinder::type_of(const Row& row) {
  std::size_t index = 0;
  if (type_column_ != kNone) {
    const std::string_view value = type_value(row);
    if (const auto exact = types_by_value_.find(value); exact != types_by_value_.end()) {
      index = exact->second;
    } else if (const auto alike = types_by_folded_value_.find(std::string_view(folded(value)));
               alike != types_by_folded_value_.end()) {
      index = alike->second;
      if (progress_[index].first_line != 0 && !std::exchange(progress_[index].has_other_spelling, true)) {
        diagnostics_.warn("CSV_RECORD_TYPE_CASE", row.line,
                          {"the record type ", excerpt(value), " was taken as ", excerpt(types_[index].value)},
                          {Remedy("hierarchy.recordTypes", "can list both, if they differ")});
      }
    } else if (index = discover_type(row); index == kNone) {
      return kNone;
    }
  }
  RecordType& type = types_[index];
  if (type.width == 0 && !progress_[index].is_discovered && row.malformed_cell == 0) {
    binder_.settle_width(type, is_ragged_ ? filled_width(row) : row.cells.size(), row.line);
  }
  return index;
}

void ShapeFinder::sample(const Row& row) {
  const std::size_t index = type_of(row);
  if (index == kNone || row.malformed_cell != 0) return;
  RecordType& type = types_[index];
  Progress& progress = progress_[index];
  type.is_seen = true;
  if (progress.is_discovered && (type_column_ != kNone || header_->headings.empty() || widens_)) {
    if (is_ragged_ || type.width == 0) binder_.add_columns(type, is_ragged_ ? filled_width(row) : row.cells.size());
  }
  std::erase_if(spacers_,
                [&](std::size_t column) { return column < row.cells.size() && !trimmed(row.cells[column]).empty(); });
  if (progress.rows_sampled++ >= settings_->sample_rows) return;
  if (is_ragged_ ? filled_width(row) > type.width : row.cells.size() != type.width) return;
  while (progress.samplings.size() < type.fields.size()) {
    const Field& field = type.fields[progress.samplings.size()];
    progress.samplings.push_back({is_sampled(field), field.type != Type::text || may_be_read_as_typed(field),
                                  may_have_own_dates(field) ? std::make_unique<Profile>() : nullptr});
  }
  for (std::size_t i = 0; i < type.fields.size(); ++i) {
    Field& field = type.fields[i];
    const Sampling& sampling = progress.samplings[i];
    if (field.column >= row.cells.size() && progress.is_discovered) break;
    if (field.column >= row.cells.size() || !sampling.is_on) continue;
    if (!field.null_values.empty() && is_among(field.null_values, trimmed(row.cells[field.column]))) continue;
    field.sample.add(row, field.column, field.spelling_in(row), sampling.takes_every_vote, scratch_);
    if (!sampling.own_dates) continue;
    sampling.own_dates->add(row, field.column, {.month_names = field.spelling.month_names}, false, scratch_);
  }
}

/// A column that the table's `dateFormat` does not fit keeps its own format, if that is beyond doubt and does not
/// swap the day and the month.
void ShapeFinder::keep_own_dates(RecordType& type, Progress& progress) {
  const auto has_dates = [](const Profile& sample) {
    return sample.type() == Type::date || sample.type() == Type::date_time;
  };
  // Where no other column fits it, the format was meant for this one, and its rows are invalid.
  const bool fits_another = std::ranges::any_of(type.fields, has_dates, &Field::sample);
  for (std::size_t i = 0; i < progress.samplings.size(); ++i) {
    Field& field = type.fields[i];
    const Profile* own = progress.samplings[i].own_dates.get();
    if (own == nullptr || !field.sample.has_strays() || !has_dates(*own) || !(fits_another || field.is_detected))
      continue;
    Spelling found;
    own->settle(found);
    // A format with a short year that fits another column was plainly not meant for this one, whose years are long.
    const bool is_for_another = fits_another && !lower_case(field.spelling.date_format).contains("yyy");
    if (!is_for_another && have_opposite_orders(found.date_format, field.spelling.date_format)) {
      if (!field.is_detected || field.sample.stray() != nullptr) continue;
      diagnostics_.warn("CSV_MIXED_COLUMN", 0,
                        {"column ", excerpt(field.name), " stays text, as its dates are not of the form ",
                         field.spelling.date_format},
                        {Remedy("overrides", "can give it a format of its own")});
      continue;
    }
    field.sample = *own;
    field.spelling.date_format.clear();
  }
}

/// Those that were given, and the words that keep a column of numbers or dates as text.
Value ShapeFinder::likely_null_values() const {
  constexpr std::size_t kMostListed = 20;
  Value words = Value::array();
  const auto add = [&](std::string_view word) {
    if (std::ranges::none_of(words.items(), [&](const Value& listed) { return listed.text() == word; }))
      words.push(word);
  };
  std::ranges::for_each(settings_->null_values, add);
  for (const RecordType& type : types_) {
    for (const Field& field : type.fields) {
      if (field.sample.stray() != nullptr && words.items().size() < kMostListed)
        std::ranges::for_each(field.sample.null_words(), add);
    }
  }
  return words;
}

/// A sheet's margins and spacer columns get no fields, unless an option names them.
void ShapeFinder::leave_out_spacers() {
  RecordType& type = types_.front();
  std::erase_if(spacers_, [&](std::size_t column) {
    return !progress_.front().is_discovered || column >= type.fields.size() || binder_.is_named(type.fields[column]);
  });
  if (spacers_.empty()) return;
  std::erase_if(type.fields, [&](const Field& field) { return std::ranges::binary_search(spacers_, field.column); });
  diagnostics_.warn("CSV_EMPTY_COLUMNS_SKIPPED", header_->line,
                    {"skipped ", counted(spacers_.size(), "column"),
                     " with no name and no value, the first of which is ", column_letters(spacers_.front())});
}

void ShapeFinder::settle(Field& field, const Value& null_values) {
  if (field.is_detected) field.type = field.sample.type();
  const Type doubted = field.sample.doubted_type();
  if (field.is_detected && doubted != Type::text) {
    const bool is_mark = is_number(doubted);
    diagnostics_.warn(
        is_mark ? "CSV_AMBIGUOUS_NUMBER" : "CSV_AMBIGUOUS_DATE", 0,
        {"column ", excerpt(field.name), " stays text: values such as ", excerpt(field.sample.doubtful_example()),
         " do not determine ", is_mark ? "the decimal mark" : "the day, month and year"},
        (is_mark ? number_readings : date_readings)(field.sample.doubtful_example(), field.spelling));
  }
  // Nobody needs telling that postcodes and long identifiers stay as they are.
  if (const Profile::Stray* stray = field.sample.stray();
      field.is_detected && stray != nullptr && !is_code(stray->text)) {
    diagnostics_.warn(
        "CSV_MIXED_COLUMN", stray->line,
        {"column ", excerpt(field.name), " stays text because of ", excerpt(stray->text),
         ", though most of it is numbers or dates"},
        {field.sample.null_words().empty() ? Remedy("overrides", "gives it a type")
                                           : Remedy("nullValues", null_values, "reads such cells as blank")});
  }
  field.sample.settle(field.spelling);
}

/// A record holds its fields and its children's arrays side by side.
void ShapeFinder::check_child_names(const RecordType& type) const {
  for (const std::size_t child : type.children) {
    const auto imported = std::span(type.fields).first(type.imported);
    if (std::ranges::find(imported, types_[child].name, &Field::name) == imported.end()) continue;
    fail_hierarchy({excerpt(type.name), " has a field and a child type named ", excerpt(types_[child].name)});
  }
}

void ShapeFinder::warn_of_unused_options() const {
  if (settings_->has_typed_cells) return;
  if (settings_->samples_text || settings_->inspects() || settings_->detects_types || !stages_->empty()) return;
  for (const RecordType& type : types_) {
    if (std::ranges::any_of(type.fields, [](const Field& field) { return field.type != Type::text; })) return;
  }
  const auto warn = [&](const char* option) {
    diagnostics_.warn({.code = "OPTION_UNUSED",
                       .cause = "has no effect while every field is text",
                       .remedies = {Remedy("types", "detect", "finds numbers and dates")},
                       .subject = option});
  };
  if (settings_->spelling.decimal_mark != 0) warn("decimalMark");
  if (!settings_->spelling.date_format.empty()) warn("dateFormat");
}

ROWTREE_APART void ShapeFinder::close() {
  discovers_types_ = false;
  for (std::size_t index = 0; index < types_.size(); ++index) keep_own_dates(types_[index], progress_[index]);
  if (!spacers_.empty()) leave_out_spacers();
  const Value null_values = likely_null_values();
  for (std::size_t index = 0; index < types_.size(); ++index) {
    RecordType& type = types_[index];
    for (Field& field : type.fields) settle(field, null_values);
    // The columns that stages add follow the width, which a later row may then not settle.
    if (!stages_->empty() && type.width == 0) binder_.settle_width(type, 1, 0);
    const std::size_t own_fields = type.fields.size();
    for (const auto& stage : *stages_) stage->prepare(index, type);
    for (std::size_t added = own_fields; added < type.fields.size(); ++added) binder_.apply_named(type.fields[added]);
  }
  binder_.check_names();
  for (RecordType& type : types_) {
    binder_.finish(type);
    check_child_names(type);
  }
  warn_of_unused_options();
  if (type_column_ != kNone) return;
  Value detected = Value::object();
  for (const Field& field : types_.front().fields) {
    if (field.is_detected && field.is_imported) detected.add(field.name, name_of(field.type));
  }
  if (!detected.keys().empty()) diagnostics_.detect("types", std::move(detected));
}

}  // namespace rowtree::table
