// Speed: warm
#include "from_xml/flatten/discovery.h"

#include <utility>

#include "base/error.h"
#include "base/message.h"
#include "from_xml/flatten/column_finder.h"
#include "from_xml/flatten/repeats.h"
#include "select/matcher.h"
#include "select/seen_paths.h"

namespace rowtree::flatten {
namespace {

/// Replays the outline as a document, without the records known so far, and returns the elements that match.
std::vector<Id> find_matches(Outline& outline, const std::vector<Role>& roles, path::Matcher& matcher,
                             path::SeenPaths& seen) {
  std::vector<Id> matches;
  Id parent = Outline::kDocument;
  Id id = outline[parent].first_child;
  while (id != kNone || parent != Outline::kDocument) {
    if (id == kNone) {
      matcher.leave();
      seen.leave();
      id = outline[parent].next_sibling;
      parent = outline[parent].parent;
    } else if (outline[id].is_attribute || roles[id] == Role::record) {
      id = outline[id].next_sibling;
    } else {
      if (matcher.enter(outline[id].name(), outline.namespaces())) matches.push_back(id);
      seen.enter(outline[id].qualified.view());
      parent = std::exchange(id, outline[id].first_child);
    }
  }
  return matches;
}

Survey assign_roles(Context& context, Outline& outline, const Layout& layout) {
  const Value& prefixes = context.options["namespaces"];
  Survey survey{.roles = std::vector<Role>(outline.size(), Role::outside)};
  std::vector<Role>& roles = survey.roles;
  path::Matcher records(layout.record_paths, prefixes, "nodePath");
  path::SeenPaths all_seen;
  survey.records = find_matches(outline, roles, records, all_seen);
  for (const Id record : survey.records) {
    roles[record] = Role::record;
    for (Id id = outline[record].parent; id != kNone && roles[id] != Role::ancestor; id = outline[id].parent) {
      roles[id] = Role::ancestor;
    }
    const bool is_shared = record == survey.records.front() || survey.namespace_id == outline[record].namespace_id;
    survey.namespace_id = is_shared ? outline[record].namespace_id : xml::kNoNamespace;
  }

  // Each path has a matcher of its own, or one that picks an ancestor would hide those inside it.
  for (const path::ElementPath& path : layout.context_paths) {
    path::Matcher matcher({path}, prefixes, "contextPaths");
    path::SeenPaths seen;
    for (const Id match : find_matches(outline, roles, matcher, seen)) {
      if (roles[match] != Role::ancestor) {
        roles[match] = Role::context;
        continue;
      }
      for (Id id = outline[match].first_child; id != kNone; id = outline[id].next_sibling) {
        if (outline[id].is_attribute) roles[id] = Role::context;
      }
    }
    matcher.warn_unmatched(context.report, seen);
  }

  for (Id id = 1; id < outline.size(); ++id) {
    const Role above = roles[outline[id].parent];
    if (above == Role::record || above == Role::in_record) roles[id] = Role::in_record;
    if (above == Role::context || above == Role::in_context) roles[id] = Role::in_context;
  }
  return survey;
}

void warn_of_several_names(Report& report, const Outline& outline, const Survey& survey) {
  for (const Id record : survey.records) {
    const std::string_view first = outline[survey.records.front()].name().local();
    const std::string_view other = outline[record].name().local();
    if (other == first) continue;
    report.warn("XML_RECORD_NAMES_DIFFER", 0,
                {"the records have several names, such as ", excerpt(first), " and ", excerpt(other),
                 ", which no column shows: `includeRecordName` adds one"});
    return;
  }
}

}  // namespace

bool is_better_record(const Outline::Node& left, const Outline::Node& right) {
  return left.depth != right.depth ? left.depth < right.depth : left.count > right.count;
}

Id detect_record(const Outline& outline) {
  if (outline.size() == 1)
    fail("XML_ROOT_IGNORED", {}, {"`ignorePaths` leaves out the root, and so the whole document"});
  Id best = kNone;
  for (Id id = 1; id < outline.size(); ++id) {
    if (outline[id].most_per_parent > 1 && (best == kNone || is_better_record(outline[id], outline[best]))) best = id;
  }
  return best != kNone ? best : outline[Outline::kDocument].first_child;
}

std::string step_to(Outline& outline, Id element, const Value& options) {
  const xml::Name name = outline[element].name();
  const std::string_view uri = outline.namespaces().uri(name.namespace_id);
  // A bare step matches in any namespace, and so serves where the prefix would miss.
  const bool is_prefix_sure =
      !outline[element].has_several_prefixes && options["namespaces"][name.prefix()].text(uri) == uri;
  return std::string(is_prefix_sure ? name.qualified : name.local());
}

std::string path_to(Outline& outline, Id element, const Value& options) {
  std::string path;
  for (Id id = element; id != Outline::kDocument; id = outline[id].parent) {
    path.insert(0, concat({"/", step_to(outline, id, options)}));
  }
  return path;
}

Survey complete_layout(Context& context, Outline& outline, Layout& layout) {
  if (layout.record_paths.empty()) {
    const std::string record = path_to(outline, detect_record(outline), context.options);
    layout.record_paths.push_back(path::parse_element_path(record, "nodePath"));
    layout.is_record_detected = true;
  }
  Survey survey = assign_roles(context, outline, layout);
  if (!layout.has_given_columns && !layout.includes_record_name) warn_of_several_names(context.report, outline, survey);
  add_found_columns(outline, survey, layout);
  if (layout.numbers_repeats || !layout.context_paths.empty()) number_repeats(context.limits, outline, survey, layout);
  return survey;
}

}  // namespace rowtree::flatten
