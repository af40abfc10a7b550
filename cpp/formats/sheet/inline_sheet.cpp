// Speed: warm
#include "formats/sheet/inline_sheet.h"

#include <algorithm>

namespace rowtree::sheet {

InlineSheet::Start InlineSheet::Start::of(XmlPart& part) {
  xml::Reader& xml = part.xml();
  const std::int64_t parent_offset = xml.open_position(xml.depth() - 2).byte_offset;
  return {xml.position().byte_offset, parent_offset, xml.depth()};
}

Status InlineSheet::next() {
  if (repeats_left_ == 0) return part_.guarded([this] { return read_events(); });
  --repeats_left_;
  grid_->repeat_row();
  return Status::row;
}

Status InlineSheet::read_events() {
  xml::Reader& xml = part_.xml();
  while (state_ != State::after) {
    if (state_ == State::skipping) {
      if (!part_.skip_to(static_cast<std::uint64_t>(start_.offset))) return part_.stop_for(xml::Event::need_input);
      state_ = State::before;
    }
    const xml::Event event = xml.next();
    if (event == xml::Event::need_input || event == xml::Event::done) return part_.stop_for(event);
    if (state_ == State::before) {
      if (event != xml::Event::start || xml.depth() + 1 < start_.depth || xml.depth() > start_.depth) continue;
      const std::int64_t offset = xml.position().byte_offset;
      // What lies between the start of its parent and the sheet is whole elements.
      if (offset == start_.parent_offset && xml.depth() < start_.depth) state_ = State::skipping;
      if (offset == start_.offset && xml.depth() == start_.depth) state_ = State::inside;
    } else if (event == xml::Event::start) {
      start_element(xml.depth() - start_.depth);
    } else if (event == xml::Event::text) {
      take_text(xml.text());
    } else if (xml.depth() < start_.depth) {
      state_ = State::after;
    } else if (const std::size_t times = end_element(xml.depth() + 1 - start_.depth);
               times > 0 && grid_->row().filled > 0) {
      repeats_left_ = times - 1;
      return Status::row;
    }
  }
  return Status::end;
}

void ColumnFormats::add(std::size_t first, std::size_t count, const NumberFormat* format) {
  if (format == nullptr || first >= kMostColumns || first < formats_.size()) return;
  formats_.resize(first);
  formats_.resize(first + std::min(count, kMostColumns - first), format);
}

}  // namespace rowtree::sheet
