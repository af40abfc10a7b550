// A pull reader for XML 1.0 (fifth edition) with namespaces. It checks well-formedness and throws `Error`.
//
//   for (;;) switch (reader.next()) {
//     case Event::start:      reader.name(), reader.attributes() ...
//     case Event::text:       reader.text() ...
//     case Event::end:        ...
//     case Event::need_input: return Status::need_input;
//     case Event::done:       return Status::end;
//   }
//
// Every view and span lasts until the next call of `next`. Views point into the input wherever nothing had to be
// rewritten. The input may be fed only before the first `next` and after `Event::need_input`. A second pass takes
// a new reader.
//
// An input whose format is "json" gives the same events, as formats/json/reader.h describes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/error.h"
#include "base/hints.h"
#include "base/input.h"
#include "formats/json/node.h"
#include "formats/xml/attribute.h"
#include "formats/xml/cursor.h"
#include "formats/xml/dtd.h"
#include "formats/xml/name_set.h"
#include "formats/xml/names.h"
#include "formats/xml/namespaces.h"
#include "formats/xml/reader_options.h"
#include "formats/xml/token_end.h"

namespace rowtree::json {
class Reader;
}

namespace rowtree::xml {

enum class Event : std::uint8_t {
  /// A start tag. `<a/>` gives `start` and then `end`.
  start,
  end,
  /// A piece of character data inside the root, never empty. One run of text may come in any number of pieces,
  /// cut at chunk ends, entities, CDATA sections and comments.
  text,
  /// Inside the root, and only with `ReaderOptions::comments`.
  comment,
  /// Inside or after the root, and only with `ReaderOptions::gives_all`. Its text is all between "<?" and "?>".
  instruction,
  need_input,
  /// The document is complete and well-formed. With `Repair::on`, it may have had several roots.
  done,
};

class Reader {
 public:
  Reader(Input& input, const ReaderOptions& options);
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader();

  Event next() { return state_ == State::json ? next_of_json() : next_of_xml(); }
  /// The same, for the one hot loop of a job. It is defined in formats/xml/reader_inline.h.
  Event next_inline();

  /// After `start`. After `end`, only its `qualified` holds.
  [[nodiscard]] const Name& name() const { return name_; }
  /// After `start`: those written, then the DTD's defaults. Namespace declarations are not among them.
  [[nodiscard]] std::span<const Attribute> attributes() const { return attributes_; }
  /// After `start`: the namespaces that this tag declares.
  [[nodiscard]] std::span<const Binding> declarations() const {
    return namespaces_.bindings().last(open_.back().declarations);
  }
  /// After `start` and `end`: the element is written `<a/>`.
  [[nodiscard]] bool is_empty_element() const { return is_empty_element_; }

  [[nodiscard]] bool is_json() const { return json_ != nullptr; }
  /// Null for XML.
  [[nodiscard]] const json::Reader* json() const { return json_.get(); }
  [[nodiscard]] const json::Node& json_node() const { return json_node_; }

  /// After `text`, `comment` and `instruction`, with references expanded and line endings as LF.
  [[nodiscard]] PaddedView text() const { return text_; }
  /// After `text`: the piece is only white space, written as such and not as a character reference or in CDATA.
  [[nodiscard]] bool is_blank() const {
    if (text_kind_ != TextKind::literal) return text_kind_ == TextKind::blank;
    const char* const end = text_.data() + text_.size();
    // Text holds no control characters but white space.
    return is_space(text_.front()) &&
           simd::find(text_.data(), end, [](simd::Bytes bytes) { return bytes > ' '; }) == end;
  }

  /// How many elements are open: 1 after the root's `start`, and 0 after its `end`.
  [[nodiscard]] std::size_t depth() const { return open_.size(); }
  /// The qualified name of an open element. The root's level is 0.
  [[nodiscard]] PaddedView open_name(std::size_t level) const { return name_of(open_[level]); }
  /// What is in scope. After `start` that includes the tag's own declarations.
  [[nodiscard]] Namespaces& namespaces() { return namespaces_; }
  [[nodiscard]] const Namespaces& namespaces() const { return namespaces_; }
  [[nodiscard]] const Dtd& dtd() const { return dtd_; }
  /// The DOCTYPE and the processing instructions before the root, as written, each on a line.
  [[nodiscard]] std::string_view prolog() const { return prolog_; }
  /// The line of the first processing instruction that is not in `prolog`, or 0.
  [[nodiscard]] std::uint64_t skipped_instruction_line() const { return skipped_instruction_line_; }

  /// Where the current event begins; inside an entity, where the reference to it does. Lines are counted on demand,
  /// each byte once, so asking costs little and not asking costs less.
  Position position();
  /// Where the start tag of an open element begins, as for a record that has grown past a limit. Right after
  /// `end`, and before `position` is asked, the level `depth()` is the element that has ended.
  Position open_position(std::size_t level);

