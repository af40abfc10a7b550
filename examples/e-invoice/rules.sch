<?xml version="1.0" encoding="UTF-8"?>
<!-- A few rules in the manner of EN 16931. They stand in for the official ones, which do not ship with rowtree. -->
<schema xmlns="http://purl.oclc.org/dsdl/schematron" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" queryBinding="xslt2">
  <ns prefix="ubl" uri="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2"/>
  <ns prefix="cac" uri="urn:oasis:names:specification:ubl:schema:xsd:CommonAggregateComponents-2"/>
  <ns prefix="cbc" uri="urn:oasis:names:specification:ubl:schema:xsd:CommonBasicComponents-2"/>
  <ns prefix="xs" uri="http://www.w3.org/2001/XMLSchema"/>
  <ns prefix="my" uri="urn:example:functions"/>

  <let name="currency" value="/*/cbc:DocumentCurrencyCode"/>

  <xsl:function name="my:is-iban" as="xs:boolean">
    <xsl:param name="iban" as="xs:string"/>
    <xsl:variable name="digits" select="
      for $code in string-to-codepoints(concat(substring($iban, 5), substring($iban, 1, 4)))
      return string(if ($code gt 64) then $code - 55 else $code - 48)"/>
    <xsl:sequence select="
      if (matches($iban, '^[A-Z]{2}[0-9]{2}[A-Z0-9]{11,30}$')) then xs:integer(string-join($digits, '')) mod 97 eq 1
      else false()"/>
  </xsl:function>

  <pattern id="totals">
    <rule context="cac:LegalMonetaryTotal">
      <let name="lines" value="sum(../cac:InvoiceLine/cbc:LineExtensionAmount/xs:decimal(.))"/>
      <let name="gross" value="xs:decimal(cbc:TaxExclusiveAmount) + xs:decimal(../cac:TaxTotal/cbc:TaxAmount)"/>
      <assert id="SUM-1" flag="fatal" test="xs:decimal(cbc:LineExtensionAmount) = $lines">
        The net total is <value-of select="cbc:LineExtensionAmount"/>, but the lines add up to <value-of select="$lines"/>.
      </assert>
      <assert id="SUM-2" flag="fatal" test="xs:decimal(cbc:TaxInclusiveAmount) = $gross">
        The total with VAT is <value-of select="cbc:TaxInclusiveAmount"/>, but the net total and the VAT add up to
        <value-of select="format-number($gross, '0.00')"/>.
      </assert>
    </rule>
    <rule context="cac:InvoiceLine">
      <assert id="LINE-1" flag="fatal" test="cac:Item/cbc:Name[normalize-space()]">A line needs the name of its item.</assert>
      <assert id="LINE-2" flag="fatal" test="cac:Item/cac:ClassifiedTaxCategory/cbc:ID = //cac:TaxSubtotal/cac:TaxCategory/cbc:ID">
        The VAT breakdown lacks this line's category.
      </assert>
    </rule>
  </pattern>

  <pattern id="payment">
    <rule context="ubl:Invoice/cbc:DueDate">
      <report id="PAY-1" flag="warning" test="xs:date(.) - xs:date(../cbc:IssueDate) gt xs:dayTimeDuration('P60D')">
        Payment is due more than 60 days after the invoice's date.
      </report>
    </rule>
    <rule context="cac:PaymentMeans[cbc:PaymentMeansCode = '58']/cac:PayeeFinancialAccount/cbc:ID">
      <assert id="PAY-2" flag="fatal" test="my:is-iban(.)"><value-of select="."/> is no valid IBAN.</assert>
    </rule>
    <rule context="*[@currencyID]">
      <assert id="PAY-3" flag="fatal" test="@currencyID = $currency"><name/> is not in the invoice's currency.</assert>
    </rule>
  </pattern>
</schema>
