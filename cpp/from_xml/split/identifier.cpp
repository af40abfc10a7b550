#include "from_xml/split/identifier.h"

#include <algorithm>
#include <string_view>

#include "base/error.h"

namespace rowtree::split {
namespace {

constexpr const char* kOption = "elementIdentifier";

}  // namespace

Identifier::Identifier(const Value& options, const xml::Reader& reader)
    : reader_(reader), prefixes_(options["namespaces"]), text_(options[kOption].text()) {
  if (!is_wanted()) return;
  path_ = path::parse_column_path(std::string_view(text_).substr(text_.starts_with("//") ? 1 : 0), kOption);
  if (path_.levels_up > 0) {
    fail("OPTION_BAD_PATH", {}, {"`", kOption, "` must stay inside the node; `contextPaths` gives what is outside"});
  }
  element_steps_ = path_.steps.size() - (path_.is_attribute() ? 1 : 0);
  counts_.resize(element_steps_ + 1);
  value_.reserve(0);
}

bool Identifier::accepts(const path::Step& step, const xml::Name& name) const {
  if (!step.is_wildcard() && step.local != name.local()) return false;
  if (step.prefix.empty()) return true;
  const Value& uri = prefixes_[step.prefix];
  return uri.is_null() ? step.prefix == name.prefix() : uri.text() == reader_.namespaces().uri(name.namespace_id);
}

/// The most leading steps that name the node and the ancestors just above it.
std::size_t Identifier::steps_to_node() const {
  for (std::size_t count = std::min(element_steps_, reader_.depth()); count > 0; --count) {
    std::size_t at = 0;
    for (; at < count; ++at) {
      const std::string_view name = reader_.open_name(reader_.depth() - count + at);
      if (!path_.steps[at].is_wildcard() && path_.steps[at].local != name.substr(name.find(':') + 1)) break;
    }
    if (at == count) return count;
  }
  return 0;
}

void Identifier::begin() {
  is_found_ = is_reading_ = false;
  value_.clear();
  matched_ = path_.is_absolute ? steps_to_node() : 0;
  arrive();
}

void Identifier::start() {
  if (is_found_ || matched_ == element_steps_) return;
  const bool may_skip_levels = matched_ == 0 && text_.starts_with("//");
  if (reader_.depth() != depth_ + 1 && !may_skip_levels) return;
  const path::Step& step = path_.steps[matched_];
  if (!accepts(step, reader_.name()) || (step.index != 0 && ++counts_[matched_] != step.index)) return;
  ++matched_;
  arrive();
}

void Identifier::arrive() {
  depth_ = reader_.depth();
  counts_[matched_] = 0;
  if (matched_ < element_steps_) return;
  if (path_.is_attribute()) {
    for (const xml::Attribute& attribute : reader_.attributes()) {
      if (!accepts(path_.steps.back(), attribute.name)) continue;
      // `@id` prefers `id` to `p:id`.
      if (is_found_ && attribute.name.local_start != 0) continue;
      value_.clear();
      value_.append(attribute.value);
      is_found_ = true;
    }
  } else {
    is_found_ = is_reading_ = true;
  }
  was_ever_found_ = was_ever_found_ || is_found_;
}

void Identifier::text() {
  if (is_reading_) value_.append(reader_.text());
}

void Identifier::end() {
  if (reader_.depth() >= depth_ || matched_ == 0) return;
  is_reading_ = false;
  --matched_;
  --depth_;
}

void Identifier::warn_unmatched(Report& report) const {
  if (!is_wanted() || was_ever_found_) return;
  report.warn("XML_PATH_UNMATCHED", 0,
              {"the path ", excerpt(text_), " in `", kOption, "` matched nothing in any node"});
}

}  // namespace rowtree::split
