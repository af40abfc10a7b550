#include "stages/fields.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/error.h"
#include "base/text.h"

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

void apply(const FieldSettings& settings, Field& field) {
  if (!settings.name.empty()) field.name = settings.name;
  field.type = settings.type.value_or(field.type);
  field.is_detected = field.is_detected && !settings.type;
  field.is_imported = settings.is_imported.value_or(field.is_imported);
  field.is_required = settings.is_required.value_or(field.is_required);
  if (settings.null_values) field.null_values = *settings.null_values;
  if (!settings.spelling.unit.empty()) {
    field.spelling.unit = settings.spelling.unit;
    if (!settings.type && !field.is_detected && field.type == Type::text) field.type = Type::decimal;
  }
  field.key = settings.key.value_or(field.key);
  if (settings.spelling.decimal_mark != 0) field.spelling.decimal_mark = settings.spelling.decimal_mark;
  if (settings.spelling.date_format.empty()) return;
  field.spelling.date_format = settings.spelling.date_format;
  field.has_own_date_format = true;
}

std::vector<std::string> headings_of(std::span<const FieldSettings> fields) {
  std::vector<std::string> headings;
  for (const FieldSettings& field : fields) headings.emplace_back(field.heading);
  return headings;
}

}  // namespace

void fail_missing(const Header& header, std::string_view option, std::string_view heading, std::size_t column) {
  fail(
      "CSV_MISSING_COLUMN", {.line = header.line},
      {column == kNone ? "no column is named " : concat({"there is no column ", column + 1, " for "}), excerpt(heading),
       header.headings.empty() ? "; without a header they are Field1, Field2…" : "; the columns are ",
       list_some(header.headings)},
      {Remedy(option, "must name the file's own columns"), Remedy("headingLine", "says where the header is")});
}

FieldBinder::FieldBinder(const Settings& settings, const Header& header, Diagnostics diagnostics)
    : settings_(&settings),
      header_(&header),
      diagnostics_(diagnostics),
      adapts_(settings.inspects()),
      // Inspecting is the design step, at which "headingAtDesign" goes by headings too.
      matches_headings_(!header.headings.empty() &&
                        settings.match_by <= (adapts_ ? MatchBy::heading_at_design : MatchBy::heading)),
      columns_(header.headings),
      overrides_(headings_of(settings.overrides)),
      is_override_used_(settings.overrides.size(), 0),
      fill_down_(std::vector<std::string>(settings.fill_down.begin(), settings.fill_down.end())),
      is_fill_down_used_(settings.fill_down.size(), 0) {}

std::size_t FieldBinder::find_column(std::string_view heading) const { return columns_.find(heading); }

std::size_t FieldBinder::find_column(const FieldSettings& field) const {
  std::size_t column = find_column(field.heading);
  for (const std::string_view alias : field.aliases) column = column == kNone ? find_column(alias) : column;
  return column;
}

bool FieldBinder::is_named(const Field& field) const {
  return overrides_.find(field.heading) != kNone || field.fills_down;
}

Field FieldBinder::field_at(std::size_t column) const {
  Field field{.column = column,
              .is_detected = settings_->detects_types,
              .spelling = settings_->spelling,
              .null_values = settings_->null_values};
  const std::vector<std::string>& headings = header_->of_all_tables();
  field.heading = column < headings.size() ? headings[column] : name_by_position(column);
  field.name = settings_->match_by == MatchBy::position ? name_by_position(column) : field.heading;
  return field;
}

void FieldBinder::add(RecordType& type, Field field) {
  if (++field_count_ > settings_->limits.max_columns) {
    fail("LIMIT_COLUMNS", {}, {"the table has more than ", settings_->limits.max_columns, " fields"},
         {Remedy("maxColumns", "raises the limit")});
  }
  apply_named(field);
  type.fields.push_back(std::move(field));
}

void FieldBinder::apply_named(Field& field) {
  if (!overrides_.empty()) {
    for (const std::string* name : {&field.heading, &field.name}) {
      const std::size_t index = overrides_.find(*name);
      if (index == kNone) continue;
      // Of the headings "id" and "ID", an override for one leaves the other alone.
      const FieldSettings& change = settings_->overrides[index];
      if (const std::size_t meant = find_column(change.heading); meant != kNone && meant != field.column) continue;
      is_override_used_[index] = 1;
      apply(change, field);
      break;
    }
  }
  if (fill_down_.empty()) return;
  for (const std::string* name : {&field.heading, &field.name}) {
    const std::size_t index = fill_down_.find(*name);
    if (index == kNone) continue;
    if (const std::size_t meant = find_column(settings_->fill_down[index]); meant != kNone && meant != field.column)
      continue;
    is_fill_down_used_[index] = 1;
    field.fills_down = true;
  }
}

/// Fields that are listed by name may be in any order, so their order alone does not place them.
void FieldBinder::check_position_is_meant(const FieldSettings& field, std::size_t place) const {
  if (folded(field.heading) == folded(name_by_position(place))) return;
  const Remedy by_order = header_->data_line == 0
                              ? Remedy("headerRows", 0, "takes the columns in the order of the fields")
                              : Remedy("matchBy", "position", "takes the columns in the order of the fields");
  fail("CSV_MISSING_COLUMN", {}, {"the table has no header, and so no column ", excerpt(field.heading)}, {by_order});
}

