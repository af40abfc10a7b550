// Speed: warm
#include "xsd/validate/identity.h"

#include <algorithm>
#include <utility>

#include "base/hints.h"
#include "base/name_table.h"

namespace rowtree::xsd {
namespace {

using Kind = Constraint::Kind;

/// What the tables and the allocator add to each value that is held.
constexpr std::size_t kEntryBytes = 80;
/// Past this many unsettled references, only the first use of each value is remembered.
constexpr std::size_t kMostRepeatedReferences = 50'000;
/// In the note on a key that was handed up: two elements side by side gave it.
constexpr std::uint64_t kContested = 1;

NameTable::Key entry_of(const Buffer& key) { return {.name = key.view()}; }

std::string label_of(const Constraint& constraint) {
  const char* kind = constraint.kind == Kind::unique ? "the unique constraint " : "the key ";
  return concat({constraint.kind == Kind::keyref ? "the keyref " : kind, constraint.name.local});
}

/// "account/@no".
std::string describe_values(const Constraint& constraint) {
  std::string fields;
  for (const Selection& field : constraint.fields) fields += concat({fields.empty() ? "" : ", ", field.source});
  const bool is_one = constraint.fields.size() == 1;
  if (fields == ".") return std::string(constraint.selector.source);
  return concat({constraint.selector.source, is_one ? "/" : " (", fields, is_one ? "" : ")"});
}

}  // namespace

/// One constraint within one element; or, with no constraint, the IDs of the document.
struct IdentityChecker::Scope {
  struct Reference {
    std::string key;
    std::string text;
    std::string path;
    Position position;
  };

  explicit Scope(Budget& budget) : lease(budget) {}

  [[nodiscard]] bool has(const Buffer& key) const {
    if (own_keys != nullptr && own_keys->keys.find(entry_of(key)) != NameTable::kNone) return true;
    const auto id = keys.find(entry_of(key));
    return id != NameTable::kNone && (notes[id] & kContested) == 0;
  }

