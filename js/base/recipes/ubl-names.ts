export const UBL = "urn:oasis:names:specification:ubl:schema:xsd:";
export const UBL_PREFIXES = { cac: `${UBL}CommonAggregateComponents-2`, cbc: `${UBL}CommonBasicComponents-2` };
