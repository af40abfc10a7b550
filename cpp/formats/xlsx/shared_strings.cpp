// Speed: warm
#include "formats/xlsx/shared_strings.h"

#include "formats/xlsx/escapes.h"
#include "formats/xlsx/parts.h"

namespace rowtree::xlsx {

Status SharedStringsPart::read_events() {
  constexpr std::size_t kStringDepth = 2;
  xml::Reader& xml = part_.xml();
  for (;;) {
    const xml::Event event = xml.next();
    if (event == xml::Event::start) {
      if (alternatives_.hides_start(xml)) continue;
      if (alternatives_.depth(xml) == kStringDepth && xml.name().local() == "si") string_depth_ = xml.depth();
      if (string_depth_ != 0 && starts_string_text(xml, string_depth_)) run_start_ = strings_->text().size();
    } else if (event == xml::Event::text) {
      if (run_start_) strings_->append(xml.text());
    } else if (event == xml::Event::end) {
      if (run_start_) decode_escapes(strings_->text(), *run_start_);
      run_start_.reset();
      if (alternatives_.hides_end(xml) || xml.depth() >= string_depth_) continue;
      string_depth_ = 0;
      strings_->end_string();
    } else {
      return part_.stop_for(event);
    }
  }
}

}  // namespace rowtree::xlsx
