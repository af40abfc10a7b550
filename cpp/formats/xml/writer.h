// The one writer of XML. It knows the syntax, the escapes and the indentation, and leaves nesting to its caller.
//
//   xml.open("row").attribute("id", id).begin_content().text(value).close("row");
//
// A layout that writes the same elements for every row spells their `Tags` once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/buffer.h"
#include "base/hints.h"
#include "base/name_table.h"
#include "formats/xml/escape.h"
#include "formats/xml/formatting.h"

namespace rowtree::xml {

/// In place of a depth: inside text, where a line break would become part of it.
inline constexpr std::size_t kInline = SIZE_MAX;

/// For a row up to this size, a hot loop may reserve for the worst escaping.
inline constexpr std::size_t kMostQuickBytes = std::size_t{1} << 18;

/// A namespace that a root element declares. The default one has no prefix.
struct Declaration {
  std::string prefix;
  std::string uri;
};

struct Tags {
  /// `<name`, with any line break before it.
  PaddedView start;
  /// `</name>`, and the same after child elements, with any line break.
  PaddedView end;
  PaddedView end_after_elements;
  Buffer storage;
};

class Writer {
 public:
  Writer(Buffer& out, Formatting formatting, std::uint64_t& characters_removed);

  /// For a caller that writes parts before their turn.
  Writer& write_to(Buffer& out) {
    out_ = &out;
    return *this;
  }
  [[nodiscard]] Buffer& out() const { return *out_; }
  [[nodiscard]] bool is_indented() const { return !formatting_.indent.empty(); }
  /// For a hot loop that reserves once for a whole row.
  [[nodiscard]] const Escaper& text_escaper() const { return text_; }

  /// An element that `holds_text` has no line break before its end tag.
  [[nodiscard]] Tags spell(std::string_view name, std::size_t depth, bool holds_text) const;

  Writer& xml_declaration();
  /// Starts a line at `depth`, if the output is indented.
  Writer& break_line(std::size_t depth);

  /// Each leaves the start tag open for attributes.
  Writer& open(std::string_view name);
  Writer& open(PaddedView name) { return enclose("<", name, ""); }
  Writer& open(const Tags& tags) { return raw(tags.start); }
  Writer& declare(std::string_view prefix, std::string_view uri);
  Writer& attribute(std::string_view name, std::string_view value);
  Writer& attribute(PaddedView name, PaddedView value) {
    return open_attribute(name).attribute_text(value).close_attribute();
  }
  /// For a value that comes in pieces.
  Writer& open_attribute(PaddedView name) { return enclose(" ", name, "=\""); }
  Writer& attribute_text(PaddedView value) {
    attribute_.append(*out_, value);
    return *this;
  }
  Writer& close_attribute() {
    out_->push('"');
    return *this;
  }
  Writer& begin_content() {
    out_->push('>');
    return *this;
  }
  /// In place of `begin_content` and `close`.
  Writer& close_empty() {
    out_->push('/');
    return begin_content();
  }

  Writer& text(std::string_view value);
  Writer& text(PaddedView value) {
    text_.append(*out_, value);
    return *this;
  }
  /// Reads back as `text` would: "]]>" and CR end one section and begin the next. Nothing for an empty value.
  Writer& cdata(PaddedView value);
  /// Of a comment that was read, and so needs no check.
  Writer& comment(PaddedView value) { return enclose("<!--", value, "-->"); }
  /// What is XML already.
  Writer& raw(PaddedView xml) {
    out_->commit(copy_short(out_->reserve(xml.size()), xml));
    return *this;
  }

  Writer& close(std::string_view name);
  Writer& close(PaddedView name) { return enclose("</", name, ">"); }
  Writer& close(const Tags& tags, bool holds_element) {
    return raw(holds_element ? tags.end_after_elements : tags.end);
  }

 private:
  template <std::size_t Before, std::size_t After>
  ROWTREE_INLINE Writer& enclose(const char (&before)[Before], PaddedView text, const char (&after)[After]) {
    char* to = out_->reserve(Before + text.size() + After);
    put(to, before);
    to = copy_short(to, text);
    put(to, after);
    out_->commit(to);
    return *this;
  }

  Buffer* out_;
  Formatting formatting_;
  Escaper text_;
  Escaper attribute_;
  std::uint64_t* characters_removed_;
};

}  // namespace rowtree::xml
