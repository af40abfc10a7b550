// Speed: warm
#include "from_xml/split/identifier.h"

#include <algorithm>
#include <vector>

#include "base/hints.h"

namespace rowtree::split {

constexpr std::string_view kOption = "elementIdentifier";

ROWTREE_COLD Identifier::Identifier(std::string_view text, select::Document& document)
    : reader_(document.reader()), text_(text), matcher_(document.prefixes(), document.namespaces()) {
  if (!is_wanted()) return;
  const bool at_any_depth = text.starts_with("//");
  path_ = select::parse_source_path(text.substr(at_any_depth ? 1 : 0), kOption);
  if (path_.levels_up > 0) select::refuse_path(text, kOption, "it must stay inside the node");
  if (std::ranges::any_of(path_.steps, &select::Step::looks_inside)) {
    select::refuse_path(text, kOption, "a condition here can test only attributes");
  }
  for (std::size_t named = 0; named <= (path_.is_absolute ? path_.element_steps().size() : 0); ++named) {
    std::vector<select::Step> steps{{.local = "*"}};
    if (named > 0) steps.front().conditions = path_.steps[named - 1].conditions;
    for (std::size_t at = named; at < path_.steps.size(); ++at) steps.push_back(path_.steps[at]);
    if (named == 0 && at_any_depth) steps[1].at_any_depth = !steps[1].is_attribute;
    matcher_.add(steps);
  }
  value_.reserve(0);
}

/// The most leading steps that name the node and the ancestors just above it.
select::Id Identifier::steps_to_node() const {
  for (std::size_t count = std::min(path_.element_steps().size(), reader_.depth()); count > 0; --count) {
    std::size_t at = 0;
    for (; at < count; ++at) {
      const std::string_view name = reader_.open_name(reader_.depth() - count + at);
      if (!path_.steps[at].is_wildcard() && path_.steps[at].local != name.substr(name.find(':') + 1)) break;
    }
    if (at == count) return static_cast<select::Id>(count);
  }
  return 0;
}

void Identifier::begin() {
  fit_ = Fit::none;
  reading_depth_ = 0;
  own_namespace_ = reader_.name().namespace_id;
  steps_to_node_ = path_.is_absolute ? steps_to_node() : 0;
  matcher_.restart();
  start();
}

void Identifier::take(xml::Event event) {
  if (event == xml::Event::start) {
    start();
  } else if (event == xml::Event::end) {
    matcher_.leave();
    if (reader_.depth() < reading_depth_) reading_depth_ = 0;
  } else if (event == xml::Event::text && reading_depth_ != 0) {
    value_.append(reader_.text());
  }
}

void Identifier::start() {
  for (const select::Matcher::Pick& pick : matcher_.enter(reader_)) {
    if (improves(pick, Fit::exact)) reading_depth_ = reader_.depth();
  }
  if (!path_.is_attribute()) return;
  for (const xml::Attribute& attribute : reader_.attributes()) {
    for (const select::Matcher::Pick& pick : matcher_.attribute(attribute.name)) {
      if (improves(pick, attribute.name.prefix().empty() ? Fit::exact : Fit::prefixed)) value_.append(attribute.value);
    }
  }
}

bool Identifier::improves(const select::Matcher::Pick& pick, Fit at_best) {
  const Fit fit = select::is_own(pick.bare_namespace, own_namespace_) ? at_best : Fit::other_namespace;
  if (pick.path != steps_to_node_ || fit <= fit_) return false;
  fit_ = fit;
  value_.clear();
  return was_ever_found_ = true;
}

ROWTREE_COLD void Identifier::warn_unmatched(Diagnostics diagnostics) const {
  if (!is_wanted() || was_ever_found_) return;
  Error warning =
      make_error("XML_PATH_UNMATCHED", {}, {"has the path ", excerpt(text_), ", which matched nothing in any node"});
  warning.subject = kOption;
  diagnostics.warn(warning);
}

}  // namespace rowtree::split
