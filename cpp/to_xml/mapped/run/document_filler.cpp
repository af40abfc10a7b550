#include "to_xml/mapped/run/document_filler.h"

#include <algorithm>

namespace rowtree::mapped {
namespace {

/// For a value that is known only when its document is complete.
constexpr std::size_t kTotalBytes = 100;
/// The space, the equals sign and the quotes of an attribute, or what ends a start tag and a document.
constexpr std::size_t kSignBytes = 4;
constexpr std::string_view kNilAttribute = R"( xsi:nil="true")";

}  // namespace

DocumentFiller::DocumentFiller(const CompiledMapping& mapping, const xsd::SchemaSet& schemas)
    : compiled_(&mapping), xml_(escaped_, mapping.mapping.formatting, characters_removed_) {
  if (mapping.mapping.document_bytes == 0) return;
  if (mapping.mapping.tables.size() > 1) fail_option("documents", {"takes no maxBytes where several tables have rows"});
  markup_ = spell_markup(mapping, schemas, xml_);
  counted_.resize(markup_.size());
  xml_.write_to(escaped_);
}

bool DocumentFiller::add(const RowChecker& row, std::uint64_t line) {
  for (std::size_t id = 1; id < markup_.size(); ++id) {
    const Element& element = *compiled_->tree.elements[id];
    const std::uint64_t bytes = bytes_of(element, row);
    bytes_ += bytes - std::min(bytes, counted_[id]);
    if (compiled_->grouping.scope_of(element).id == 1) counted_[id] = std::max(bytes, counted_[id]);
  }
  const Mapping& mapping = compiled_->mapping;
  if (bytes_ > mapping.document_bytes) {
    if (rows_ == 0) fail_option("documents", {"has too low a maxBytes: line ", line, " alone may need ", bytes_});
    start_next();
    return false;
  }
  if (++rows_ == mapping.document_rows) start_next();
  return true;
}

void DocumentFiller::restart() {
  number_ = 0;
  start_next();
}

void DocumentFiller::start_next() {
  ++number_;
  rows_ = bytes_ = 0;
  std::ranges::fill(counted_, 0);
}

std::uint64_t DocumentFiller::bytes_of(const Element& element, const RowChecker& row) {
  const Contents& contents = row.contents();
  if (contents.presence[element.id] == kAbsent || element.declaration == nullptr) return 0;
  const Markup& markup = markup_[element.id];
  const PaddedView end = element.children.empty() ? markup.tags.end : markup.tags.end_after_elements;
  std::uint64_t each = markup.opening.size() + end.size() + kSignBytes;
  if (contents.presence[element.id] == kNil) each += kNilAttribute.size();
  std::uint64_t pieces = 0;
  const auto add_value = [&](const Slot& slot) {
    const Tally& tally = compiled_->grouping.of(slot);
    const PaddedView value = contents.values[slot.id].empty() ? slot.fallback.view() : contents.values[slot.id];
    if (tally.is_late || tally.indexed != nullptr) each += kTotalBytes;
    std::uint64_t& bytes = tally.repeated != nullptr ? pieces : each;
    for (PaddedView rest = value; !rest.empty(); bytes += escaped_.size()) {
      const PaddedView piece = take_piece(rest);
      escaped_.clear();
      &slot != markup.text ? xml_.attribute_text(piece) : markup.is_cdata ? xml_.cdata(piece) : xml_.text(piece);
    }
  };
  for (const auto& [slot, name] : markup.attributes) {
    each += name.size() + kSignBytes;
    add_value(*slot);
  }
  if (markup.text != nullptr) add_value(*markup.text);
  return each * row.instances_of(element) + pieces;
}

}  // namespace rowtree::mapped
