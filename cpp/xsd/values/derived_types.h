// The atomic types that XSD 1.0 derives from its primitive ones (Datatypes 3.3).
#pragma once

#include <array>
#include <string_view>

#include "xsd/values/primitive.h"

namespace rowtree::xsd {

struct DerivedType {
  const char* name;
  const char* base;
  /// These three are inherited where they are not given.
  Spelling spelling = Spelling::any;
  const char* min = nullptr;
  const char* max = nullptr;
};

inline constexpr auto kDerivedTypes = std::to_array<DerivedType>({
    {.name = "normalizedString", .base = "string"},
    {.name = "token", .base = "normalizedString"},
    {.name = "language", .base = "token", .spelling = Spelling::language},
    {.name = "NMTOKEN", .base = "token", .spelling = Spelling::name_token},
    {.name = "Name", .base = "token", .spelling = Spelling::name},
    {.name = "NCName", .base = "Name", .spelling = Spelling::name_without_colon},
    {.name = "ID", .base = "NCName"},
    {.name = "IDREF", .base = "NCName"},
    {.name = "ENTITY", .base = "NCName"},
    {.name = "integer", .base = "decimal", .spelling = Spelling::integer},
    {.name = "nonPositiveInteger", .base = "integer", .max = "0"},
    {.name = "negativeInteger", .base = "nonPositiveInteger", .max = "-1"},
    {.name = "long", .base = "integer", .min = "-9223372036854775808", .max = "9223372036854775807"},
    {.name = "int", .base = "long", .min = "-2147483648", .max = "2147483647"},
    {.name = "short", .base = "int", .min = "-32768", .max = "32767"},
    {.name = "byte", .base = "short", .min = "-128", .max = "127"},
    {.name = "nonNegativeInteger", .base = "integer", .min = "0"},
    {.name = "positiveInteger", .base = "nonNegativeInteger", .min = "1"},
    {.name = "unsignedLong",
     .base = "nonNegativeInteger",
     .spelling = Spelling::unsigned_integer,
     .max = "18446744073709551615"},
    {.name = "unsignedInt", .base = "unsignedLong", .max = "4294967295"},
    {.name = "unsignedShort", .base = "unsignedInt", .max = "65535"},
    {.name = "unsignedByte", .base = "unsignedShort", .max = "255"},
});

inline const DerivedType* find_derived(std::string_view name) {
  for (const DerivedType& derived : kDerivedTypes) {
    if (name == derived.name) return &derived;
  }
  return nullptr;
}

}  // namespace rowtree::xsd
