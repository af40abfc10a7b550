#include "formats/xml/cursor.h"

#include <algorithm>
#include <utility>

#include "base/utf8.h"

namespace rowtree::xml {
namespace {

constexpr std::uint64_t kFreeExpansionBytes = std::uint64_t{8} << 20U;
constexpr std::uint64_t kMostExpansionFactor = 100;

}  // namespace

Cursor::Cursor(Input& input, std::size_t max_token_bytes, std::size_t dtd_bytes, Repairs& its_repairs)
    : repairs(&its_repairs), input_(&input), max_token_bytes_(max_token_bytes), dtd_bytes_(dtd_bytes) {}

void Cursor::release() {
  locate(at);
  input_->consume(static_cast<std::size_t>(at - input_->window().data()));
}

void Cursor::load() {
  const PaddedView window = input_->window();
  at = token = counted_ = window.data();
  end = at + window.size();
}

void Cursor::enter(Entity& entity, const char* reference, std::size_t open_elements) {
  if (entity.is_open)
    fail(reference, "XML_RECURSIVE_ENTITY", {"the entity ", excerpt(entity.reference), " contains itself"});
  // A reference inside an entity is part of that entity's size, so empty entities count too.
  add_expansion(entity.text.size(), reference);
  frames_.push_back({&entity, reference, at, end, token, outer_elements});
  entity.is_open = true;
  at = token = entity.text.data();
  end = at + entity.text.size();
  outer_elements = open_elements;
}

void Cursor::leave() {
  const Frame& frame = frames_.back();
  frame.entity->is_open = false;
  at = frame.at;
  end = frame.end;
  token = frame.token;
  outer_elements = frame.outer_elements;
  frames_.pop_back();
}

void Cursor::add_expansion(std::size_t bytes, const char* cause) {
  expanded_bytes += bytes;
  if (expanded_bytes <= kFreeExpansionBytes) return;
  if (expanded_bytes <= kMostExpansionFactor * (offset_of(in_window(cause)) + dtd_bytes_)) return;
  fail(cause, "LIMIT_ENTITY_EXPANSION",
       {"entities and attribute defaults expand to more than ", kMostExpansionFactor, " times the input"});
}

std::uint64_t Cursor::offset_of(const char* address) const {
  return input_->offset() + static_cast<std::uint64_t>(address - input_->window().data());
}

Position Cursor::locate(const char* address) {
  lines_.advance(PaddedView(std::exchange(counted_, address), address));
  return {
      .line = lines_.line(), .column = lines_.column(), .byte_offset = static_cast<std::int64_t>(offset_of(address))};
}

bool Cursor::mends(Flaw flaw, const char* address, std::string_view example) {
  if (!repairs->is_on()) return false;
  const char* const place = in_window(address);
  if (repairs->is_new(offset_of(place)) && repairs->count(flaw)) {
    // The start of the token may yet be asked for.
    LineCounter lines = lines_;
    lines.advance(PaddedView(counted_, place));
    repairs->warn(flaw, lines.line(), example);
  }
  return true;
}

void Cursor::fail(const char* address, const char* code, Pieces cause, Remedies remedies) {
  // In small chunks the limit would have been met first, and the error must not depend on the chunks.
  if (std::cmp_greater(in_window(address) - window_token(), max_token_bytes_)) fail_token_size();
  Error error = make_error(code, locate(in_window(address)), cause, remedies);
  if (frames_.empty()) throw std::move(error);
  if (const Entity& outermost = *frames_.front().entity; outermost.kind == Entity::Kind::subset) {
    const char* const place = frames_.size() > 1 ? frames_[1].reference : address;
    LineCounter lines;
    lines.advance(PaddedView(outermost.text.data(), place));
    error.position = {.line = lines.line(), .column = lines.column(), .byte_offset = -1};
    error.file = "dtd";
  }
  if (const Entity& innermost = *frames_.back().entity; innermost.kind != Entity::Kind::subset) {
    error.cause += concat({" (in the text of ", excerpt(innermost.reference), ")"});
  }
  throw std::move(error);
}

void Cursor::fail_expected(const char* address, const char* expected, const char* code) {
  const std::string found = address < end ? excerpt({address, utf8::sequence_length(*address)}) : "nothing more";
  fail(std::min(address, end), code, {"expected ", expected, " but found ", found});
}

void Cursor::fail_token_size() {
  rowtree::fail("LIMIT_RECORD_BYTES", locate(window_token()),
                {"the markup that starts here is longer than ", max_token_bytes_, " bytes"},
                {Remedy("maxRecordBytes", "raises the limit")});
}

}  // namespace rowtree::xml
