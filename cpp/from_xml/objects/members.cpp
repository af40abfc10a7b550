#include "from_xml/objects/members.h"

#include <algorithm>
#include <utility>

namespace rowtree::objects {

using select::Id;

Members::Members(select::Prefixes& prefixes, xml::Reader& reader, const Limits& limits)
    : prefixes_(&prefixes),
      reader_(&reader),
      limits_(&limits),
      steps_(prefixes, reader.namespaces()),
      rules_(1),
      members_(1) {
  names_.intern({});
  members_.front().steps.push_back(steps_.add_root());
}

Members::Rule& Members::rule_at(const select::ColumnPath& path) {
  const std::vector<Id> steps = steps_.add_path(members_.front().steps.front(), path.steps);
  rules_.resize(steps_.size());
  return rules_[steps.empty() ? 0 : steps.back()];
}

void Members::add_array(const select::ColumnPath& path) {
  rule_at(path).is_array = true;
  arrays_.push(path.text());
}

Id Members::add_child(const NameTable::Key& key, const xml::Name& name, xml::NamespaceId own) {
  const bool is_attribute = (key.variant & 1) != 0;
  const std::string uri(key.variant > 1 ? reader_->namespaces().uri(name.namespace_id) : "");
  name_bytes_ += name.qualified.size() + uri.size();
  if (members_.size() > limits_->max_columns ||
      name_bytes_ > std::max(limits_->max_record_bytes, Limits().max_record_bytes)) {
    fail("LIMIT_COLUMNS", reader_->position(),
         {"the records have too many different paths for a limit of ", limits_->max_columns},
         {Remedy("maxColumns", "raises the limit"), Remedy("ignorePaths", "leaves some out")});
  }
  Member member{.parent = key.owner};
  if (!uri.empty()) {
    reader_->namespaces().keep(uri);
    member.step = concat({prefixes_->prefix_for(uri, name.prefix()), ":"});
  }
  member.key = member.step = concat({is_attribute ? "@" : "", member.step, name.local()});
  for (const Id above : members_[key.owner].steps) {
    for (const Id step : steps_.matches(above, name, is_attribute, own)) member.steps.push_back(step);
  }
  follow_rules(member);
  members_.push_back(std::move(member));
  return names_.intern(key);
}

void Members::follow_rules(Member& member) {
  for (const Id step : member.steps) {
    Rule& rule = rules_[step];
    rule.has_matched = true;
    member.is_array |= rule.is_array;
    member.is_mixed |= rule.is_mixed;
    member.is_stray |= rule.is_stray;
    if (rule.field != nullptr) follow_field(member, *rule.field);
  }
}

void Members::follow_field(Member& member, const table::FieldSettings& field) {
  if (!field.name.empty()) member.key = field.name;
  member.is_hidden = field.is_imported == false;
  member.is_declared = field.type.has_value();
  member.type = field.type.value_or(table::Type::text);
  member.spelling = field.spelling;
  if (member.spelling.decimal_mark == 0) member.spelling.decimal_mark = '.';
}

Id Members::outer(std::string_view key, const table::FieldSettings* field) {
  const Id id = extra(key);
  members_[id].step = key;
  if (field != nullptr) follow_field(members_[id], *field);
  return id;
}

Id Members::extra(std::string_view key, Id parent) {
  constexpr std::uint64_t kExtra = std::uint64_t{1} << 40;
  const Id id = names_.intern({parent, kExtra, Buffer(key).view()});
  if (id == members_.size()) members_.push_back({.key = std::string(key)});
  return id;
}

void Members::set_sampling(bool is_sampling) {
  follow_rules(members_.front());
  const bool has_sampled = std::exchange(is_sampling_, is_sampling) && !is_sampling;
  for (Member& member : members_) {
    if (!has_sampled || member.is_declared) continue;
    member.sample.settle(member.spelling);
    member.type = member.sample.type();
    member.is_detected = true;
  }
}

void Members::forget_sent() {
  for (Member& member : members_) member.is_sent = false;
}

std::string Members::path_to(const Member& member) const {
  std::string path = member.step;
  for (Id id = member.parent; id != select::kNone && id != kRecord; id = members_[id].parent)
    path = concat({members_[id].step, "/", path});
  return path.empty() ? "." : path;
}

std::vector<std::string> Members::paths() const {
  std::vector<std::string> paths;
  paths.reserve(members_.size());
  for (const Member& member : members_) paths.push_back(path_to(member));
  return paths;
}

Fault Members::describe_repeat(Id id) const {
  const std::string path = path_to(members_[id]);
  Value arrays = arrays_;
  const std::string cause = concat({excerpt(path), " repeats, and is not listed as an array"});
  return {.code = "XML_NOT_AN_ARRAY",
          .cause = cause,
          .remedies = {Remedy("arrays", arrays.push(path), "lists it")},
          .issues = {{.field = path, .code = "XML_NOT_AN_ARRAY", .message = cause}}};
}

Fault Members::describe_misfit(const Member& member, std::string_view text, std::optional<table::Fit> fit) const {
  Fault fault{.code = "CSV_BAD_VALUE",
              .cause = concat({excerpt(text), " has more digits than a JavaScript number keeps"})};
  fault.issues.push_back({.value = std::string(text), .code = fault.code, .message = fault.cause});
  if (fit) fault = table::describe_misfit(member.type, text, member.spelling, *fit);
  const std::string path = path_to(member);
  for (Issue& issue : fault.issues) issue.field = path;
  fault.cause = concat({"at ", excerpt(path), ", ", fault.cause});
  fault.remedies.clear();
  if (member.is_detected) fault.remedies.emplace_back("sampleRows", "all", "detects types on every record");
  fault.remedies.emplace_back("overrides", "can give it another type or format");
  return fault;
}

}  // namespace rowtree::objects