  const Constraint* constraint = nullptr;
  std::size_t depth = 0;
  /// Even, and rising in the order in which scopes open.
  std::uint64_t number = 0;
  /// Each is noted with its line. Of a keyref: the keys of elements below, each noted with its scope's number.
  NameTable keys;
  std::vector<std::uint64_t> notes;
  /// Where references are settled at once: the key that is declared on the same element.
  const Scope* own_keys = nullptr;
  std::vector<Reference> unsettled;
  NameTable unsettled_keys;
  Lease lease;
};

IdentityChecker::IdentityChecker(CheckedDocument& document, Budget& budget) : document_(document), budget_(budget) {
  key_.reserve(0);
}

IdentityChecker::~IdentityChecker() = default;

bool IdentityChecker::selects(const Selection& selection, std::size_t depth, const QName* attribute) const {
  const std::size_t below = open_.size() - depth;
  for (const Selection::Path& path : selection.paths) {
    if (path.is_at_any_depth ? below < path.steps.size() : below != path.steps.size()) continue;
    if (attribute == nullptr ? path.attribute.has_value() : !path.attribute || !path.attribute->matches(*attribute)) {
      continue;
    }
    const auto matches = [](const NameTest& step, const Open& element) { return step.matches(element.name); };
    if (std::ranges::equal(path.steps, std::span(open_).last(path.steps.size()), matches)) return true;
  }
  return false;
}

std::span<const IdentityChecker::Target> IdentityChecker::near_targets() const {
  std::size_t first = targets_.size();
  while (first > 0 && open_.size() - targets_[first - 1].depth <= reach_) --first;
  return std::span(targets_).subspan(first);
}

void IdentityChecker::start(const QName& name, const Element* declaration) {
  const bool has_constraints = declaration != nullptr && !declaration->constraints.empty();
  if (!is_active() && !has_constraints) return;
  open_.push_back({.name = name, .declaration = declaration});
  if (has_constraints) open_scopes(*declaration);
  for (const auto& scope : scopes_) {
    if (!selects(scope->constraint->selector, scope->depth, nullptr)) continue;
    targets_.push_back(
        {.scope = scope.get(), .depth = open_.size(), .first_field = fields_.size(), .is_excused = false});
    fields_.resize(fields_.size() + scope->constraint->fields.size());
    charge(*scope, scope->constraint->fields.size() * kEntryBytes);
  }
}

ROWTREE_APART void IdentityChecker::open_scopes(const Element& declaration) {
  const std::size_t first = scopes_.size();
  scopes_opened_ += 2;
  for (const Constraint* constraint : declaration.constraints) {
    Scope& scope = *scopes_.emplace_back(std::make_unique<Scope>(budget_));
    scope.constraint = constraint;
    scope.depth = open_.size();
    scope.number = scopes_opened_;
    for (const Selection& field : constraint->fields) {
      for (const Selection::Path& path : field.paths) {
        reach_ = std::max<std::size_t>(reach_, path.is_at_any_depth ? kUnbounded : path.steps.size());
      }
    }
  }
  for (const auto& scope : std::span(scopes_).subspan(first)) {
    for (const auto& other : std::span(scopes_).subspan(first)) {
      if (scope->constraint->referred == other->constraint) scope->own_keys = other.get();
    }
  }
}

bool IdentityChecker::needs_text() const {
  for (const Target& target : near_targets()) {
    for (const Selection& field : target.scope->constraint->fields) {
      if (selects(field, target.depth, nullptr)) return true;
    }
  }
  return false;
}

void IdentityChecker::attribute(const QName& name, const SimpleType& type, std::string_view value) {
  if (type.names_others) check_ids(type, value, &name);
  fill_fields(&name, &type, value, false);
}

void IdentityChecker::end(const SimpleType* type, std::string_view text) {
  if (type != nullptr && type->names_others) check_ids(*type, text, nullptr);
  fill_fields(nullptr, type, text, type == nullptr);
  close_element();
}

void IdentityChecker::end_without_value() {
  fill_fields(nullptr, nullptr, {}, false);
  close_element();
}

void IdentityChecker::excuse() {
  for (Target& target : targets_) target.is_excused = true;
}

void IdentityChecker::fill_fields(const QName* attribute, const SimpleType* type, std::string_view text,
                                  bool is_complex) {
  for (const Target& target : near_targets()) {
    const Constraint& constraint = *target.scope->constraint;
    for (std::size_t i = 0; i < constraint.fields.size(); ++i) {
      if (!selects(constraint.fields[i], target.depth, attribute)) continue;
      Field& field = fields_[target.first_field + i];
      const Element* element = attribute == nullptr ? open_.back().declaration : nullptr;
      const char* objection = nullptr;
      if (element != nullptr && element->is_nillable && constraint.kind == Kind::key) objection = "is nillable";
      if (is_complex) objection = "holds no simple value";
      if (std::exchange(field.is_found, true)) objection = "occurs more than once";
      field.has_value = objection == nullptr && type != nullptr;
      if (objection != nullptr) {
        report("INVALID_KEY", {constraint.fields[i].source, " ", objection, ", which ", label_of(constraint), " on ",
                               describe_values(constraint), " does not allow"});
        excuse();
      } else if (field.has_value) {
        key_.clear();
        type->append_key(key_, text, &document_);
        charge(*target.scope, key_.size() + text.size());
        field.key = key_.view();
        field.text = text;
      }
    }
  }
}

void IdentityChecker::close_element() {
  if (!is_active()) return;
  for (; !targets_.empty() && targets_.back().depth == open_.size(); targets_.pop_back()) {
    close_target(targets_.back());
    fields_.resize(targets_.back().first_field);
  }
  if (scopes_.back()->depth == open_.size()) close_scopes();
  open_.pop_back();
}

void IdentityChecker::close_target(const Target& target) {
  Scope& scope = *target.scope;
  const Constraint& constraint = *scope.constraint;
  const std::span<Field> fields = std::span(fields_).subspan(target.first_field);
  const Selection* lacking = nullptr;
  std::size_t held = 0;
  key_.clear();
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (!fields[i].has_value && lacking == nullptr) lacking = &constraint.fields[i];
    held += kEntryBytes + fields[i].key.size() + fields[i].text.size();
    key_.append(fields[i].key);
    key_.push('\1');
    if (i > 0) fields[0].text.append(", ").append(fields[i].text);
  }
  static_cast<void>(scope.lease.resize(scope.lease.bytes() - held));
  if (lacking != nullptr) {
    if (constraint.kind != Kind::key || target.is_excused) return;
    report("INVALID_KEY", {lacking->source, " is missing, which ", label_of(constraint), " needs"});
    return;
  }
  const std::string_view step = fields.size() == 1 ? std::string_view(constraint.fields[0].plain_path) : "";
  if (constraint.kind == Kind::keyref) {
    add_reference(scope, fields[0].text, step);
  } else {
    add_key(scope, fields[0].text, step);
  }
}

void IdentityChecker::check_ids(const SimpleType& type, std::string_view text, const QName* attribute) {
  if (!ids_) {
    ids_ = std::make_unique<Scope>(budget_);
    ids_->own_keys = ids_.get();
  }
  const std::string step = attribute == nullptr ? "" : concat({"@", attribute->local});
  atoms_.clear();
  type.split(text, &document_, atoms_);
  for (const Atom& atom : atoms_) {
    const std::string_view name = without_outer_spaces(atom.text);
    key_.clear();
    key_.append(name);
    if (atom.type->built_in == "ID") add_key(*ids_, name, step);
    if (atom.type->built_in == "IDREF") add_reference(*ids_, name, step);
  }
}

