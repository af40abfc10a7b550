// Speed: warm
#include "formats/xml/writer.h"

#include <utility>

#include "base/message.h"
#include "formats/xml/syntax.h"

namespace rowtree::xml {

Writer::Writer(Buffer& out, Formatting formatting, std::uint64_t& characters_removed)
    : out_(&out),
      formatting_(std::move(formatting)),
      text_(formatting_.text, characters_removed),
      attribute_(formatting_.attribute, characters_removed),
      characters_removed_(&characters_removed) {}

Tags Writer::spell(std::string_view name, std::size_t depth, bool holds_text) const {
  Tags tags;
  Buffer& text = tags.storage;
  if (depth != kInline) formatting_.break_line(text, depth);
  text.append(concat({"<", name}));
  const std::size_t start_size = text.size();
  if (depth != kInline && !holds_text) formatting_.break_line(text, depth);
  const std::size_t end_offset = text.size();
  text.append(concat({"</", name, ">"}));
  tags.start = text.view().slice(0, start_size);
  tags.end = text.view().slice(end_offset, text.size() - end_offset);
  tags.end_after_elements = text.view().slice(start_size, text.size() - start_size);
  return tags;
}

Writer& Writer::xml_declaration() {
  out_->append(R"(<?xml version="1.0" encoding="UTF-8"?>)");
  return *this;
}

Writer& Writer::break_line(std::size_t depth) {
  if (depth != kInline) formatting_.break_line(*out_, depth);
  return *this;
}

Writer& Writer::open(std::string_view name) {
  out_->push('<');
  out_->append(name);
  return *this;
}

Writer& Writer::declare(std::string_view prefix, std::string_view uri) {
  return attribute(concat({"xmlns", prefix.empty() ? "" : ":", prefix}), uri);
}

Writer& Writer::attribute(std::string_view name, std::string_view value) {
  return attribute(Buffer(name).view(), Buffer(value).view());
}

Writer& Writer::text(std::string_view value) { return text(Buffer(value).view()); }

Writer& Writer::cdata(PaddedView value) {
  if (value.empty()) return *this;
  constexpr std::size_t kGrowth = std::string_view("]]>&#13;<![CDATA[").size();
  const auto is_special = [](simd::Bytes bytes) { return (bytes < ' ') | (bytes == '>') | (bytes == 0xEF); };
  out_->append("<![CDATA[");
  append_rewriting(*out_, value, kGrowth, is_special, [this](const char*& from, char*& to) {
    if (is_forbidden(from)) {
      ++*characters_removed_;
      from += *from == '\xEF' ? 3 : 1;
    } else if (*from == '\r') {
      put(to, "]]>&#13;<![CDATA[");
      ++from;
    } else {
      // The output is asked, because removing a character can bring the three together.
      if (*from == '>' && to[-1] == ']' && to[-2] == ']') put(to, "]]><![CDATA[");
      *to++ = *from++;
    }
  });
  out_->append("]]>");
  return *this;
}

Writer& Writer::close(std::string_view name) {
  out_->append("</");
  out_->append(name);
  return begin_content();
}

}  // namespace rowtree::xml
