// How the schema's simple types relate to a table's types.
#pragma once

#include "pipeline/field.h"
#include "xsd/values/simple_type.h"

namespace rowtree::mapped {

constexpr bool is_number(xsd::Primitive primitive) {
  return primitive >= xsd::Primitive::decimal && primitive <= xsd::Primitive::float64;
}

constexpr bool is_moment(xsd::Primitive primitive) {
  return primitive >= xsd::Primitive::date_time && primitive <= xsd::Primitive::date;
}

/// The type that a column of such values would have.
table::Type field_type_of(const xsd::SimpleType& type);

/// Whether a column of this type can fill the item at all.
bool field_fits(const table::Field& field, const xsd::SimpleType& type);

}  // namespace rowtree::mapped
