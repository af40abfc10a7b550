#include "formats/xlsx/cell_styles.h"

#include <algorithm>
#include <string_view>

#include "base/message.h"

namespace rowtree::xlsx {
namespace {

constexpr std::size_t kFixedStyles = 3;
constexpr std::size_t kMostFormats = 190;
constexpr std::size_t kFirstOwnFormatId = 164;

// Excel insists on the two fills.
constexpr std::string_view kLooks =
    R"(<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>)"
    R"(<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>)"
    R"(<fills count="2"><fill><patternFill patternType="none"/></fill>)"
    R"(<fill><patternFill patternType="gray125"/></fill></fills>)"
    R"(<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>)"
    R"(<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>)";

void write_style(xml::Writer& xml, std::size_t format_id, bool is_bold) {
  xml.open("xf").attribute("numFmtId", concat({format_id})).attribute("fontId", is_bold ? "1" : "0");
  xml.out().append(R"( fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>)");
}

}  // namespace

std::optional<Style> CellStyles::for_decimals(std::size_t decimals) { return style_of({.decimals = decimals}); }

std::optional<Style> CellStyles::for_moment(const table::Moment& moment) {
  return style_of({moment.has_date, moment.has_time, moment.fraction.empty() ? 0U : 3U, moment.offset_minutes});
}

std::optional<Style> CellStyles::style_of(const Format& format) {
  const auto index = static_cast<std::size_t>(std::ranges::find(formats_, format) - formats_.begin());
  if (index == kMostFormats) return {};
  if (index == formats_.size()) formats_.push_back(format);
  return static_cast<Style>(kFixedStyles + index);
}

std::string CellStyles::Format::code() const {
  std::string code =
      concat({has_date ? "yyyy-mm-dd" : "", has_date && has_time ? " " : "", has_time ? "hh:mm:ss" : ""});
  if (code.empty()) code = "0";
  if (decimals > 0) code.append(".").append(decimals, '0');
  if (!offset_minutes) return code;
  Buffer zone;
  table::append_moment(zone, {.offset_minutes = offset_minutes});
  return concat({code, "\" ", offset_minutes == 0 ? "UTC" : std::string_view(zone.view()), "\""});
}

void CellStyles::write(xml::Writer& xml) const {
  constexpr std::size_t kTextFormatId = 49;
  if (!formats_.empty()) {
    xml.open("numFmts").attribute("count", concat({formats_.size()})).begin_content();
    for (std::size_t at = 0; at < formats_.size(); ++at) {
      xml.open("numFmt").attribute("numFmtId", concat({kFirstOwnFormatId + at}));
      xml.attribute("formatCode", formats_[at].code()).close_empty();
    }
    xml.close("numFmts");
  }
  xml.out().append(kLooks);
  xml.open("cellXfs").attribute("count", concat({kFixedStyles + formats_.size()})).begin_content();
  write_style(xml, 0, false);
  write_style(xml, kTextFormatId, true);
  write_style(xml, kTextFormatId, false);
  for (std::size_t at = 0; at < formats_.size(); ++at) write_style(xml, kFirstOwnFormatId + at, false);
  xml.close("cellXfs");
  xml.out().append(R"(<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>)");
}

}  // namespace rowtree::xlsx
