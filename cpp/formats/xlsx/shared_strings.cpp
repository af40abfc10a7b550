// Speed: warm
#include "formats/xlsx/shared_strings.h"

#include "formats/xlsx/escapes.h"
#include "formats/xlsx/parts.h"

namespace rowtree::xlsx {

bool SharedStrings::read(xml::Reader& xml) {
  constexpr std::size_t kStringDepth = 2;
  for (;;) {
    const xml::Event event = xml.next();
    if (event == xml::Event::start) {
      if (xml.depth() == kStringDepth) is_in_string_ = xml.name().local() == "si";
      if (is_in_string_ && starts_string_text(xml, kStringDepth)) run_start_ = text_.size();
    } else if (event == xml::Event::text) {
      if (!run_start_) continue;
      make_room(xml.text().size());
      text_.append(xml.text());
    } else if (event == xml::Event::end) {
      if (run_start_) decode_escapes(text_, *run_start_);
      run_start_.reset();
      if (!is_in_string_ || xml.depth() != kStringDepth - 1) continue;
      make_room(sizeof bounds_.front());
      bounds_.push_back(static_cast<std::uint32_t>(text_.size()));
    } else {
      return event == xml::Event::done;
    }
  }
}

void SharedStrings::make_room(std::size_t more_bytes) {
  if (!lease_.resize(lease_.bytes() + more_bytes)) lease_.refuse({}, {"the workbook's shared strings"});
}

}  // namespace rowtree::xlsx
