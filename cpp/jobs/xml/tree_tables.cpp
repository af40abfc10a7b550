#include "jobs/xml/tree_tables.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "from_xml/flatten/table_pass.h"
#include "from_xml/related/mapping.h"
#include "from_xml/related/rows.h"
#include "jobs/table_settings.h"
#include "jobs/xml/column_overrides.h"
#include "jobs/xml/xml_job.h"

namespace rowtree {
namespace {

class TreeTables final : public table::TreeReader, XmlReading {
  /// Calls `action` with whichever pass gives the rows.
  decltype(auto) with_pass(auto action) { return related_rows_ ? action(*related_rows_) : action(*pass_); }

 public:
  TreeTables(const Reading& reading, bool may_be_several)
      : XmlReading(reading.options, reading.ports, reading.input),
        chosen_(may_be_several ? options_["tables"].items() : std::span<const Value>()),
        is_related_(may_be_several && options_["tables"].text() == "all"),
        may_take_related_(may_be_several && options_["mayTakeRelated"].boolean()) {
    for (const Value& table : chosen_) {
      layouts_.push_back(read_layout(table, ports_.limits));
      names_.emplace_back(table["name"].text());
    }
    if (!layouts_.empty()) return;
    layouts_.push_back(read_layout(options_, ports_.limits));
    names_.emplace_back();
  }

  [[nodiscard]] bool needs_outline() const override {
    return std::ranges::any_of(layouts_, &flatten::Layout::needs_outline);
  }

  void begin_outline() override {
    begin_discovery(layouts_);
    if (!is_related_ &&
        !(may_take_related_ && layouts_.front().record_paths.empty() && layouts_.front().pivots.empty()))
      return;
    const bool is_guarded = options_["to"].text() == "csv" && options_["escapeFormulas"].boolean();
    discovery_->outline().set_watcher(survey_.emplace(discovery_->outline(), ports_.limits, is_guarded));
  }

  Status outline() override { return discover(); }

  void begin_tables(Diagnostics diagnostics) override {
    if (is_outlining()) complete_layouts();
    if (plan_) {
      related_rows_.emplace(discovery_->outline(), *plan_, ports_.limits);
    } else {
      pass_.emplace(layouts_, prefixes_, document_, ports_.limits, ports_.budget);
    }
    match_overrides(diagnostics);
    if (diagnostics.is_repeat() || layouts_.empty()) return;
    diagnostics.publish("namespaces", prefixes_.bindings());
    if (is_several()) return;
    diagnostics.publish("columns", layouts_.front().columns.described());
    report_record(layouts_.front());
  }

  [[nodiscard]] std::span<const std::string> names() const override { return names_; }

  [[nodiscard]] const Value& options_of(std::size_t table) const override {
    return chosen_.empty() ? options_ : chosen_[table];
  }

  void begin_file(Diagnostics diagnostics) override {
    if (is_outlining()) return begin_file_to_discover();
    with_pass([&](auto& pass) { pass.begin_file(diagnostics); });
  }

  std::unique_ptr<table::RowSource> open(std::size_t table, table::Settings& settings, bool needs_lines,
                                         Diagnostics diagnostics) override {
    if (needs_lines) with_pass([](auto& pass) { pass.count_lines(); });
    settings.overrides = overrides_[table].fields;
    // Documents write numbers with a point, unless an option says otherwise.
    if (settings.spelling.decimal_mark == 0) settings.spelling.decimal_mark = '.';
    // One table cannot go back to the document's start while others are read, so it holds its sample.
    if (layouts_.size() > 1) settings.sample_rows = std::min(settings.sample_rows, table::Settings::kAllRows - 1);
    return with_pass([&]<class Pass>(Pass& pass) -> std::unique_ptr<table::RowSource> {
      return std::make_unique<flatten::TableRows<Pass>>(pass, table, diagnostics);
    });
  }

  std::size_t waiting_table() override {
    return with_pass([](auto& pass) { return pass.peek() == Status::row ? pass.table() : table::kNone; });
  }

  [[nodiscard]] std::uint64_t record_count() const override {
    return related_rows_ ? related_rows_->record_count() : pass_->record_count();
  }

  void undo_file() override {
    with_pass([&](auto& pass) { pass.restart(ports_.diagnostics()); });
  }

  void finish(std::span<const std::uint64_t> rows_written) override {
    plan_ ? document_.warn_unmatched({}, ports_.diagnostics()) : pass_->warn(ports_.diagnostics());
    if (!is_several()) return;
    Value described = Value::array();
    for (std::size_t at = 0; at < layouts_.size(); ++at) {
      described.push(Value::object({{"name", names_[at]},
                                    {"nodePath", layouts_[at].record_paths_text()},
                                    {"columns", layouts_[at].columns.described()},
                                    {"rowsWritten", rows_written[at]}}));
    }
    ports_.diagnostics().publish("tables", std::move(described));
  }

 private:
  [[nodiscard]] bool is_several() const { return is_related_ || !chosen_.empty(); }

  /// Related tables keep the outline, and read by it.
  [[nodiscard]] bool is_outlining() const { return discovery_ && !plan_; }

