#include "table/shape_finder.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace rowtree::table {
namespace {

/// More than this means that `recordTypeField` is a column of data.
constexpr std::size_t kMostDiscoveredTypes = 1'000;

[[noreturn]] void fail_hierarchy(Pieces problem) { fail_option("hierarchy", {"cannot be used: ", concat(problem)}); }

std::size_t filled_width(const Row& row) {
  std::size_t width = row.cells.size();
  while (width > 1 && trimmed(row.cells[width - 1]).empty()) --width;
  return width;
}

bool is_code(std::string_view text) { return std::ranges::all_of(text, is_digit); }

}  // namespace

ShapeFinder::ShapeFinder(const Settings& settings, const Header& header, const RowStages& stages,
                         Diagnostics diagnostics)
    : settings_(&settings),
      header_(&header),
      stages_(&stages),
      diagnostics_(diagnostics),
      binder_(settings, header, diagnostics),
      is_ragged_(settings.is_ragged == true),
      shape_{.has_headings = !header.headings.empty()} {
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
    if (found == by_name.end()) fail_hierarchy({"the parent ", excerpt(parent), " is no record type's name"});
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
  fail_option("hierarchy.recordTypeField", {excerpt(type_field), " is no heading and no field, so give its position"},
              {Remedy("headerRows", 1, "reads the first row as headings")});
}

bool ShapeFinder::wants_every_row(const Settings& settings, const RowStages& stages) {
  if (const auto& hierarchy = settings.hierarchy) {
    const bool lacks_fields = std::ranges::any_of(hierarchy->types, [](const auto& type) { return !type.fields; });
    if (hierarchy->types.empty() || lacks_fields || settings.inspects()) return true;
  }
  const bool may_have_types =
      settings.detects_types || settings.fields || !settings.overrides.empty() || settings.hierarchy;
  const bool may_widen = settings.is_ragged == true && settings.header_rows == 0U;
  return settings.sample_rows == Settings::kAllRows &&
         (may_have_types || may_widen || settings.samples_text || settings.inspects() || !stages.empty());
}

bool ShapeFinder::may_be_read_as_typed(const Field& field) const {
  return settings_->samples_text ||
         std::ranges::any_of(*stages_, [&](const auto& stage) { return stage->reads(field); });
}

bool ShapeFinder::is_sampled(const Field& field) const {
  if (settings_->inspects()) return true;
  if (!field.is_imported && field.key == 0 && !may_be_read_as_typed(field)) return false;
  if (is_number(field.type)) return field.spelling.decimal_mark == 0;
  if (field.type == Type::date || field.type == Type::date_time) return field.spelling.date_format.empty();
  return field.is_detected || (field.type == Type::text && may_be_read_as_typed(field));
}

bool ShapeFinder::wants_sample() const {
  if (settings_->may_omit_fields) return false;
  const RecordType* flat = type_column_ == kNone ? &types_.front() : nullptr;
  if (!stages_->empty() && std::ranges::find(types_, 0U, &RecordType::width) != types_.end()) return true;
  if (flat != nullptr && progress_.front().is_discovered && header_->headings.empty()) {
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
  if (progress.is_discovered && (type_column_ != kNone || header_->headings.empty())) {
    if (is_ragged_ || type.width == 0) binder_.add_columns(type, is_ragged_ ? filled_width(row) : row.cells.size());
  }
  if (progress.rows_sampled++ >= settings_->sample_rows) return;
  if (is_ragged_ ? filled_width(row) > type.width : row.cells.size() != type.width) return;
  for (Field& field : type.fields) {
    if (field.column >= row.cells.size()) {
      if (progress.is_discovered) break;
    } else if (is_sampled(field)) {
      field.sample.add(row, field.column, field.spelling_in(row),
                       field.type != Type::text || may_be_read_as_typed(field), scratch_);
    }
  }
}

void ShapeFinder::settle(Field& field) {
  if (field.is_detected) field.type = field.sample.type();
  const Type doubted = field.sample.doubted_type();
  if (field.is_detected && doubted != Type::text) {
    const bool is_mark = is_number(doubted);
    diagnostics_.warn(is_mark ? "CSV_AMBIGUOUS_NUMBER" : "CSV_AMBIGUOUS_DATE", 0,
                      {"column ", excerpt(field.name), " stays text: values such as ", excerpt(field.sample.example()),
                       " do not settle ", is_mark ? "the decimal mark" : "the day, month and year"},
                      {Remedy(is_mark ? "decimalMark" : "dateFormat", "says which is meant")});
  }
  // Nobody needs telling that postcodes and long identifiers stay as they are.
  if (const Profile::Stray* stray = field.sample.stray();
      field.is_detected && stray != nullptr && !is_code(stray->text)) {
    diagnostics_.warn("CSV_MIXED_COLUMN", stray->line,
                      {"column ", excerpt(field.name), " stays text because of ", excerpt(stray->text),
                       ", though most of it is numbers or dates"},
                      {Remedy("overrides", "gives it a type")});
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

[[gnu::noinline]] void ShapeFinder::close() {
  discovers_types_ = false;
  binder_.check_overrides();
  for (RecordType& type : types_) {
    for (Field& field : type.fields) settle(field);
    // The columns that stages add follow the width, which a later row may then not settle.
    if (!stages_->empty() && type.width == 0) binder_.settle_width(type, 1, 0);
    for (const auto& stage : *stages_) stage->prepare(static_cast<std::size_t>(&type - types_.data()), type);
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
