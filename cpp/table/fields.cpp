#include "table/fields.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/error.h"
#include "table/date_format.h"

namespace rowtree::table {
namespace {

std::string list_some(std::span<const std::string> names) {
  constexpr std::size_t kMostListed = 12;
  std::string list;
  for (std::size_t i = 0; i < std::min(names.size(), kMostListed); ++i) {
    list += concat({i == 0 ? "" : ", ", excerpt(names[i])});
  }
  return names.size() > kMostListed ? concat({list, " and ", names.size() - kMostListed, " more"}) : list;
}

void apply_spelling(const Value& settings, Spelling& spelling) {
  if (const std::string_view mark = settings["decimalMark"].text(); !mark.empty()) spelling.decimal_mark = mark.front();
  if (const Value& format = settings["dateFormat"]; !format.is_null()) {
    check_date_format(format.text());
    spelling.date_format = format.text();
  }
}

/// `settings` is an item of `fields` or of `overrides`.
void apply(const Value& settings, Field& field) {
  if (const Value& name = settings["name"]; !name.is_null()) field.name = name.text();
  if (const Value& type = settings["type"]; !type.is_null()) {
    field.type = type_named(type.text());
    field.is_detected = false;
  }
  field.is_imported = settings["import"].boolean(field.is_imported);
  field.key = static_cast<std::size_t>(settings["key"].integer(static_cast<std::int64_t>(field.key)));
  apply_spelling(settings, field.spelling);
}

}  // namespace

FieldBinder::FieldBinder(Context& context, const Header& header, bool adapts)
    : context_(&context),
      header_(&header),
      adapts_(adapts),
      columns_(header.headings),
      overrides_(context.options["overrides"].keys()),
      is_override_used_(context.options["overrides"].keys().size(), 0) {
  const std::string_view match_by = context.options["matchBy"].text("heading");
  names_by_position_ = match_by == "position";
  // Inspecting is the design step, at which "headingAtDesign" goes by headings too.
  matches_headings_ = !header.headings.empty() && (adapts ? !names_by_position_ : match_by == "heading");
  defaults_.is_detected = context.options["types"].text() == "detect";
  apply_spelling(context.options, defaults_.spelling);
}

std::size_t FieldBinder::find_column(std::string_view heading) const { return columns_.find(heading); }

Field FieldBinder::field_at(std::size_t column) const {
  Field field = defaults_;
  field.column = column;
  field.heading = column < header_->headings.size() ? header_->headings[column] : name_by_position(column);
  field.name = names_by_position_ ? name_by_position(column) : field.heading;
  return field;
}

void FieldBinder::add(RecordType& type, Field field) {
  if (++field_count_ > context_->limits.max_columns) {
    fail("LIMIT_COLUMNS", {}, {"the table has more fields than `maxColumns` (", context_->limits.max_columns, ")"});
  }
  if (!overrides_.empty()) {
    const std::span<const std::string> keys = context_->options["overrides"].keys();
    for (const std::string* name : {&field.heading, &field.name}) {
      const std::size_t index = overrides_.find(*name);
      if (index == kNone) continue;
      // Of the headings "id" and "ID", an override for one leaves the other alone.
      if (const std::size_t meant = find_column(keys[index]); meant != kNone && meant != field.column) continue;
      is_override_used_[index] = 1;
      apply(context_->options["overrides"].items()[index], field);
      break;
    }
  }
  type.fields.push_back(std::move(field));
}

void FieldBinder::add_listed(RecordType& type, std::span<const Value> listed) {
  const std::size_t file_width = header_->headings.size();
  for (std::size_t i = 0; i < listed.size(); ++i) {
    const Value& settings = listed[i];
    const std::string_view heading = settings["heading"].text(settings["name"].text());
    const auto position = static_cast<std::size_t>(settings["position"].integer(static_cast<std::int64_t>(i) + 1));
    const std::size_t column = matches_headings_ ? find_column(heading) : position - 1;
    // Under one heading row, a hierarchy's types may still differ in width.
    const bool is_missing = column == kNone || (file_width > 0 && column >= file_width && type.name.empty());
    if (is_missing && (adapts_ || (!settings["import"].boolean(true) && settings["key"].integer() == 0))) continue;
    if (is_missing) {
      fail("CSV_MISSING_COLUMN", {.line = header_->line},
           {matches_headings_ ? concat({"no column has the heading ", excerpt(heading)})
                              : concat({"there is no column ", position, " for ", excerpt(heading)}),
            " of `fields`; the headings are ", list_some(header_->headings)});
    }
    Field field = field_at(column);
    field.listed_at = i;
    apply(settings, field);
    add(type, std::move(field));
  }
}

void FieldBinder::add_columns(RecordType& type, std::size_t width) {
  for (; type.width < width; ++type.width) add(type, field_at(type.width));
}

void FieldBinder::settle_width(RecordType& type, std::size_t width, std::uint64_t line) {
  type.width = width;
  std::string is_listed(width, 0);
  for (Field& field : type.fields) {
    if (field.column < width) {
      is_listed[field.column] = 1;
    } else if (adapts_ && !context_->options["raggedRight"].boolean()) {
      field.column = kNone;
    } else if (field.column != kNone) {
      type.width = std::max(type.width, field.column + 1);
    }
  }
  std::vector<std::string> dropped;
  for (std::size_t column = 0; column < width; ++column) {
    if (is_listed[column] != 0) continue;
    Field field = field_at(column);
    if (adapts_) {
      add(type, std::move(field));
    } else {
      dropped.push_back(std::move(field.heading));
    }
  }
  if (dropped.empty()) return;
  context_->report.warn("CSV_COLUMN_DROPPED", line,
                        {"dropped ", counted(dropped.size(), "column"), " that `fields` does not list",
                         type.name.empty() ? "" : " for ", type.name, ": ", list_some(dropped)});
}

void FieldBinder::check_overrides() const {
  const std::size_t unused = is_override_used_.find('\0');
  if (unused == std::string::npos || field_count_ == 0 || adapts_) return;
  fail("CSV_MISSING_COLUMN", {.line = header_->line},
       {"no column has the heading ", excerpt(context_->options["overrides"].keys()[unused]), " of `overrides`; ",
        header_->headings.empty() ? "without headings they are Field1, Field2…" : "the headings are ",
        list_some(header_->headings)});
}

void FieldBinder::finish(RecordType& type) const {
  std::vector<Field> fields = std::exchange(type.fields, {});
  NameMap uses;
  for (Field& field : fields) {
    if (!field.is_imported || field.column == kNone) continue;
    // A new column must not take a name that the user gave to another.
    while (adapts_ && field.listed_at == kNone && uses[field.name] > 0) field.name += "_2";
    if (uses[field.name]++ > 0) {
      fail("OPTION_INVALID", {},
           {"two fields are named ", excerpt(field.name), "; rename one in `fields` or `overrides`"});
    }
    type.fields.push_back(std::move(field));
  }
  if (context_->options["includeInputFile"].boolean()) {
    Field origin;
    origin.name = origin.heading = kInputFileField;
    if (uses[origin.name] > 0) {
      fail("OPTION_INVALID", {},
           {"`includeInputFile` adds ", kInputFileField, ", which the file has; rename it in `overrides`"});
    }
    type.fields.push_back(std::move(origin));
  }
  type.imported = type.fields.size();
  for (Field& field : fields) {
    if (!field.is_imported && field.column != kNone) type.fields.push_back(std::move(field));
  }
}

}  // namespace rowtree::table