  void plan_related_tables(const flatten::Outline& outline) {
    const related::Plan& plan = plan_.emplace(related::plan_tables(outline, *survey_, ports_.limits, prefixes_));
    const bool is_allowed = std::ranges::any_of(options_["allow"].items(),
                                                [](const Value& code) { return code.text() == "XML_NO_WAY_BACK"; });
    if (plan.is_reversible) {
      related::plan_round_trip(outline, *survey_, plan)
          .publish(ports_.diagnostics(), is_allowed || options_["includeMapping"].boolean());
    }
    layouts_.clear();
    names_.clear();
    for (const related::Table& table : plan.tables) {
      layouts_.push_back({.record_paths = {{.text = related::record_path(outline, table)}}, .columns = table.columns});
      names_.push_back(table.name);
    }
  }

  bool turns_out_related() {
    is_related_ = survey_ && discovery_->holds_several_tables(layouts_.front());
    if (is_related_) {
      ports_.diagnostics().note("XML_RECORD_DETECTED", 0, {"the document holds several tables, and each is written"},
                                {Remedy("nodePath", "chooses one")});
    }
    return is_related_;
  }

  void complete_layouts() {
    const flatten::Outline& outline = discovery_->outline();
    if (!outline.has_documents()) {
      // Every file has failed, or none is a tree.
      layouts_.clear();
      names_.clear();
    } else if (is_related_ || turns_out_related()) {
      return plan_related_tables(outline);
    } else {
      for (flatten::Layout& layout : layouts_) {
        if (layout.needs_outline()) discovery_->complete(layout, prefixes_, ports_.diagnostics());
      }
    }
    survey_.reset();
    discovery_.reset();
  }

  void match_overrides(Diagnostics diagnostics) {
    overrides_.clear();
    std::vector<std::uint8_t> used;
    for (std::size_t at = 0; at < layouts_.size(); ++at) {
      const Value& options = options_of(at);
      const std::span<const std::string> keys = options["overrides"].keys();
      used.resize(keys.size());
      ColumnOverrides& overrides = overrides_.emplace_back();
      if (keys.empty()) continue;
      const table::Settings settings = read_table_settings(options, ports_);
      overrides.match(settings.overrides, layouts_[at].columns.all(), options, used);
      if (plan_) overrides.hide_inner_table(settings.overrides, layouts_[at], layouts_, used);
      // Related tables share their overrides.
      if (chosen_.empty() && at + 1 < layouts_.size()) continue;
      for (std::size_t key = 0; key < keys.size(); ++key) {
        if (used[key] == 0)
          warn_of_override(keys[key], options["overrides"], with_pass([&](auto& pass) { return pass.headings(at); }),
                           diagnostics);
      }
      used.clear();
    }
  }

  std::span<const Value> chosen_;
  bool is_related_;
  /// The output can hold them, should the document turn out to have several.
  bool may_take_related_;
  std::vector<flatten::Layout> layouts_;
  std::vector<std::string> names_;
  std::vector<ColumnOverrides> overrides_;
  std::optional<related::Survey> survey_;
  std::optional<related::Plan> plan_;
  std::optional<related::Rows> related_rows_;
  std::optional<flatten::TablePass> pass_;
};

/// It reads the outline in a pass of its own.
class TreeRows final : public table::RowSource {
 public:
  explicit TreeRows(const Reading& reading)
      : tables_(reading, false), diagnostics_(reading.diagnostics), needs_outline_(tables_.needs_outline()) {
    if (!needs_outline_) {
      begin_rows();
      return;
    }
    tables_.begin_outline();
    tables_.begin_file(diagnostics_);
  }

  Status next() override {
    if (!rows_) {
      if (const Status read = tables_.outline(); read != Status::end) return read;
      begin_rows();
      return Status::rewind;
    }
    const Status read = rows_->next();
    if (read == Status::row) current() = rows_->row();
    if (read == Status::end && !std::exchange(has_ended_, true)) tables_.finish({});
    return read;
  }

  void restart() override { rows_->restart(); }
  [[nodiscard]] int passes() const override { return rows_ ? rows_->passes() + (needs_outline_ ? 1 : 0) : 3; }
  [[nodiscard]] std::optional<std::span<const std::string>> headings() const override { return rows_->headings(); }

 private:
  void begin_rows() {
    tables_.begin_tables(diagnostics_);
    if (tables_.names().empty()) fail("GENERATE_NO_ROWS", {}, {"the document has no record to make a row of"});
    tables_.begin_file(diagnostics_);
    table::Settings unused;
    rows_ = tables_.open(0, unused, true, diagnostics_);
  }

  TreeTables tables_;
  Diagnostics diagnostics_;
  bool needs_outline_;
  std::unique_ptr<table::RowSource> rows_;
  bool has_ended_ = false;
};

}  // namespace

std::unique_ptr<table::TreeReader> open_tree_tables(const Reading& reading) {
  return std::make_unique<TreeTables>(reading, true);
}

std::unique_ptr<table::RowSource> open_tree_rows(const Reading& reading) { return std::make_unique<TreeRows>(reading); }

}  // namespace rowtree
