// The parts of an xlsx workbook. Those that the input leaves out are as given here.
#include "formats/xlsx/book.h"
#include "sheet_support.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return rowtree::fuzz::check_book(
      rowtree::xlsx::make_book,
      {
          {"xl/s.xml", ""},
          {"xl/sharedStrings.xml", "<sst><si><t>a</t></si><si><r><t>_x000D_</t></r></si></sst>"},
          {"xl/styles.xml",
           R"(<s><numFmts><numFmt numFmtId="9" formatCode="0000"/></numFmts><cellXfs><xf/><xf numFmtId="14"/>)"
           R"(<xf numFmtId="22"/><xf numFmtId="21"/><xf numFmtId="46"/><xf numFmtId="55"/><xf numFmtId="9"/></cellXfs></s>)"},
          {"xl/workbook.xml",
           R"(<workbook><sheets><sheet name="A" id="1"/><sheet name="B" id="1"/></sheets></workbook>)"},
          {"xl/_rels/workbook.xml.rels", R"(<r><Relationship Id="1" Type="t/worksheet" Target="s.xml"/></r>)"},
          {"xl/t.xml", R"(<table name="Fees" ref="A1:C4" totalsRowCount="1"/>)"},
          {"xl/_rels/s.xml.rels", R"(<r><Relationship Id="1" Type="t/table" Target="t.xml"/></r>)"},
      },
      data, size);
}
