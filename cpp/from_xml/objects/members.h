// The members of nested objects: one for each distinct path in the records, added when it is first met.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/hints.h"
#include "base/limits.h"
#include "formats/xml/reader.h"
#include "pipeline/settings.h"
#include "select/step_tree.h"
#include "values/profile.h"

namespace rowtree::objects {

struct Member {
  std::string key;
  /// Its step, and its parent, for messages.
  std::string step;
  select::Id parent = select::kNone;
  /// The member `#text` below it.
  select::Id text = select::kNone;
  /// The steps of the rules' paths that it matches.
  std::vector<select::Id> steps;
  table::Type type = table::Type::text;
  table::Spelling spelling{.decimal_mark = '.'};
  table::Profile sample;
  /// The element that last held one.
  std::uint64_t last_holder = 0;
  /// While no outline says what its text is: its elements with text, and the children of those with none.
  std::uint64_t text_count = 0;
  std::uint64_t textless_count = 0;
  bool is_array = false;
  /// It holds text with elements in it, or elements with stray text between them.
  bool is_mixed = false;
  bool is_stray = false;
  bool is_hidden = false;
  bool is_declared = false;
  bool is_detected = false;
  /// JavaScript knows its key.
  bool is_sent = false;
};

class Members {
 public:
  static constexpr select::Id kRecord = 0;

  /// What is known of the members at a path.
  struct Rule {
    bool is_array = false;
    bool is_mixed = false;
    bool is_stray = false;
    const table::FieldSettings* field = nullptr;
    bool has_matched = false;
  };

  /// New names may add to `prefixes`.
  Members(select::Prefixes& prefixes, xml::Reader& reader, const Limits& limits);

  /// Before any record. The rule lasts until the next call.
  Rule& rule_at(const select::ColumnPath& path);
  void add_array(const select::ColumnPath& path);
  [[nodiscard]] const Value& arrays() const { return arrays_; }

  [[nodiscard]] Member& operator[](select::Id id) { return members_[id]; }
  ROWTREE_INLINE select::Id child(select::Id parent, const xml::Name& name, bool is_attribute, xml::NamespaceId own) {
    // An attribute keeps its prefix even in the record's namespace: without one it would be in none.
    const xml::NamespaceId foreign = !is_attribute && name.namespace_id == own ? xml::kNoNamespace : name.namespace_id;
    const std::uint64_t variant = std::uint64_t{foreign} << 1 | (is_attribute ? 1 : 0);
    const select::Id id = names_.find_next(parent, variant, name.local());
    return id != select::kNone ? id : add_child({parent, variant, name.local()}, name, own);
  }
  select::Id text_of(select::Id element) {
    if (members_[element].text == select::kNone) {
      const select::Id text = extra("#text", element);
      members_[element].text = text;
    }
    return members_[element].text;
  }
  /// A member that is no name of the document.
  select::Id extra(std::string_view key, select::Id parent = kRecord);

  /// The same for a value from outside the record, with the settings of its field if it has any.
  select::Id outer(std::string_view key, const table::FieldSettings* field);

  /// Meanwhile values go to their members' samples. Afterwards those give the types that were not declared.
  void set_sampling(bool is_sampling);
  [[nodiscard]] bool is_sampling() const { return is_sampling_; }
  /// What has been sent was dropped.
  void forget_sent();

  /// Of all that have been met.
  [[nodiscard]] std::vector<std::string> paths() const;
  [[nodiscard]] std::string path_to(const Member& member) const;
  [[nodiscard]] Fault describe_repeat(select::Id id) const;
  /// Without a fit, it was read, but has too many digits.
  [[nodiscard]] Fault describe_misfit(const Member& member, std::string_view text, std::optional<table::Fit> fit) const;

 private:
  select::Id add_child(const NameTable::Key& key, const xml::Name& name, xml::NamespaceId own);
  void follow_rules(Member& member);
  static void follow_field(Member& member, const table::FieldSettings& field);

  select::Prefixes* prefixes_;
  xml::Reader* reader_;
  const Limits* limits_;
  select::StepTree steps_;
  std::vector<Rule> rules_;
  Value arrays_ = Value::array();
  NameTable names_;
  std::vector<Member> members_;
  std::size_t name_bytes_ = 0;
  bool is_sampling_ = false;
};

}  // namespace rowtree::objects
