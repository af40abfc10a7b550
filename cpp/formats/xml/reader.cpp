// Speed: hot
#include "formats/xml/reader.h"

#include "formats/xml/reader_inline.h"

namespace rowtree::xml {

Event Reader::next_of_xml() {
  for (;;) {
    if (state_ == State::empty_element) return close_element();
    const Event event = state_ == State::content ? read_content() : read_other();
    if (event != kNoEvent) return event;
  }
}

}  // namespace rowtree::xml
