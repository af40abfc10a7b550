// Speed: hot
#include "from_xml/split/plain_nodes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>

#include "base/hints.h"
#include "base/rewrite.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/xml/syntax.h"

namespace rowtree::split {
namespace {

constexpr std::size_t kMostNodeBytes = std::size_t{1} << 17;
constexpr std::size_t kMostLevels = 64;
constexpr std::string_view kCdataOpener = "<![CDATA[";

/// The most bytes that one becomes.
constexpr std::size_t kMostGrowth = 6;

struct Replacement {
  std::array<char, 7> text{};
  std::uint8_t size = 0;
};

/// For XML and for a JSON string at once, by byte, up to the last that needs escaping.
using Escapes = std::array<Replacement, '\\' + 1>;

consteval Escapes make_escapes(std::string_view quote, std::string_view line_feed, std::string_view tab) {
  Escapes escapes{};
  const auto replace = [&escapes](unsigned char byte, std::string_view text) {
    std::ranges::copy(text, escapes[byte].text.begin());
    escapes[byte].size = static_cast<std::uint8_t>(text.size());
  };
  for (char byte = ' '; byte < '\\'; ++byte) replace(byte, {&byte, 1});
  replace('&', "&amp;");
  replace('<', "&lt;");
  replace('>', "&gt;");
  replace('\r', "&#13;");
  replace('\\', R"(\\)");
  replace('"', quote);
  replace('\n', line_feed);
  replace('\t', tab);
  return escapes;
}

constexpr Escapes kTextEscapes = make_escapes(R"(\")", R"(\n)", R"(\t)");
constexpr Escapes kAttributeEscapes = make_escapes("&quot;", "&#10;", "&#9;");

/// Returns the end of what it wrote.
ROWTREE_INLINE char* write_escaped(char* to, char byte, const Escapes& escapes) {
  const Replacement& replacement = escapes[static_cast<unsigned char>(byte)];
  std::memcpy(to, &replacement, sizeof replacement);
  return to + replacement.size;
}

/// An element's blanks are dropped in the hope that it has no text. If it turns out to have both, it is not plain.
enum Content : std::uint8_t { kDroppedBlanks = 1, kText = 2, kKeepsAllBlanks = 4 };

struct Element {
  const char* name;
  std::uint32_t name_size;
  std::uint32_t content;
};

}  // namespace

/// Each step returns whether the node is still plain. Steps may look a few bytes past `end_`, into the padding; what
/// they decide there does not count, because a node must end inside the source.
class PlainNodes::Copier {
 public:
  Copier(PlainNodes& owner, const char* from, const char* end, char* to)
      : owner_(owner), at_(from), end_(end), to_(to) {}

  [[nodiscard]] const char* at() const { return at_; }
  [[nodiscard]] char* to() const { return to_; }

  /// From the end of the node's name. `open` has room for as many levels as it may have, after one for its parent.
  ROWTREE_INLINE bool node(PaddedView name, std::span<Element> open) {
    Element* top = open.data();
    for (;;) {
      if (top == &open.back()) return false;
      const bool keeps_blanks = (top->content & kKeepsAllBlanks) != 0;
      *++top = {name.data(), static_cast<std::uint32_t>(name.size()), keeps_blanks ? kKeepsAllBlanks | kText : 0U};
      if (*at_ != '>' && !attributes(*top)) return false;
      bool has_children = *at_ == '/';
      if (has_children) {
        --top;
        *to_++ = *at_++;
      }
      if (*at_++ != '>') return false;
      *to_++ = '>';
      for (;; has_children = true) {
        if (top == open.data()) return at_ <= end_;
        if (!content(*top, has_children)) return false;
        if (at_[1] != '/') break;
        if (!end_tag(*top--)) return false;
      }
      *to_++ = *at_++;
      PaddedView local;
      if (!qualified_name(name, local)) return false;
    }
  }

 private:
  /// Up to the next tag.
  ROWTREE_INLINE bool content(Element& element, bool has_children) {
    if (at_ >= end_) return false;
    if (static_cast<unsigned char>(*at_) <= ' ' && (element.content & kText) == 0) {
      const char* const tag = xml::skip_indentation(at_, end_);
      if (tag < end_ && *tag == '<' && (tag[1] == '/' ? has_children : tag[1] != '!') &&
          has_line_break(PaddedView(at_, tag))) {
        element.content |= kDroppedBlanks;
        at_ = tag;
        return true;
      }
    }
    while (*at_ != '<' || at_[1] == '!') {
      element.content |= kText;
      if (!(*at_ == '<' ? apart(&Copier::cdata) : characters('<'))) return false;
    }
    return true;
  }

