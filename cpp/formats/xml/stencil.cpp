#include "formats/xml/stencil.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "base/hints.h"
#include "base/text.h"
#include "base/utf8.h"

namespace rowtree::xml {
namespace {

using Hole = Stencil::Hole;

/// `markup` ends before an attribute's opening quote.
bool declares_namespace(std::string_view markup) {
  constexpr std::string_view kSpaces = " \t\r\n";
  std::string_view name = trimmed(markup.substr(0, markup.rfind('=')));
  name.remove_prefix(name.find_last_of(kSpaces) + 1);
  return name == "xmlns" || name.starts_with("xmlns:");
}

class Cutter {
 public:
  explicit Cutter(PaddedView source) : at_(source.data()), uncut_(at_), end_(at_ + source.size()) {
    room_.reserve(source.size());
  }

  std::optional<Stencil> cut() {
    for (;;) {
      if (at_ == end_ || *at_ != '<' || at_[1] == '!' || at_[1] == '?') return {};
      if (!(at_[1] == '/' ? end_tag() : start_tag())) return {};
      if (depth_ == 0) break;
      at_ = skip_many_spaces(at_, end_);
    }
    if (at_ != end_) return {};
    stencil_.pieces.push_back({.markup = PaddedView(uncut_, end_)});
    return std::move(stencil_);
  }

 private:
  /// Of one to three bytes.
  [[nodiscard]] const char* find_any(std::string_view wanted) const {
    const auto lanes_of = [wanted](std::size_t at) { return simd::splat(static_cast<std::uint8_t>(wanted[at])); };
    const simd::Bytes first = lanes_of(0);
    const simd::Bytes middle = lanes_of(wanted.size() / 2);
    const simd::Bytes last = lanes_of(wanted.size() - 1);
    return simd::find(at_, end_,
                      [=](simd::Bytes bytes) { return (bytes == first) | (bytes == middle) | (bytes == last); });
  }

  bool end_tag() {
    const char* const tag = std::exchange(at_, find_any(">") + 1);
    stencil_.end_tag_size = static_cast<std::uint32_t>(at_ - tag);
    return depth_-- > 0;
  }

  bool start_tag() {
    const std::size_t element = stencil_.nodes.size();
    stencil_.nodes.emplace_back();
    for (;;) {
      const char* const from = std::exchange(at_, find_any("\"'>"));
      const char stop = *at_++;
      if (stop == '>') break;
      if (declares_namespace(PaddedView(from, at_))) {
        at_ = find_any(stop == '"' ? "\"&" : "'&");
      } else if (!cut_hole(stop == '"' ? Hole::double_quoted : Hole::single_quoted,
                           stencil_.nodes.emplace_back(0, true))) {
        return false;
      }
      if (*at_++ != stop) return false;
    }
    if (at_[-2] == '/') return true;
    ++depth_;
    constexpr std::string_view kOpener = "<![CDATA[";
    if (!PaddedView(at_, end_).starts_with(kOpener))
      return find_any("<")[1] != '/' || cut_hole(Hole::text, stencil_.nodes[element]);
    at_ += kOpener.size();
    if (!cut_hole(Hole::cdata, stencil_.nodes[element])) return false;
    at_ += std::string_view("]]>").size();
    return PaddedView(at_, end_).starts_with("</");
  }

  bool cut_hole(Hole hole, Stencil::Node& node) {
    stencil_.pieces.push_back({PaddedView(uncut_, at_), hole});
    node.value = static_cast<std::uint32_t>(stencil_.pieces.size());
    char* to = room_.data();
    const bool is_plain = copy_value(hole, at_, end_, room_, to);
    uncut_ = at_;
    return is_plain;
  }

  const char* at_;
  const char* uncut_;
  const char* end_;
  std::size_t depth_ = 0;
  Stencil stencil_;
  Buffer room_;
};

}  // namespace

std::optional<Stencil> cut_stencil(PaddedView source) { return Cutter(source).cut(); }

ROWTREE_APART const char* copy_unusual(Hole hole, const char* at, const char* end, Buffer& out) {
  if (*at == '&') {
    const Reference reference = scan_unusual_reference(at, end);
    if (reference.kind == Reference::Kind::incomplete) return end;
    if (reference.kind != Reference::Kind::character) return nullptr;
    utf8::append(out, reference.character);
    return reference.end;
  }
  if (*at == '\r') return (hole == Hole::text || hole == Hole::cdata) && at[1] == '\n' ? at + 1 : nullptr;
  const bool stays = *at == ']' ? at[1] != ']' || at[2] != '>' : *at == '\xEF' && !is_forbidden(at);
  if (!stays) return nullptr;
  out.push(*at);
  return at + 1;
}

}  // namespace rowtree::xml
