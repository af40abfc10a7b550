#include "to_xml/mapped/item_types.h"

#include <algorithm>

#include "base/decimal.h"
#include "table/moments.h"
#include "to_xml/mapped/time_zones.h"
#include "xsd/values/text.h"

namespace rowtree::generate {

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

void append_comparable(Buffer& out, const xsd::SimpleType* type, std::string_view value) {
  if (type == nullptr || value.empty()) {
    out.append(value);
    return;
  }
  if (type->variety == xsd::Variety::union_of) {
    const auto member =
        std::ranges::find_if(type->members, [&](const xsd::SimpleType* one) { return one->accepts(value); });
    append_comparable(out, member != type->members.end() ? *member : nullptr, value);
    return;
  }
  table::Moment moment;
  DecimalParts number;
  if (std::string_view rest = value; is_number(type->primitive) && take_decimal(rest, number) && rest.empty()) {
    if (number.is_negative) out.push('-');
    out.append(number.whole);
    out.push('.');
    out.append(number.fraction);
  } else if (is_moment(type->primitive) && table::is_read(table::read_moment(value, {}, moment))) {
    out.append_number(
        static_cast<std::uint64_t>(clock_seconds(moment) - moment.offset_minutes.value_or(0) * std::int64_t{60}));
    out.push(moment.offset_minutes ? 'Z' : '.');
    out.append(without_trailing_zeros(moment.fraction));
  } else if (type->primitive == Primitive::boolean) {
    out.push(value == "true" || value == "1" ? '1' : '0');
  } else if (type->whitespace == xsd::Whitespace::collapse) {
    for (std::string_view word = xsd::take_word(value); !word.empty(); word = xsd::take_word(value)) {
      out.append(word);
      out.push(' ');
    }
  } else {
    out.append(value);
  }
}

}  // namespace rowtree::generate