  static bool has_line_break(PaddedView blank) {
    return blank.front() == '\n' || blank.front() == '\r' || blank.contains('\n') || blank.contains('\r');
  }

  ROWTREE_INLINE bool end_tag(const Element& element) {
    const PaddedView name(element.name, element.name_size);
    if (end_ - at_ < static_cast<std::ptrdiff_t>(name.size()) + 3) {
      at_ = end_;
      return false;
    }
    if (at_[name.size() + 2] != '>' || !same_name(PaddedView(at_ + 2, name.size()), name)) return false;
    to_ = copy_short(to_, PaddedView(at_, name.size() + 3));
    at_ += name.size() + 3;
    return (element.content & (kDroppedBlanks | kText)) != (kDroppedBlanks | kText);
  }

  ROWTREE_INLINE bool qualified_name(PaddedView& name, PaddedView& local) {
    if (at_ >= end_) return false;
    name = local = PaddedView(at_, xml::skip_ncname(at_, end_));
    const char* stop = at_ + name.size();
    if (*stop == ':') {
      if (name.empty() || stop == end_ || !owner_.reader_.namespaces().resolve(name)) return false;
      local = PaddedView(stop + 1, xml::skip_ncname(stop + 1, end_));
      stop += local.size() + 1;
      name = PaddedView(at_, stop);
    }
    to_ = copy_short(to_, name);
    at_ = stop;
    return !local.empty();
  }

  /// Up to the tag's `>` or `/`.
  ROWTREE_INLINE bool attributes(Element& element) {
    owner_.attribute_names_.clear();
    for (std::size_t room = owner_.limits_.max_attributes;; --room) {
      if (at_ >= end_) return false;
      const char* const previous = std::exchange(at_, xml::skip_spaces(at_, end_));
      if (*at_ == '>' || *at_ == '/') return true;
      if (at_ == previous || room == 0) return false;
      *to_++ = ' ';
      PaddedView name;
      PaddedView local;
      // Two that share a local name are for the reader to judge.
      if (!qualified_name(name, local) || !owner_.attribute_names_.add(local, xml::kNoNamespace)) return false;
      const char quote = at_[1];
      if (*at_++ != '=' || (quote != '"' && quote != '\'')) return false;
      ++at_;
      const char* const value = at_;
      put(to_, R"(=\")");
      if (!characters(quote)) return false;
      if (name.front() == 'x' && !reserved_attribute(element, name, PaddedView(value, at_))) return false;
      put(to_, R"(\")");
      ++at_;
    }
  }

  ROWTREE_APART static bool reserved_attribute(Element& element, PaddedView name, PaddedView value) {
    if (name != "xml:space") return name != "xmlns";
    element.content |= kKeepsAllBlanks | kText;
    return value == "preserve";
  }

  /// Copies up to the next byte that may need more than that.
  ROWTREE_INLINE bool plain_characters() {
    static constexpr auto kStops = xml::by_low_nibble("<>&\"'\xEF");
    for (; at_ < end_; at_ += simd::kWidth, to_ += simd::kWidth) {
      const simd::Bytes bytes = simd::load(at_);
      simd::store(to_, bytes);
      const std::uint32_t stops = simd::bitmask(xml::is_in(kStops, bytes) | (bytes == '\\') | (bytes < ' '));
      if (stops == 0) continue;
      at_ += std::countr_zero(stops);
      to_ += std::countr_zero(stops);
      return at_ < end_;
    }
    return false;
  }

  /// Text up to `<`, or a value up to its quote.
  ROWTREE_INLINE bool characters(char closer) {
    while (plain_characters()) {
      if (*at_ == closer) return true;
      if (!apart(&Copier::special_character, closer != '<')) return false;
    }
    return false;
  }

  /// Takes a rarer step on a copy, so that this one's pointers can stay in registers.
  template <class... Arguments>
  ROWTREE_INLINE bool apart(bool (Copier::*step)(Arguments...), Arguments... arguments) {
    Copier copy = *this;
    const bool is_plain = (copy.*step)(arguments...);
    at_ = copy.at_;
    to_ = copy.to_;
    return is_plain;
  }

