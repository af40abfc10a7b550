#include "table/shape.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/error.h"
#include "table/text.h"

namespace rowtree::table {
namespace {

constexpr std::int64_t kDefaultSampleRows = 10'000;
/// More than this means that `recordTypeField` is a column of data.
constexpr std::size_t kMostDiscoveredTypes = 1'000;

[[noreturn]] void fail_hierarchy(Pieces problem) { fail("OPTION_INVALID", {}, {"in `hierarchy`, ", concat(problem)}); }

std::size_t filled_width(const csv::Row& row) {
  std::size_t width = row.cells.size();
  while (width > 1 && trimmed(row.cells[width - 1]).empty()) --width;
  return width;
}

bool is_code(std::string_view text) { return std::ranges::all_of(text, is_digit); }

}  // namespace

ShapeFinder::ShapeFinder(Context& context, const Header& header, Needs needs)
    : context_(&context),
      header_(&header),
      needs_(needs),
      binder_(context, header, needs.inspection),
      is_ragged_(context.options["raggedRight"].boolean()) {
  const Value& options = context.options;
  const Value& rows = options["sampleRows"];
  sample_rows_ = rows.text() == "all" ? UINT64_MAX : static_cast<std::uint64_t>(rows.integer(kDefaultSampleRows));
  const Value& hierarchy = options["hierarchy"];
  if (hierarchy.is_null()) {
    add_type({}, {}, options["fields"]);
    if (header.headings.empty()) return;
    if (progress_.front().is_discovered) {
      binder_.add_columns(types_.front(), header.headings.size());
    } else {
      binder_.settle_width(types_.front(), header.headings.size(), header.line);
    }
    return;
  }
  if (!options["fields"].is_null()) fail_hierarchy({"`fields` belong to each of its recordTypes"});
  if (options["keepEmptyRows"].boolean()) fail_hierarchy({"`keepEmptyRows` has no meaning: an empty row has no type"});
  add_listed_types(hierarchy["recordTypes"].items());
  discovers_types_ = types_.empty() || needs.inspection;
  find_type_column(hierarchy["recordTypeField"]);
}

void ShapeFinder::add_type(std::string_view value, std::string_view name, const Value& fields) {
  std::uint32_t& index = types_by_value_[std::string(trimmed(value))];
  if (types_by_value_.size() == types_.size()) fail_hierarchy({"two record types have the value ", excerpt(value)});
  index = static_cast<std::uint32_t>(types_.size());
  RecordType& type = types_.emplace_back();
  type.value = trimmed(value);
  type.name = name;
  progress_.push_back({.is_discovered = fields.is_null()});
  binder_.add_listed(type, fields.items());
}

void ShapeFinder::add_listed_types(std::span<const Value> listed) {
  NameMap by_name;
  for (const Value& settings : listed) {
    const std::string_view value = settings["value"].text();
    const auto index = static_cast<std::uint32_t>(types_.size());
    add_type(value, settings["name"].text(value), settings["fields"]);
    types_by_folded_value_[folded(value)] = by_name[types_.back().name] = index;
    if (by_name.size() < types_.size()) fail_hierarchy({"two record types are named ", excerpt(types_.back().name)});
  }
  for (std::size_t i = 0; i < listed.size(); ++i) {
    const Value& parent = listed[i]["parent"];
    if (parent.is_null()) continue;
    const auto found = by_name.find(parent.text());
    if (found == by_name.end()) fail_hierarchy({"the parent ", excerpt(parent.text()), " is no record type's name"});
    types_[i].parent = found->second;
    types_[found->second].children.push_back(i);
  }
  for (RecordType& type : types_) {
    for (std::size_t above = type.parent; above != kNone; above = types_[above].parent) {
      if (++type.depth > types_.size()) fail_hierarchy({"the parents of ", excerpt(type.name), " form a circle"});
      if (type.depth >= context_->limits.max_depth) {
        fail("LIMIT_DEPTH", {}, {"`hierarchy` is deeper than `maxDepth` (", context_->limits.max_depth, ")"});
      }
    }
  }
}

void ShapeFinder::find_type_column(const Value& record_type_field) {
  if (record_type_field.kind() == Value::Kind::integer) {
    type_column_ = static_cast<std::size_t>(record_type_field.integer() - 1);
    return;
  }
  type_column_ = binder_.find_column(record_type_field.text());
  const std::string name = folded(record_type_field.text());
  for (const RecordType& type : types_) {
    for (const Field& field : type.fields) {
      if (type_column_ == kNone && folded(field.name) == name) type_column_ = field.column;
    }
  }
  for (std::size_t column = 0; type_column_ == kNone && column < context_->limits.max_columns; ++column) {
    if (folded(name_by_position(column)) == name) type_column_ = column;
  }
  if (type_column_ != kNone) return;
  if (!header_->headings.empty()) {
    fail("CSV_MISSING_COLUMN", {.line = header_->line},
         {"no column has the heading ", excerpt(record_type_field.text()), ", the recordTypeField of `hierarchy`"});
  }
  // A file that ends before its headings has no rows to tell apart.
  type_column_ = 0;
  if (context_->options["headerRows"].integer() > 0) return;
  fail_hierarchy({"the recordTypeField ", excerpt(record_type_field.text()),
                  " is no heading and no field; give its position, or set `headerRows` if the file has headings"});
}

bool ShapeFinder::wants_every_row(const Value& options, Needs needs) {
  const Value& hierarchy = options["hierarchy"];
  const std::span<const Value> listed = hierarchy["recordTypes"].items();
  const bool lacks_fields = std::ranges::any_of(listed, [](const Value& type) { return type["fields"].is_null(); });
  if (!hierarchy.is_null() && (listed.empty() || lacks_fields || needs.inspection)) return true;
  const bool may_have_types = options["types"].text() == "detect" || !options["fields"].is_null() ||
                              !options["overrides"].is_null() || !listed.empty();
  const bool may_widen = options["raggedRight"].boolean() && options["headerRows"].integer(1) == 0;
  return options["sampleRows"].text() == "all" && (may_have_types || may_widen || needs.spellings || needs.inspection);
}

bool ShapeFinder::is_sampled(const Field& field) const {
  if (needs_.inspection) return true;
  if (!field.is_imported && field.key == 0) return false;
  if (is_number(field.type)) return field.spelling.decimal_mark == 0;
  if (field.type == Type::date || field.type == Type::date_time) return field.spelling.date_format.empty();
  return field.is_detected || (field.type == Type::text && needs_.spellings);
}

bool ShapeFinder::wants_sample() const {
  const RecordType* flat = type_column_ == kNone ? &types_.front() : nullptr;
  if (flat != nullptr && progress_.front().is_discovered && header_->headings.empty()) {
    if (flat->width == 0 || is_ragged_) return true;
  }
  return std::ranges::any_of(types_, [this](const RecordType& type) {
    return std::ranges::any_of(type.fields, [this](const Field& field) { return is_sampled(field); });
  });
}

std::string_view ShapeFinder::type_value(const csv::Row& row) const {
  return type_column_ < row.cells.size() ? trimmed(row.cells[type_column_]) : std::string_view();
}

std::size_t ShapeFinder::discover_type(const csv::Row& row) {
  const std::string_view value = type_value(row);
  if (!discovers_types_ || value.empty() || row.malformed_cell != 0) return kNone;
  if (types_.size() >= kMostDiscoveredTypes) {
    fail("LIMIT_RECORD_TYPES", row.position(),
         {"column ", type_column_ + 1, " holds more than ", kMostDiscoveredTypes,
          " record types; check the recordTypeField of `hierarchy`"});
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

std::size_t ShapeFinder::type_of(const csv::Row& row) {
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

void ShapeFinder::sample(const csv::Row& row) {
  const std::size_t index = type_of(row);
  if (index == kNone || row.malformed_cell != 0) return;
  RecordType& type = types_[index];
  Progress& progress = progress_[index];
  type.is_seen = true;
  if (progress.is_discovered && (type_column_ != kNone || header_->headings.empty())) {
    if (is_ragged_ || type.width == 0) binder_.add_columns(type, is_ragged_ ? filled_width(row) : row.cells.size());
  }
  if (progress.rows_sampled++ >= sample_rows_) return;
  if (is_ragged_ ? filled_width(row) > type.width : row.cells.size() != type.width) return;
  for (Field& field : type.fields) {
    if (field.column >= row.cells.size()) {
      if (progress.is_discovered) break;
    } else if (is_sampled(field)) {
      field.sample.add(row.cells[field.column], row.line, field.spelling, field.type != Type::text || needs_.spellings,
                       scratch_);
    }
  }
}

void ShapeFinder::settle(Field& field) {
  if (field.is_detected) field.type = field.sample.type();
  const Type doubted = field.sample.doubted_type();
  if (field.is_detected && doubted != Type::text) {
    context_->report.warn(
        is_number(doubted) ? "CSV_AMBIGUOUS_NUMBER" : "CSV_AMBIGUOUS_DATE", 0,
        {"column ", excerpt(field.name), " stays text: values such as ", excerpt(field.sample.example()),
         is_number(doubted) ? " do not settle the decimal mark; set `decimalMark`"
                            : " do not settle the day, month and year; set `dateFormat`"});
  }
  // Nobody needs telling that postcodes and long identifiers stay as they are.
  if (const Profile::Stray* stray = field.sample.stray();
      field.is_detected && stray != nullptr && !is_code(stray->text)) {
    context_->report.warn("CSV_MIXED_COLUMN", stray->line,
                          {"column ", excerpt(field.name), " stays text because of ", excerpt(stray->text),
                           ", though most of it is numbers or dates; `overrides` gives it a type"});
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
  const Value& options = context_->options;
  if (needs_.spellings || needs_.inspection || options["types"].text() == "detect") return;
  for (const RecordType& type : types_) {
    if (std::ranges::any_of(type.fields, [](const Field& field) { return field.type != Type::text; })) return;
  }
  for (const char* name : {"decimalMark", "dateFormat"}) {
    if (options[name].is_null()) continue;
    context_->report.warn("OPTION_UNUSED", 0, {"`", name, "` has no effect while every field is text; see `types`"});
  }
}

[[gnu::noinline]] void ShapeFinder::close() {
  discovers_types_ = false;
  binder_.check_overrides();
  for (RecordType& type : types_) {
    for (Field& field : type.fields) settle(field);
    binder_.finish(type);
    check_child_names(type);
  }
  warn_of_unused_options();
  if (type_column_ != kNone) return;
  Value detected = Value::object();
  for (const Field& field : types_.front().fields) {
    if (field.is_detected && field.is_imported) detected.add(field.name, name_of(field.type));
  }
  if (!detected.keys().empty()) context_->report.detected.set("types", std::move(detected));
}

}  // namespace rowtree::table
