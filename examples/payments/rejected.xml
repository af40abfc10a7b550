<?xml version="1.0" encoding="UTF-8"?>
<PaymentFile xmlns="urn:example:payments:1" version="1.0">
  <Header>
    <Sender>Example Bakery</Sender>
    <PaymentCount>2</PaymentCount>
    <Total>1902.90</Total>
  </Header>
  <Batch id="SUPPLIERS">
    <ExecutionDate>2027-01-15</ExecutionDate>
    <DebtorAccount>DE02 1001 0010 0000 0010 01</DebtorAccount>
    <Total>1902.90</Total>
    <Payment number="1">
      <Amount currency="eur">1840.50</Amount>
      <Payee>
        <Name>Brandt &amp; Töchter GmbH</Name>
        <IBAN>DE11200200200000002001</IBAN>
      </Payee>
    </Payment>
    <Payment number="2">
      <Amount currency="EUR">62.40</Amount>
      <Payee>
        <IBAN>NL20EXMP0000002002</IBAN>
      </Payee>
    </Payment>
  </Batch>
</PaymentFile>
