// Schemas that are circular, deep or explosive. What ordinary schemas mean is tested through inspectXsd.
#include "xsd/model/schema_set.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "xsd/test_schema.h"

namespace rowtree::xsd {
namespace {

using ::testing::HasSubstr;
using testing::TestSchema;

/// `link` for each of 1 to `count`, with `#` as that number and `@` as the one before.
std::string chain(int count, std::string_view link) {
  std::string text;
  for (int i = 1; i <= count; ++i) {
    for (const char byte : link)
      text += byte == '#' || byte == '@' ? std::to_string(byte == '#' ? i : i - 1) : std::string(1, byte);
  }
  return text;
}

TEST(SchemaSet, ARecursiveTypeIsItsOwnChildsType) {
  TestSchema schema(
      "<xs:element name='r' type='T'/><xs:complexType name='T'><xs:sequence>"
      "<xs:element name='part' type='T' minOccurs='0'/></xs:sequence></xs:complexType>");
  const Type& type = schema.type_of("r");
  EXPECT_EQ(&schema.set.type_of(*type.content->children[0]->element), &type);
}

TEST(SchemaSet, RefusesCircularDefinitionsEveryTime) {
  TestSchema schema(
      "<xs:element name='base' type='A'/><xs:complexType name='A'><xs:complexContent><xs:extension base='A'/>"
      "</xs:complexContent></xs:complexType>"
      "<xs:element name='member' type='U'/><xs:simpleType name='U'><xs:union memberTypes='U U'/></xs:simpleType>"
      "<xs:element name='group'><xs:complexType><xs:group ref='G'/></xs:complexType></xs:element>"
      "<xs:group name='G'><xs:choice><xs:group ref='G'/><xs:group ref='G'/></xs:choice></xs:group>"
      "<xs:element name='head' substitutionGroup='head'/><xs:element name='sound' type='xs:int'/>");
  for (const char* element : {"base", "member", "group", "head", "base"}) {
    EXPECT_THAT(schema.fault_of(element), HasSubstr("defined in terms of itself")) << element;
  }
  EXPECT_EQ(schema.fault_of("sound"), "");
  EXPECT_TRUE(schema.set.substitutes_of(schema.set.root("head")).empty());
}

TEST(SchemaSet, RefusesALongChainOfBases) {
  TestSchema schema(
      "<xs:element name='r' type='T5000'/><xs:simpleType name='T0'><xs:list itemType='xs:int'/></xs:simpleType>" +
      chain(5000, "<xs:simpleType name='T#'><xs:restriction base='T@'/></xs:simpleType>"));
  EXPECT_THAT(schema.fault_of("r"), HasSubstr("LIMIT_SCHEMA"));
}

TEST(SchemaSet, RefusesGroupsAndUnionsThatDoubleAtEachLevel) {
  TestSchema schema(
      "<xs:element name='groups'><xs:complexType><xs:group ref='G60'/></xs:complexType></xs:element>"
      "<xs:group name='G0'><xs:sequence><xs:element name='a'/></xs:sequence></xs:group>"
      "<xs:element name='unions' type='U60'/><xs:simpleType name='U0'><xs:union "
      "memberTypes='xs:int'/></xs:simpleType>" +
      chain(60,
            "<xs:group name='G#'><xs:sequence><xs:group ref='G@'/><xs:group ref='G@'/></xs:sequence></xs:group>"
            "<xs:simpleType name='U#'><xs:union memberTypes='U@ U@'/></xs:simpleType>"));
  EXPECT_THAT(schema.fault_of("groups"), HasSubstr("more than 100000 parts"));
  EXPECT_THAT(schema.fault_of("unions"), HasSubstr("more than 1000 members"));
}

TEST(SchemaSet, VisitsEachAttributeGroupOnce) {
  TestSchema schema(
      "<xs:element name='r'><xs:complexType><xs:attributeGroup ref='G60'/></xs:complexType></xs:element>"
      "<xs:attributeGroup name='G0'><xs:attributeGroup ref='G60'/></xs:attributeGroup>" +
      chain(60,
            "<xs:attributeGroup name='G#'><xs:attribute name='a#'/><xs:attributeGroup ref='G@'/>"
            "<xs:attributeGroup ref='G@'/></xs:attributeGroup>"));
  EXPECT_EQ(schema.type_of("r").attributes.size(), 60U);
}

TEST(SchemaSet, FindsAnyTypeForAnElementWithoutOne) {
  TestSchema schema("<xs:element name='any'/><xs:element name='number' type='xs:decimal'/>");
  EXPECT_EQ(schema.set.alternative_named(schema.set.root("any"), "date")->text->primitive, Primitive::date);
  EXPECT_TRUE(schema.set.alternative_named(schema.set.root("number"), "int")->text->is_integer());
  EXPECT_EQ(schema.set.alternative_named(schema.set.root("number"), "date"), nullptr);
}

}  // namespace
}  // namespace rowtree::xsd