void FieldBinder::add_listed(RecordType& type, std::span<const FieldSettings> listed) {
  const std::size_t file_width = header_->headings.size();
  for (std::size_t i = 0; i < listed.size(); ++i) {
    const FieldSettings& settings = listed[i];
    const bool is_needed =
        !adapts_ && !settings.is_optional && (settings.is_imported != false || settings.key.value_or(0) > 0);
    if (header_->is_missing && is_needed && settings.is_imported != false && type.name.empty()) {
      fail("CSV_MISSING_COLUMN", {}, {"the file is empty, and so has no column ", excerpt(settings.heading)});
    }
    if (header_->is_absent && is_needed && !settings.has_position && settings_->match_by == MatchBy::heading)
      check_position_is_meant(settings, i);
    const std::size_t column = matches_headings_ ? find_column(settings) : settings.column;
    // Under one header, a hierarchy's types may still differ in width.
    const bool is_missing = column == kNone || (file_width > 0 && column >= file_width && type.name.empty());
    if (is_missing && is_needed)
      fail_missing(*header_, "fields", settings.heading, matches_headings_ ? kNone : settings.column);
    if (is_missing && !settings.is_optional) continue;
    has_optional_fields_ = has_optional_fields_ || settings.is_optional;
    Field field = field_at(is_missing ? 0 : column);
    if (is_missing) {
      field.column = kNone;
      field.heading = settings.heading;
    }
    // Without a header, only the first row shows whether its column is there.
    field.is_absent = is_missing || (settings.is_optional && file_width == 0);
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
      field.is_absent = false;
    } else if (field.is_absent) {
      field.is_required = false;
    } else if (adapts_ && settings_->is_ragged != true) {
      field.column = kNone;
    } else if (field.column != kNone) {
      type.width = std::max(type.width, field.column + 1);
    }
  }
  for (Field& field : type.fields) {
    if (field.is_absent) field.column = type.add_column();
  }
  std::vector<std::string> dropped;
  for (std::size_t column = 0; column < width; ++column) {
    if (is_listed[column] != 0 || std::ranges::binary_search(header_->spacers, column)) continue;
    Field field = field_at(column);
    if (adapts_) {
      add(type, std::move(field));
    } else {
      dropped.push_back(std::move(field.heading));
    }
  }
  if (dropped.empty()) return;
  diagnostics_.warn("CSV_COLUMN_DROPPED", line,
                    {"dropped ", counted(dropped.size(), "column"), " that no field reads",
                     type.name.empty() ? "" : " in ", type.name, ": ", list_some(dropped)},
                    {Remedy("fields", "lists the columns, with import: false for those not wanted")});
}

void FieldBinder::check_names() const {
  if (field_count_ == 0 || adapts_ || settings_->may_lack_columns) return;
  if (const std::size_t unused = is_override_used_.find('\0'); unused != std::string::npos) {
    fail_missing(*header_, "overrides", settings_->overrides[unused].heading);
  }
  if (const std::size_t unused = is_fill_down_used_.find('\0'); unused != std::string::npos) {
    fail_missing(*header_, "fillDown", settings_->fill_down[unused]);
  }
}

void FieldBinder::finish(RecordType& type) const {
  std::vector<Field> fields = std::exchange(type.fields, {});
  NameMap uses;
  for (Field& field : fields) {
    if (!field.is_imported || field.column == kNone) continue;
    // A new column must not take a name that the user gave to another.
    while (adapts_ && field.listed_at == kNone && uses[field.name] > 0) field.name += "_2";
    if (uses[field.name]++ > 0) {
      fail("OPTION_INVALID", {}, {"two fields are named ", excerpt(field.name)},
           {Remedy(settings_->fields ? "fields" : "overrides", "can rename one")});
    }
    type.fields.push_back(std::move(field));
  }
  const auto add_own = [&](std::string_view name, Origin origin, const char* option) {
    if (uses[std::string(name)] > 0) {
      fail_option(option, {"adds ", name, ", which the file has"}, {Remedy("overrides", "can rename that column")});
    }
    type.fields.push_back({.name = std::string(name),
                           .heading = std::string(name),
                           .origin = origin,
                           .type = origin == Origin::line ? Type::integer : Type::text});
  };
  if (settings_->input_file) add_own(kInputFileField, Origin::input_file, "includeInputFile");
  if (settings_->includes_line) add_own("SYS.LINE", Origin::line, "includeLine");
  if (settings_->includes_place && type.depth == 0) {
    add_own({"\0line", sizeof "line"}, Origin::line, "validate");
    add_own({"\0text", sizeof "text"}, Origin::row_text, "validate");
  }
  type.imported = type.fields.size();
  for (Field& field : fields) {
    if (!field.is_imported && field.column != kNone) type.fields.push_back(std::move(field));
  }
}

}  // namespace rowtree::table
