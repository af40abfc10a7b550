<?xml version="1.0" encoding="UTF-8"?>
<CrossIndustryInvoice xmlns="urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:100"
  xmlns:a="urn:un:unece:uncefact:data:standard:ReusableAggregateBusinessInformationEntity:100"
  xmlns:u="urn:un:unece:uncefact:data:standard:UnqualifiedDataType:100">
  <ExchangedDocumentContext>
    <a:GuidelineSpecifiedDocumentContextParameter><a:ID>urn:cen.eu:en16931:2017</a:ID></a:GuidelineSpecifiedDocumentContextParameter>
  </ExchangedDocumentContext>
  <ExchangedDocument>
    <a:ID>2027-014</a:ID>
    <a:TypeCode>380</a:TypeCode>
    <a:IssueDateTime><u:DateTimeString format="102">20270115</u:DateTimeString></a:IssueDateTime>
  </ExchangedDocument>
  <SupplyChainTradeTransaction>
    <a:IncludedSupplyChainTradeLineItem>
      <a:AssociatedDocumentLineDocument><a:LineID>1</a:LineID></a:AssociatedDocumentLineDocument>
      <a:SpecifiedTradeProduct><a:SellerAssignedID>L-007</a:SellerAssignedID><a:Name>Desk lamp</a:Name></a:SpecifiedTradeProduct>
      <a:SpecifiedLineTradeAgreement>
        <a:NetPriceProductTradePrice><a:ChargeAmount>24.95</a:ChargeAmount><a:BasisQuantity>1</a:BasisQuantity></a:NetPriceProductTradePrice>
      </a:SpecifiedLineTradeAgreement>
      <a:SpecifiedLineTradeDelivery><a:BilledQuantity unitCode="C62">3</a:BilledQuantity></a:SpecifiedLineTradeDelivery>
      <a:SpecifiedLineTradeSettlement>
        <a:ApplicableTradeTax>
          <a:TypeCode>VAT</a:TypeCode><a:CategoryCode>S</a:CategoryCode><a:RateApplicablePercent>21</a:RateApplicablePercent>
        </a:ApplicableTradeTax>
        <a:SpecifiedTradeSettlementLineMonetarySummation><a:LineTotalAmount>74.85</a:LineTotalAmount></a:SpecifiedTradeSettlementLineMonetarySummation>
      </a:SpecifiedLineTradeSettlement>
    </a:IncludedSupplyChainTradeLineItem>
    <a:ApplicableHeaderTradeAgreement>
      <a:BuyerReference>Purchasing</a:BuyerReference>
      <a:SellerTradeParty>
        <a:Name>Example Trading BV</a:Name>
        <a:PostalTradeAddress><a:CountryID>NL</a:CountryID></a:PostalTradeAddress>
        <a:SpecifiedTaxRegistration><a:ID schemeID="FC">201/113/40209</a:ID></a:SpecifiedTaxRegistration>
        <a:SpecifiedTaxRegistration><a:ID schemeID="VA">NL000099998B57</a:ID></a:SpecifiedTaxRegistration>
      </a:SellerTradeParty>
      <a:BuyerTradeParty>
        <a:Name>Fern BV</a:Name>
        <a:PostalTradeAddress><a:CountryID>NL</a:CountryID></a:PostalTradeAddress>
        <a:SpecifiedTaxRegistration><a:ID schemeID="VA">NL000099997B21</a:ID></a:SpecifiedTaxRegistration>
      </a:BuyerTradeParty>
      <a:BuyerOrderReferencedDocument><a:IssuerAssignedID>PO-77</a:IssuerAssignedID></a:BuyerOrderReferencedDocument>
    </a:ApplicableHeaderTradeAgreement>
    <a:ApplicableHeaderTradeDelivery/>
    <a:ApplicableHeaderTradeSettlement>
      <a:PaymentReference>2027-014</a:PaymentReference>
      <a:InvoiceCurrencyCode>EUR</a:InvoiceCurrencyCode>
      <a:SpecifiedTradeSettlementPaymentMeans>
        <a:TypeCode>30</a:TypeCode>
        <a:PayeePartyCreditorFinancialAccount><a:IBANID>NL91ABNA0417164300</a:IBANID></a:PayeePartyCreditorFinancialAccount>
      </a:SpecifiedTradeSettlementPaymentMeans>
      <a:ApplicableTradeTax>
        <a:CalculatedAmount>15.72</a:CalculatedAmount><a:TypeCode>VAT</a:TypeCode><a:BasisAmount>74.85</a:BasisAmount>
        <a:CategoryCode>S</a:CategoryCode><a:RateApplicablePercent>21</a:RateApplicablePercent>
      </a:ApplicableTradeTax>
      <a:SpecifiedTradePaymentTerms>
        <a:DueDateDateTime><u:DateTimeString format="102">20270214</u:DateTimeString></a:DueDateDateTime>
      </a:SpecifiedTradePaymentTerms>
      <a:SpecifiedTradeSettlementHeaderMonetarySummation>
        <a:LineTotalAmount>74.85</a:LineTotalAmount>
        <a:TaxBasisTotalAmount>74.85</a:TaxBasisTotalAmount>
        <a:TaxTotalAmount currencyID="EUR">15.72</a:TaxTotalAmount>
        <a:GrandTotalAmount>90.57</a:GrandTotalAmount>
        <a:DuePayableAmount>90.57</a:DuePayableAmount>
      </a:SpecifiedTradeSettlementHeaderMonetarySummation>
    </a:ApplicableHeaderTradeSettlement>
  </SupplyChainTradeTransaction>
</CrossIndustryInvoice>
