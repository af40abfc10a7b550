#include "xsd/values/simple_type.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "xsd/test_schema.h"

namespace rowtree::xsd {
namespace {

using ::testing::HasSubstr;

std::string restricted(std::string_view base, std::string_view facets) {
  return concat({"<xs:element name='v'><xs:simpleType><xs:restriction base='xs:", base, "'>", facets,
                 "</xs:restriction></xs:simpleType></xs:element>"});
}

/// Empty when the value is accepted.
std::string refusal(std::string_view base, std::string_view facets, std::string_view value) {
  testing::TestSchema schema(restricted(base, facets));
  const SimpleType& type = *schema.type_of("v").text;
  return type.accepts(value) ? "" : type.refusal(value);
}

TEST(SimpleType, GivesAPlainReason) {
  EXPECT_EQ(refusal("date", "", "2026-02-29"), "is not a date such as 2026-01-31");
  EXPECT_EQ(refusal("byte", "", "128"), "is not at most 127");
  EXPECT_EQ(refusal("string", "<xs:maxLength value='2'/>", "été"), "has 3 characters, but must have at most 2");
  EXPECT_EQ(refusal("hexBinary", "<xs:length value='2'/>", "ff"), "has 1 byte, but must have exactly 2");
  EXPECT_EQ(refusal("decimal", "<xs:fractionDigits value='2'/>", "1.2340"), "has 3 decimals, but must have at most 2");
  EXPECT_EQ(refusal("token", "<xs:enumeration value='b'/><xs:enumeration value='a'/>", "c"),
            R"(is not one of "b", "a")");
  EXPECT_THAT(refusal("NMTOKENS", "", "a b?"), HasSubstr(R"(holds "b?", which is not a name token)"));
  EXPECT_THAT(refusal("string", "<xs:pattern value='^a$'/>", "a"), HasSubstr("^ and $ are ordinary characters"));
}

TEST(SimpleType, IsStrictWhereLibxml2IsNot) {
  EXPECT_NE(refusal("float", "", "1e+"), "");
  EXPECT_NE(refusal("duration", "", "PT1.S"), "");
  EXPECT_NE(refusal("base64Binary", "", "QU-JD"), "");
  EXPECT_NE(refusal("anyURI", "", "http://[:/1]/"), "");
}

TEST(SimpleType, ComparesDecimalsOfAnyLengthExactly) {
  const std::string_view bound =
      "<xs:maxExclusive value='100000000000000000000000000000.00000000000000000000000000001'/>";
  EXPECT_EQ(refusal("decimal", bound, "+0100000000000000000000000000000.000000000000000000000000000009"), "");
  EXPECT_THAT(refusal("decimal", bound, "100000000000000000000000000000.000000000000000000000000000010"),
              HasSubstr("is not below"));
  EXPECT_EQ(refusal("decimal", "<xs:minExclusive value='-0.0'/>", "0"), "is not above -0.0");
}

TEST(SimpleType, ComparesFloatsAsTheyAreRounded) {
  EXPECT_EQ(refusal("float", "<xs:maxExclusive value='1'/>", "0.99999999999"), "is not below 1");
  EXPECT_EQ(refusal("double", "<xs:maxExclusive value='1'/>", "0.99999999999"), "");
  EXPECT_EQ(refusal("double", "<xs:minInclusive value='0'/>", "NaN"), "is not at least 0");
  EXPECT_EQ(refusal("double", "", "1e"), "is not a number");
}

TEST(SimpleType, RefusesAnOrderThatDependsOnAnUnknownZoneOrMonth) {
  const std::string_view noon = "<xs:minInclusive value='2026-01-01T12:00:00Z'/>";
  EXPECT_NE(refusal("dateTime", noon, "2026-01-02T02:00:00"), "");
  EXPECT_EQ(refusal("dateTime", noon, "2026-01-02T02:00:00.5"), "");
  EXPECT_EQ(refusal("dateTime", noon, "2026-01-01T07:00:00-05:00"), "");
  EXPECT_NE(refusal("dateTime", noon, "2026-01-01T12:59:59+01:00"), "");
  const std::string_view month = "<xs:maxInclusive value='P1M'/>";
  EXPECT_EQ(refusal("duration", month, "P27DT23H"), "");
  EXPECT_NE(refusal("duration", month, "P30D"), "");
}

TEST(SimpleType, KnowsSpellingsOfOneValue) {
  const auto same = [](std::string_view base, std::string_view left, std::string_view right) {
    testing::TestSchema schema(restricted(base, ""));
    return schema.type_of("v").text->same_value(left, right);
  };
  EXPECT_TRUE(same("decimal", "1.50", " +01.5"));
  EXPECT_TRUE(same("double", "10", "1E1"));
  EXPECT_TRUE(same("float", "0", "-0"));
  EXPECT_TRUE(same("duration", "PT60M", "PT1H"));
  EXPECT_FALSE(same("duration", "P30D", "P1M"));
  EXPECT_TRUE(same("boolean", "1", "true"));
  EXPECT_TRUE(same("hexBinary", "aB", "Ab"));
  EXPECT_TRUE(same("dateTime", "2026-12-31T24:00:00Z", "2027-01-01T01:00:00+01:00"));
  EXPECT_TRUE(same("NMTOKENS", "a  b", "a b"));
  EXPECT_FALSE(same("NMTOKENS", "a b", "a"));
  EXPECT_FALSE(same("string", "a ", "a"));
  EXPECT_FALSE(same("boolean", "0", "no"));
}

TEST(SimpleType, RefusesAFacetThatItCouldNotApply) {
  const auto fault = [](std::string_view base, std::string_view facets) {
    return testing::TestSchema(restricted(base, facets)).fault_of("v");
  };
  EXPECT_EQ(fault("string", "<xs:minInclusive value='1'/>"),
            "XSD_INVALID: the facet minInclusive does not apply to string");
  EXPECT_THAT(fault("date", "<xs:maxInclusive value='soon'/>"), HasSubstr(R"("soon" is not a date)"));
  EXPECT_THAT(fault("string", "<xs:maxLength value='-1'/>"), HasSubstr("not a count"));
  EXPECT_THAT(fault("int", "<xs:assertion test='$value mod 2 = 0'/>"), HasSubstr("XSD_UNSUPPORTED: xs:assertion"));
  EXPECT_THAT(fault("QName", "<xs:enumeration value='a'/>"), HasSubstr("XSD_UNSUPPORTED"));
  EXPECT_THAT(fault("ENTITY", ""), HasSubstr("XSD_UNSUPPORTED: xs:ENTITY"));
}

}  // namespace
}  // namespace rowtree::xsd