  // After `end`, a job may check and use whole elements by itself.
  /// The source that follows, as far as neither a DTD nor the limit on open names can bear on it.
  ROWTREE_INLINE PaddedView unread() {
    if (state_ == State::waiting) resume();
    const bool is_own_source = state_ == State::content && !cursor_.in_entity() && !dtd_.has_attribute_lists();
    const std::size_t limit = options_.limits.max_buffered_bytes;
    const std::size_t room = is_own_source ? limit - std::min(limit, open_bytes()) : 0;
    return PaddedView(cursor_.at, std::min(cursor_.rest().size(), room));
  }
  /// Passes over well-formed content of `unread`. `position` is then that of `last_tag`.
  void skip_to(const char* at, const char* last_tag) {
    cursor_.at = at;
    cursor_.token = last_tag;
  }
  /// Of an address in `unread`, which may not lie before the last position asked for.
  Position position_of(const char* address);
  [[nodiscard]] std::uint64_t offset_of(const char* address) const { return cursor_.offset_of(address); }
  /// The source from that offset up to here. Empty if it is gone, or if an entity is being read.
  [[nodiscard]] PaddedView source_since(std::uint64_t offset) const;
  /// If `at` has reached the window's end and more may come: does what `Event::need_input` does, and returns true.
  bool waits_at(const char* at);

 private:
  friend class json::Reader;

  enum class State : std::uint8_t { content, empty_element, prolog, epilog, waiting, json };

  /// `literal` text may or may not be blank.
  enum class TextKind : std::uint8_t { literal, blank, escaped };

  struct OpenElement {
    std::uint32_t name_offset = 0;
    std::uint32_t name_size = 0;
    std::uint32_t declarations = 0;
    /// The tag in the input's window. Null once its place is in `open_positions_`.
    const char* tag = nullptr;
  };

  /// What a step gives that read something with no event of its own.
  static constexpr Event kNoEvent{0xFF};

  [[nodiscard]] PaddedView name_of(const OpenElement& element) const {
    return open_names_.view().slice(element.name_offset, element.name_size);
  }

  [[nodiscard]] std::size_t open_bytes() const { return open_names_.size() + namespaces_.bytes(); }

  Event next_of_xml();
  /// It is defined in formats/json/reader.cpp.
  Event next_of_json();

  // reader_inline.h: the paths that nearly every token takes.
  Event read_content();
  Event read_text();
  Event give_text(const char* stop, TextKind kind);
  Event read_start_tag();
  Event read_end_tag();
  Event close_element();

  // reader_document.cpp: the document's outline, and waiting for input.
  Event read_other();
  Event read_outside_root();
  void begin_further_document(const char* cause);
  void read_declaration(PaddedView declaration);
  Event read_doctype();
  void keep_in_prolog(std::string_view markup);
  std::size_t broken_doctype_size(std::size_t size);
  Event reach_end();
  Event wait_for(Token token);
  Event resume();
  void locate_open_elements();
  [[noreturn]] void fail_truncated(Token token);
  [[noreturn]] void fail_depth();

  // reader_tags.cpp
  const char* read_tag_rest(const char* at);
  const char* read_attribute(const char* at);
  void finish_attributes();
  void declare_namespace(const Attribute& attribute);
  void resolve_prefix(Name& name);
  Event read_unusual_end_tag();
  [[noreturn]] void fail_open_bytes();

  // reader_text.cpp
  Event read_rewritten_text(const char* at);
  Event read_text_obstacle();
  Event read_markup();
  Event read_delimited(Token token);
  void leave_entity();

  Cursor cursor_;
  State state_ = State::waiting;
  bool is_empty_element_ = false;
  TextKind text_kind_ = TextKind::literal;
  Name name_;
  PaddedView text_;
  std::vector<Attribute> attributes_;
  NameSet attribute_names_;
  /// How many namespaces the tag being read declares.
  std::uint32_t declarations_ = 0;

  std::vector<OpenElement> open_;
  Buffer open_names_;
  std::vector<Position> open_positions_;
  /// `OpenElement::tag` of the element that ended last.
  const char* closed_tag_ = nullptr;
  Namespaces namespaces_;

  /// Text and attribute values that differ from their source.
  Buffer rewritten_;
  Buffer mended_;
  ReaderOptions options_;
  Repairs repairs_;
  Dtd dtd_;
  std::string prolog_;
  std::uint64_t skipped_instruction_line_ = 0;
  bool has_doctype_ = false;
  bool has_root_ = false;
  /// As the first XML declaration names it, in lower case.
  std::string encoding_;
  State state_after_waiting_ = State::prolog;
  TokenEnd awaited_{Token::none};
  json::Node json_node_;
  std::unique_ptr<json::Reader> json_;
};

}  // namespace rowtree::xml