  ROWTREE_APART bool special_character(bool is_value) {
    if (*at_ != '&') return !(is_value ? *at_ == '<' : closes_cdata()) && literal(is_value);
    const xml::Reference reference = xml::scan_reference(at_, end_);
    at_ = reference.end;
    if (reference.kind != xml::Reference::Kind::character) return false;
    const Escapes& escapes = is_value ? kAttributeEscapes : kTextEscapes;
    if (reference.character < escapes.size()) {
      to_ = write_escaped(to_, static_cast<char>(reference.character), escapes);
    } else {
      owner_.character_.clear();
      utf8::append(owner_.character_, reference.character);
      to_ = copy_short(to_, owner_.character_.view());
    }
    return true;
  }

  bool literal(bool is_value) {
    if (xml::is_forbidden(at_)) return false;
    if (*at_ == '\r' && at_[1] == '\n') ++at_;
    const char byte = *at_++;
    if (byte == '\xEF' || (is_value && is_space(byte))) {
      *to_++ = byte == '\xEF' ? byte : ' ';
    } else {
      to_ = write_escaped(to_, byte == '\r' ? '\n' : byte, is_value ? kAttributeEscapes : kTextEscapes);
    }
    return true;
  }

  [[nodiscard]] bool closes_cdata() const { return *at_ == '>' && at_[-1] == ']' && at_[-2] == ']'; }

  ROWTREE_APART bool cdata() {
    if (at_ >= end_ || !PaddedView(at_, end_).starts_with(kCdataOpener)) return false;
    at_ += kCdataOpener.size();
    const char* const start = to_;
    while (plain_characters()) {
      if (closes_cdata()) {
        ++at_;
        to_ -= std::string_view("]]").size();
        // An empty section is no text.
        return to_ > start;
      }
      if (!literal(false)) break;
    }
    return false;
  }

  PlainNodes& owner_;
  const char* at_;
  const char* end_;
  char* to_;
};

/// A function of its own, because an engine starts to use a function's optimised code only at its next call.
ROWTREE_APART bool PlainNodes::copy_one(PaddedView source) {
  const PaddedView name = reader_.name().qualified;
  const char* const end = source.data() + source.size();
  const char* const tag = xml::skip_indentation(source.data(), end);
  if (static_cast<std::size_t>(end - tag) <= name.size() + 1) {
    // Something shorter may still be complete.
    reached_ = PaddedView(tag, end).contains('>') ? tag : end;
    return false;
  }
  reached_ = tag;
  if (*tag != '<' || !same_name(PaddedView(tag + 1, name.size()), name)) return false;

  std::array<Element, kMostLevels + 1> open;  // NOLINT(*-member-init): each is set as its level opens.
  open[0].content = keeps_blanks_ ? kKeepsAllBlanks : 0;
  const std::size_t levels = std::min(kMostLevels, limits_.max_depth - reader_.depth());
  char* to = copy_short(out_.reserve(opening_.size() + source.size() * kMostGrowth), opening_.view());
  Copier copier(*this, tag + 1 + name.size(), end, to);
  const bool is_plain = copier.node(name, std::span(open).first(levels + 1));
  reached_ = copier.at();
  if (!is_plain) return false;
  to = copier.to();
  put(to, "\"}\n");
  out_.commit(to);
  return true;
}

void PlainNodes::begin(PaddedView opening, bool keeps_blanks) {
  opening_.clear();
  opening_.append(opening);
  keeps_blanks_ = keeps_blanks;
  has_copied_ = false;
}

PlainNodes::Stop PlainNodes::copy() {
  // A node's size is at most that of its source and its inherited declarations.
  const std::size_t limit = limits_.max_record_bytes;
  const std::size_t most_bytes = std::min(kMostNodeBytes, limit - std::min(limit, opening_.size()));
  for (PaddedView rest = reader_.unread(); out_.size() < kOutputChunkBytes;) {
    if (!copy_one(rest.slice(0, std::min(rest.size(), most_bytes)))) {
      // Waiting only after progress keeps a long node in small chunks from being scanned again for each.
      return std::exchange(has_copied_, false) && reader_.waits_at(reached_) ? Stop::need_input : Stop::other_content;
    }
    has_copied_ = true;
    ++counts_.rows_read;
    ++counts_.rows_written;
    reader_.skip_to(reached_, reached_);
    rest = PaddedView(reached_, rest.data() + rest.size());
  }
  return Stop::paused;
}

}  // namespace rowtree::split
