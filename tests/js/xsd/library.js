// A schema with most of what XSD has, and a document that is valid by it.
import { inNamespace, schema } from "./schemas.js";

export const librarySchema = schema(
  `<xs:element name="library">
    <xs:complexType>
      <xs:sequence>
        <xs:element name="opened" type="xs:date" nillable="true"/>
        <xs:element ref="item" minOccurs="2" maxOccurs="5"/>
        <xs:sequence minOccurs="0" maxOccurs="3">
          <xs:element name="member" type="Member"/>
          <xs:element name="loan" type="Loan" maxOccurs="2"/>
        </xs:sequence>
        <xs:any namespace="##other" processContents="lax" minOccurs="0"/>
      </xs:sequence>
      <xs:attribute name="version" type="xs:decimal" fixed="1.0"/>
    </xs:complexType>
    <xs:key name="items"><xs:selector xpath="l:book|l:film"/><xs:field xpath="@no"/></xs:key>
    <xs:unique name="names"><xs:selector xpath=".//l:member"/><xs:field xpath="l:first"/><xs:field xpath="l:last"/></xs:unique>
    <xs:keyref name="lent" refer="items"><xs:selector xpath="l:loan"/><xs:field xpath="@item"/></xs:keyref>
  </xs:element>
  <xs:element name="item" type="Item" abstract="true"/>
  <xs:element name="book" type="Item" substitutionGroup="item"/>
  <xs:element name="film" type="Film" substitutionGroup="item"/>
  <xs:complexType name="Item">
    <xs:sequence>
      <xs:element name="title" type="Title"/>
      <xs:choice minOccurs="0"><xs:element name="isbn" type="Code"/><xs:element name="note" type="Note"/></xs:choice>
    </xs:sequence>
    <xs:attribute name="no" type="xs:positiveInteger" use="required"/>
    <xs:anyAttribute namespace="##other" processContents="skip"/>
  </xs:complexType>
  <xs:complexType name="Film"><xs:complexContent><xs:extension base="Item">
    <xs:sequence><xs:element name="length" type="xs:duration"/></xs:sequence>
  </xs:extension></xs:complexContent></xs:complexType>
  <xs:complexType name="Note" mixed="true">
    <xs:sequence><xs:element name="em" type="xs:string" minOccurs="0" maxOccurs="unbounded"/></xs:sequence>
  </xs:complexType>
  <xs:complexType name="Member">
    <xs:all>
      <xs:element name="first" type="Title"/><xs:element name="last" type="Title"/>
      <xs:element name="fee" type="xs:decimal" default="0" minOccurs="0"/>
    </xs:all>
    <xs:attribute name="card" type="xs:ID" use="required"/>
  </xs:complexType>
  <xs:complexType name="Loan">
    <xs:attribute name="item" type="xs:integer" use="required"/>
    <xs:attribute name="days"><xs:simpleType><xs:list itemType="xs:unsignedByte"/></xs:simpleType></xs:attribute>
  </xs:complexType>
  <xs:simpleType name="Title"><xs:restriction base="xs:string">
    <xs:minLength value="1"/><xs:maxLength value="20"/>
  </xs:restriction></xs:simpleType>
  <xs:simpleType name="Code"><xs:restriction base="xs:token"><xs:pattern value="[0-9]{4}X?"/></xs:restriction></xs:simpleType>`,
  `${inNamespace("urn:library")} xmlns:l="urn:library" elementFormDefault="qualified"`,
);

export const library = `<library xmlns="urn:library" xmlns:o="urn:other" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" version="1">
<opened>2027-01-04</opened>
<book no="1" o:shelf="A"><title>Rivers</title><isbn>1234X</isbn></book>
<film no="2"><title>Hills</title><note>With <em>sound</em></note><length>PT90M</length></film>
<book no="3" xsi:type="Film"><title>Lakes</title><length>PT1H</length></book>
<member card="m1"><last>Ek</last><first>Ana</first><fee/></member>
<loan item="01" days="7 14"/>
<loan item="2"/>
<member card="m2"><first>Bo</first><last>Ek</last></member>
<loan item="3"/>
<o:remark>Closed on <o:day>Monday</o:day></o:remark>
</library>`;
