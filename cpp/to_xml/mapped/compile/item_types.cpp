#include "to_xml/mapped/compile/item_types.h"

#include <algorithm>

namespace rowtree::mapped {

using xsd::Primitive;

table::Type field_type_of(const xsd::SimpleType& type) {
  if (is_number(type.primitive)) return type.is_integer() ? table::Type::integer : table::Type::decimal;
  if (type.primitive == Primitive::boolean) return table::Type::boolean;
  if (type.primitive == Primitive::date) return table::Type::date;
  if (type.primitive == Primitive::date_time) return table::Type::date_time;
  return type.primitive == Primitive::time ? table::Type::time : table::Type::text;
}

bool field_fits(const table::Field& field, const xsd::SimpleType& type) {
  using table::Type;
  if (field.type == Type::text) return true;
  if (!type.members.empty()) {
    return std::ranges::any_of(type.members, [&](const xsd::SimpleType* member) { return field_fits(field, *member); });
  }
  const Type item = field_type_of(type);
  if (item == field.type) return true;
  if (item == Type::text) return type.primitive != Primitive::duration;
  if (field.type == Type::integer)
    return item == Type::decimal || item == Type::boolean || (field.is_detected && item == Type::date);
  if (field.type == Type::date) return item == Type::date_time;
  // A detected type says only how the values are spelt: 2.00 is whole, and a midnight is a date.
  return field.is_detected && ((field.type == Type::decimal && item == Type::integer) ||
                               (field.type == Type::date_time && item == Type::date));
}

}  // namespace rowtree::mapped
