// Speed: warm
#include "formats/xml/stencil_reader.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/hints.h"

namespace rowtree::xml {
namespace {

constexpr std::size_t kMostElementBytes = std::size_t{1} << 16;
/// Of all stencils together, which bounds the time that learning takes and what callers keep for them.
constexpr std::size_t kMostMarkupBytes = std::size_t{1} << 20;
constexpr std::size_t kMostNodesInAll = std::size_t{1} << 16;
constexpr std::size_t kMostAlternatives = 16;
constexpr std::uint32_t kMissesPerUntried = 8;
constexpr std::uint32_t kMostMisses = 512;

ROWTREE_INLINE bool same_bytes(const char* left, const char* right, std::size_t size) {
  for (std::size_t at = 0;; at += simd::kWidth) {
    const std::uint32_t alike = simd::bitmask(simd::load(left + at) == simd::load(right + at));
    if (at + static_cast<std::size_t>(std::countr_one(alike)) >= size) return true;
    if (alike != 0xFFFF) return false;
  }
}

ROWTREE_INLINE bool is_start_tag_of(const char* tag, PaddedView name) {
  const char after = tag[name.size() + 1];
  return *tag == '<' && same_name(PaddedView(tag + 1, name.size()), name) &&
         (after == '>' || after == '/' || is_space(after));
}

}  // namespace

ROWTREE_COLD void StencilReader::restart() {
  places_.clear();
  branches_.clear();
  markup_.clear();
  count_ = node_count_ = 0;
}

/// Gives the last branch. Otherwise `reached` is how far it came.
ROWTREE_INLINE const StencilReader::Branch* StencilReader::fit(std::uint32_t first_branch, const char*& reached,
                                                               const char* end) {
  const Branch* const branches = branches_.data();
  const char* const markup = markup_.data();
  values_.clear();
  char* const values = values_.reserve(static_cast<std::size_t>(end - reached) + 1);
  char* to = values;
  std::uint32_t* bound = bounds_.data() + 2;
  for (std::uint32_t id = first_branch; id != 0;) {
    const Branch& branch = branches[id];
    if (!same_bytes(reached, markup + branch.start, std::min<std::size_t>(branch.size, end - reached))) {
      id = branch.other;
      continue;
    }
    reached += branch.size;
    if (reached > end) break;
    if (branch.hole == Stencil::Hole::none) {
      values_.commit(to);
      return &branch;
    }
    if (!copy_value(branch.hole, reached, end, values_, to)) break;
    *bound++ = static_cast<std::uint32_t>(to - values);
    id = branch.next;
  }
  return nullptr;
}

ROWTREE_APART StencilReader::Found StencilReader::read(std::uint32_t place_number) {
  const PaddedView rest = reader_->unread();
  const char* const end = rest.data() + std::min({rest.size(), kMostElementBytes, limits_->max_record_bytes});
  const char* reached = start_ = skip_indentation(rest.data(), end);
  const PaddedView name = reader_->name().qualified;
  // Something shorter may still be complete.
  if (static_cast<std::size_t>(end - start_) <= name.size() + 1)
    return stop_at(PaddedView(start_, end).contains('>') ? start_ : end);
  if (!is_start_tag_of(start_, name)) return Found::nothing;

  if (place_number >= places_.size()) add_places(place_number + 1);
  Place& place = places_[place_number];
  if (const std::uint64_t scope = reader_->namespaces().scope();
      place.scope != scope || place.depth != reader_->depth())
    place = {.scope = scope, .depth = reader_->depth()};
  if (place.untried > 0) {
    --place.untried;
    return Found::nothing;
  }
  const Branch* const last = fit(place.first_branch, reached, end);
  if (last == nullptr) return miss(place, std::min(reached, end));
  place.misses -= place.misses > 0 ? 1 : 0;
  number_ = last->next;
  has_read_ = true;
  reader_->skip_to(reached, last->end_tag_size == 0 ? start_ : reached - last->end_tag_size);
  return Found::element;
}

ROWTREE_COLD void StencilReader::add_places(std::size_t count) { places_.resize(count); }

/// Waiting only after progress keeps a long element in small chunks from being scanned again for each.
ROWTREE_APART StencilReader::Found StencilReader::stop_at(const char* reached) {
  return std::exchange(has_read_, false) && reader_->waits_at(reached) ? Found::need_input : Found::nothing;
}

ROWTREE_APART StencilReader::Found StencilReader::miss(Place& place, const char* reached) {
  if (stop_at(reached) == Found::need_input) return Found::need_input;
  place.missed_at = node_count_ < kMostNodesInAll && markup_.size() < kMostMarkupBytes ? reader_->offset_of(start_) : 0;
  place.misses = std::min(place.misses + 1, kMostMisses);
  place.untried = place.misses / kMissesPerUntried;
  return Found::nothing;
}

ROWTREE_COLD std::optional<Stencil> StencilReader::learn(std::uint32_t place) {
  const PaddedView source = reader_->source_since(std::exchange(places_[place].missed_at, 0));
  std::optional<Stencil> stencil = source.size() <= kMostElementBytes ? cut_stencil(source) : std::nullopt;
  if (!stencil || stencil->nodes.size() > kMostNodes) return {};
  // Links are pointed at while branches are added.
  branches_.reserve(std::bit_ceil(branches_.size() + stencil->pieces.size() + 1));
  if (branches_.empty()) branches_.emplace_back();
  const std::size_t known_count = branches_.size();
  std::uint32_t* link = &places_[place].first_branch;
  std::uint32_t id = 0;
  for (const Stencil::Piece& piece : stencil->pieces) {
    id = add_branch(link, piece);
    if (id == 0) return {};
    link = &branches_[id].next;
  }
  if (id < known_count) return {};
  branches_[id].end_tag_size = stencil->end_tag_size;
  number_ = branches_[id].next = count_++;
  node_count_ += stencil->nodes.size();
  bounds_.resize(std::max(bounds_.size(), stencil->pieces.size() + 2));
  return stencil;
}

/// Finds or adds it among the alternatives that begin at `link`. 0 if they are too many.
ROWTREE_COLD std::uint32_t StencilReader::add_branch(std::uint32_t* link, const Stencil::Piece& piece) {
  std::size_t count = 0;
  for (std::uint32_t id = *link; id != 0; id = branches_[id].other, ++count) {
    if (markup_.view().slice(branches_[id].start, branches_[id].size) == piece.markup) return id;
  }
  if (count == kMostAlternatives) return 0;
  while (*link != 0 && branches_[*link].size > piece.markup.size()) link = &branches_[*link].other;
  branches_.push_back({.start = static_cast<std::uint32_t>(markup_.size()),
                       .size = static_cast<std::uint32_t>(piece.markup.size()),
                       .other = *link,
                       .hole = piece.hole});
  markup_.append(piece.markup);
  return *link = static_cast<std::uint32_t>(branches_.size() - 1);
}

}  // namespace rowtree::xml