void IdentityChecker::add_key(Scope& scope, std::string_view text, std::string_view step) {
  const Position position = document_.position();
  charge(scope, key_.size() + kEntryBytes);
  const auto id = scope.keys.intern(entry_of(key_));
  if (id == scope.notes.size()) {
    scope.notes.push_back(position.line);
    for (const auto& outer : scopes_) {
      if (outer->depth < scope.depth && outer->constraint->referred == scope.constraint) hand_up(scope, *outer);
    }
    return;
  }
  const Constraint* constraint = scope.constraint;
  document_.report({.code = "INVALID_DUPLICATE",
                    .position = position,
                    .path = path_to(step),
                    .value = std::string(text),
                    .cause = concat({excerpt(text), " is already on line ", scope.notes[id], ", but ",
                                     constraint == nullptr ? "an ID must be unique in its document"
                                                           : concat({label_of(*constraint), " allows each ",
                                                                     describe_values(*constraint), " once"})})});
}

void IdentityChecker::add_reference(Scope& scope, std::string_view text, std::string_view step) {
  if (scope.own_keys != nullptr && scope.own_keys->keys.find(entry_of(key_)) != NameTable::kNone) return;
  const auto known = scope.unsettled_keys.size();
  if (scope.unsettled_keys.intern(entry_of(key_)) < known && scope.unsettled.size() >= kMostRepeatedReferences) return;
  std::string path = path_to(step);
  charge(scope, (2 * (key_.size() + kEntryBytes)) + text.size() + path.size());
  scope.unsettled.push_back({.key = std::string(key_.view()),
                             .text = std::string(text),
                             .path = std::move(path),
                             .position = document_.position()});
}

ROWTREE_APART void IdentityChecker::close_scopes() {
  std::size_t first = scopes_.size();
  while (first > 0 && scopes_[first - 1]->depth == open_.size()) --first;
  for (const auto& scope : std::span(scopes_).subspan(first)) settle_references(*scope);
  scopes_.resize(first);
}

/// A keyref also sees the keys of the elements below it, but not one that two of them share (Structures 3.11.5).
ROWTREE_APART void IdentityChecker::hand_up(const Scope& keys, Scope& references) {
  const auto id = references.keys.intern(entry_of(key_));
  if (id == references.notes.size()) {
    references.notes.push_back(keys.number);
    charge(references, key_.size() + kEntryBytes);
  }
  // An element's own key goes before those of the elements inside it.
  std::uint64_t& note = references.notes[id];
  const auto is_noted = [&](const auto& scope) { return scope->number == note; };
  if (note >= keys.number) {
    note = keys.number;
  } else if (std::ranges::none_of(scopes_, is_noted)) {
    note |= kContested;
  }
}

void IdentityChecker::settle_references(Scope& scope) {
  const Constraint* constraint = scope.constraint;
  for (Scope::Reference& reference : scope.unsettled) {
    key_.clear();
    key_.append(reference.key);
    if (constraint == nullptr ? scope.keys.find(entry_of(key_)) != NameTable::kNone : scope.has(key_)) continue;
    std::string cause = concat({excerpt(reference.text), " matches ",
                                scope.keys.find(entry_of(key_)) == NameTable::kNone ? "no " : "more than one ",
                                constraint == nullptr ? "ID in the document, which an IDREF must"
                                                      : concat({describe_values(*constraint->referred), ", which ",
                                                                label_of(*constraint), " does not allow"})});
    document_.report({.code = "INVALID_REFERENCE",
                      .position = reference.position,
                      .path = std::move(reference.path),
                      .value = std::move(reference.text),
                      .cause = std::move(cause)});
  }
}

void IdentityChecker::finish() {
  if (ids_) settle_references(*ids_);
  ids_.reset();
}

void IdentityChecker::charge(Scope& scope, std::size_t bytes) {
  if (scope.lease.resize(scope.lease.bytes() + bytes)) return;
  scope.lease.refuse(document_.position(),
                     {"the values of ", scope.constraint == nullptr ? "ID and IDREF" : label_of(*scope.constraint)});
}

std::string IdentityChecker::path_to(std::string_view step) {
  const std::string path = document_.path();
  return concat({path, path.empty() || step.empty() ? "" : "/", step});
}

void IdentityChecker::report(const char* code, Pieces cause) {
  document_.report({.code = code, .position = document_.position(), .path = document_.path(), .cause = concat(cause)});
}

}  // namespace rowtree::xsd
