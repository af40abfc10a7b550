#include "stages/describe.h"

#include <string_view>

#include "base/json.h"

namespace rowtree::table {
namespace {

/// Each leaves out a member that has no value.
void put_text(JsonWriter& json, std::string_view key, std::string_view value) {
  if (!value.empty()) json.key(key).text(value);
}
void put_index(JsonWriter& json, std::string_view key, std::size_t value) {
  if (value != kNone) json.key(key).number(static_cast<std::int64_t>(value));
}

void describe_field(const Field& field, bool is_added, JsonWriter& json) {
  json.open_object().key("name").text(field.name).key("type").text(name_of(field.type));
  json.key("sampledType").text(name_of(field.sample.type()));
  put_text(json, "heading", field.heading);
  put_index(json, "column", is_added ? kNone : field.column);
  put_index(json, "listedAt", field.listed_at);
  put_index(json, "key", field.key);
  if (field.sample.doubted_type() != Type::text) json.key("isInDoubt").boolean(true);
  put_text(json, "example", field.sample.example());
  put_text(json, "decimalMark", {&field.spelling.decimal_mark, field.spelling.decimal_mark == 0 ? 0U : 1U});
  put_text(json, "dateFormat", field.spelling.date_format);
  put_text(json, "unit", field.spelling.unit);
  if (field.is_required) json.key("required").boolean(true);
  if (!field.null_values.empty()) {
    json.key("nullValues").open_array();
    for (const std::string_view word : field.null_values) json.text(word);
    json.close_array();
  }
  json.close_object();
}

}  // namespace

void describe(const Shape& shape, Buffer& out) {
  JsonWriter json(out);
  json.open_object().key("hasHeadings").boolean(shape.has_headings).key("types").open_array();
  for (const RecordType& type : shape.types) {
    json.open_object().key("value").text(type.value).key("name").text(type.name).key("isSeen").boolean(type.is_seen);
    put_index(json, "parent", type.parent);
    put_index(json, "imported", type.imported);
    json.key("fields").open_array();
    for (const Field& field : type.fields)
      describe_field(field, type.added_columns > 0 && field.column >= type.width, json);
    json.close_array().close_object();
  }
  json.close_array().close_object();
}

}  // namespace rowtree::table
