#include "from_xml/related/mapping.h"

#include <string>
#include <utility>

#include "from_xml/related/spelling.h"

namespace rowtree::related {
namespace {

constexpr Id kRoot = 1;
/// The most steps that a mapping's path may have.
constexpr std::uint32_t kMostSteps = 200;

class MappingWriter {
 public:
  MappingWriter(const Outline& outline, const Survey& survey, const Plan& plan)
      : outline_(outline),
        survey_(survey),
        plan_(plan),
        spelling_(spell_paths(outline, survey, plan)),
        rows_(plan.tables.size()) {}

  RoundTrip write() {
    add_node(node_of(kRoot), "");
    const xml::Reader& reader = outline_.document().reader();
    if (const std::uint64_t line = reader.skipped_instruction_line(); line > 0)
      lose(line, {"a processing instruction has no cell"});
    if (spelling_.unsure != kNone) lose(spelling_.unsure, " may use a prefix that stands for several namespaces there");

    Value namespaces = Value::object();
    for (const auto& [prefix, uri] : spelling_.declarations[kRoot]) namespaces.add(prefix, uri);
    Value mapping = Value::object({{"root", spelling_.names[kRoot]}, {"namespaces", std::move(namespaces)}});
    if (!reader.prolog().empty()) mapping.add("prolog", reader.prolog());
    mapping.add("exactCells", true)
        .add("findTable", false)
        .add("links", std::move(links_))
        .add("keepEmpty", std::move(kept_empty_));
    if (!order_.keys().empty()) mapping.add("order", std::move(order_));
    add_tables(mapping);
    return {std::move(mapping), std::move(losses_)};
  }

 private:
  [[nodiscard]] std::string_view name_of(Id table) const {
    return table == 0 ? "main" : std::string_view(plan_.tables[table].name);
  }

  [[nodiscard]] std::string column_of(const Route& route, Id column) const {
    return concat({name_of(route.table), ".", plan_.tables[route.table].columns.all()[column].heading});
  }

  void lose(std::uint64_t line, Pieces cause, Remedies remedies = {}) {
    losses_.push_back(make_error("XML_NO_WAY_BACK", {.line = line},
                                 {"the tables cannot give the same XML again: ", concat(cause)}, remedies));
  }

  void lose(Id id, std::string_view cause, Remedies remedies = {}) {
    const Outline::Path& path = outline_[id];
    const std::string text =
        path.is_attribute ? concat({outline_.path_to(path.parent), "/@", path.qualified.view()}) : outline_.path_to(id);
    lose(path.line, {excerpt(text), cause}, remedies);
  }

  /// The order of the links is that of the document.
  void add_node(Node node, const std::string& path) {
    const Route& route = plan_.routes[node];
    const Id id = path_of(node);
    const std::string_view key = path.empty() ? "." : std::string_view(path);
    if (route.is_record) rows_[route.table] = path;
    if (route.value != kNone)
      links_.add(key, route.is_xml ? Value::object({{"xml", column_of(route, route.value)}})
                                   : Value(column_of(route, route.value)));
    if (route.is_flag) links_.add(key, Value::object({{"value", ""}}));
    if (route.marker != kNone)
      kept_empty_.push(Value::object({{"path", path}, {"when", column_of(route, route.marker)}}));
    if (route.is_kept_empty) kept_empty_.push(path);
    if (route.order != kNone) order_.add(path, column_of(route, route.order));
    if (is_text_node(node)) return;

    if (survey_[id].looks_guarded) {
      lose(id, " has a ' that would be taken for the guard of a formula, and removed",
           {Remedy("escapeFormulas", false, "keeps it, and guards no cell")});
    }
    if (outline_[id].depth > kMostSteps) return lose(id, " lies too deep for a mapping");
    const std::string stem = path.empty() ? "" : concat({path, "/"});
    for (const auto& [prefix, uri] : id == kRoot ? std::span<const xml::Declaration>() : spelling_.declarations[id])
      links_.add(concat({stem, "@xmlns", prefix.empty() ? "" : ":", prefix}), Value::object({{"value", uri}}));
    for (const Node child : plan_.order.children[id]) {
      if (plan_.routes[child].table == kNone) continue;
      add_node(child,
               concat({stem, is_text_node(child) ? "#text" : std::string_view(spelling_.names[path_of(child)])}));
    }
  }

  void add_tables(Value& mapping) const {
    std::vector<std::uint8_t> is_parent(plan_.tables.size());
    for (const Table& table : std::span(plan_.tables).subspan(1)) is_parent[table.parent] = 1;
    // An `_id` that no table refers to would count as a column that is left out.
    const Value without_id = Value::object({{kIdColumn, Value::object({{"import", false}})}});
    if (is_parent[0] == 0) mapping.add("overrides", without_id);
    Value others = Value::object();
    for (Id table = 1; table < plan_.tables.size(); ++table) {
      Value other = Value::object({{"parent", name_of(plan_.tables[table].parent)},
                                   {"on", Value::object({{kParentColumn, kIdColumn}})},
                                   {"rowElement", rows_[table]}});
      if (is_parent[table] == 0) other.add("overrides", without_id);
      others.add(plan_.tables[table].name, std::move(other));
    }
    mapping.add("tables", std::move(others));
  }

  const Outline& outline_;
  const Survey& survey_;
  const Plan& plan_;
  const Spelling spelling_;
  Value links_ = Value::object();
  Value kept_empty_ = Value::array();
  Value order_ = Value::object();
  /// By table: the path of its record.
  std::vector<std::string> rows_;
  std::vector<Error> losses_;
};

}  // namespace

void RoundTrip::publish(Diagnostics diagnostics, bool is_wanted) const {
  for (const Error& loss : losses) {
    is_wanted ? diagnostics.warn(loss) : diagnostics.note(loss.code, loss.position.line, {loss.cause}, loss.remedies);
  }
  if (is_wanted || losses.empty()) diagnostics.publish("mapping", mapping);
}

RoundTrip plan_round_trip(const Outline& outline, const Survey& survey, const Plan& plan) {
  return MappingWriter(outline, survey, plan).write();
}

}  // namespace rowtree::related
