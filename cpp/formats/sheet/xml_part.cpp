// Speed: warm
#include "formats/sheet/xml_part.h"

#include <algorithm>
#include <bit>

#include "base/simd.h"
#include "base/text.h"
#include "formats/sheet/stored_number.h"

namespace rowtree::sheet {
namespace {

/// Where `tag` first lies in `text`. Its last letter and its first byte, so far apart, are rare enough to search by.
std::size_t find_tag(PaddedView text, std::string_view tag) {
  const std::size_t last = tag.size() - 1;
  for (std::size_t at = 0; at + last < text.size(); at += simd::kWidth) {
    std::uint32_t hits = simd::bitmask((simd::load(text.data() + at) == '<') &
                                       (simd::load(text.data() + at + last) == static_cast<std::uint8_t>(tag.back())));
    for (; hits != 0; hits &= hits - 1) {
      const std::size_t hit = at + static_cast<std::size_t>(std::countr_zero(hits));
      if (hit < text.size() && text.substr(hit).starts_with(tag)) return hit;
    }
  }
  return std::string_view::npos;
}

}  // namespace

XmlPart::XmlPart(const Book& book, std::string_view path)
    : path_(path), part_(book.open_part(path)), xml_(part_->input(), {.limits = book.limits()}) {}

std::string_view XmlPart::parent() const {
  return xml_.depth() < 2 ? "" : local_name(xml_.open_name(xml_.depth() - 2));
}

PaddedView XmlPart::attribute(std::string_view name) const {
  for (const xml::Attribute& each : xml_.attributes()) {
    if (each.name.local() == name) return each.value;
  }
  return {};
}

std::size_t XmlPart::number(std::string_view name, std::size_t otherwise) const {
  std::string_view text = trimmed(attribute(name));
  const std::string_view digits = take_digits(text);
  return digits.empty() ? otherwise : static_cast<std::size_t>(number_up_to(digits, INT32_MAX));
}

bool XmlPart::flag(std::string_view name) const { return has_word("1 true on", attribute(name)); }

bool XmlPart::skip_to(std::uint64_t offset) {
  for (PaddedView rest = xml_.unread(); !rest.empty(); rest = xml_.unread()) {
    const std::uint64_t distance = offset - std::min(offset, xml_.offset_of(rest.data()));
    const char* const reached = rest.data() + std::min<std::uint64_t>(distance, rest.size());
    xml_.skip_to(reached, reached);
    if (distance <= rest.size()) break;
  }
  const char* const reached = xml_.unread().data();
  return xml_.offset_of(reached) >= offset || !xml_.waits_at(reached);
}

bool XmlPart::skip_content() {
  const std::string tag = concat({"</", xml_.open_name(xml_.depth() - 1)});
  for (;;) {
    const PaddedView rest = xml_.unread();
    const std::size_t found = find_tag(rest, tag);
    // What may be the start of the tag stays.
    const std::size_t passed =
        std::min(found, rest.size() - std::min(rest.size(), found < rest.size() ? 0 : tag.size()));
    xml_.skip_to(rest.data() + passed, rest.data() + passed);
    if (found < rest.size()) return true;
    if (passed == 0) return !xml_.waits_at(rest.data() + rest.size());
  }
}

void XmlPart::blame(const Error& error) const {
  // The line would be taken for a row, and the remedies are not for workbooks.
  const std::string_view code = error.code;
  if (path_.empty() && code.starts_with("XML_"))
    fail_damaged({"in line ", error.position.line, " of its XML, ", error.cause});
  if (!path_.empty() && (code.starts_with("XML_") || code == "SOURCE_ENCODING"))
    fail_damaged({"in its part ", path_, ", ", error.cause});
}

}  // namespace rowtree::sheet
