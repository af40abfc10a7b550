#include "jobs/xml/xml_to_tables.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "from_xml/flatten/way_back.h"
#include "jobs/xml/xml_job.h"

namespace rowtree {
namespace {

class XmlToTables : public XmlJob {
 public:
  XmlToTables(const Value& options, Ports& ports, XmlTable::Factory make_table, bool is_several)
      : XmlJob(options, ports), make_table_(make_table), is_several_(is_several) {
    for (const Value& table : options["tables"].items()) {
      layouts_.push_back(read_layout(table, ports.limits));
      names_.emplace_back(table["name"].text());
    }
    if (layouts_.empty()) layouts_.push_back(read_layout(options, ports.limits));
    sweeps_ = std::ranges::any_of(layouts_, &flatten::Layout::needs_outline) ? 2 : 1;
  }

  [[nodiscard]] int sweeps() const override { return sweeps_; }

  void begin_sweep(int sweep) override {
    if (sweep + 1 < sweeps_) {
      begin_discovery(layouts_);
      if (!is_related()) return;
      const bool is_guarded = options_["format"].text() == "zip" && options_["escapeFormulas"].boolean();
      discovery_->outline().set_watcher(way_back_.emplace(discovery_->outline(), ports_.limits, is_guarded));
      return;
    }
    if (discovery_) complete_layouts();
    pass_.emplace(layouts_, prefixes_, document_, ports_.limits, ports_.budget);
    open_tables();
    ports_.diagnostics().publish("namespaces", prefixes_.bindings());
    if (is_several_) return;
    ports_.diagnostics().publish("columns", layouts_.front().columns.described());
    report_record(layouts_.front());
  }

  void begin_file() override {
    if (discovery_) return begin_file_to_discover();
    pass_->begin_file(ports_.diagnostics());
    for (const auto& table : tables_) table->begin_file();
    current_ = 0;
    rows_before_file_ = rows_written();
  }

  [[nodiscard]] int passes() const override { return tables_.empty() ? 1 : tables_.front()->passes(); }

  Status run() override {
    if (discovery_) return discover();
    try {
      const Status step = write_tables();
      sum_up();
      return step;
    } catch (const Error&) {
      sum_up();
      throw;
    }
  }

  void undo_file() override {
    if (discovery_) return;
    pass_->restart(ports_.diagnostics());
    for (const auto& table : tables_) table->undo_file();
  }

  void end_sweep() override {
    if (discovery_) return;
    pass_->warn(ports_.diagnostics());
    if (!is_several_) return;
    Value described = Value::array();
    for (std::size_t at = 0; at < tables_.size(); ++at) {
      ports_.outputs.close(tables_[at]->out());
      described.push(Value::object({{"name", names_[at]},
                                    {"nodePath", layouts_[at].record_paths_text()},
                                    {"columns", layouts_[at].columns.described()},
                                    {"rowsWritten", tables_[at]->rows_written()}}));
    }
    ports_.diagnostics().publish("tables", std::move(described));
  }

 private:
  [[nodiscard]] bool is_related() const { return is_several_ && options_["tables"].is_null(); }

  void complete_layouts() {
    const flatten::Outline& outline = discovery_->outline();
    if (!outline.has_documents()) {
      // Every file has failed.
      layouts_.clear();
    } else if (is_related()) {
      flatten::RelatedTables related = flatten::find_related_tables(outline, layouts_.front(), prefixes_);
      const Value mapping = way_back_->mapping(related, ports_.diagnostics());
      if (!mapping.is_null()) ports_.diagnostics().publish("mapping", mapping);
      layouts_ = std::move(related.layouts);
      names_ = std::move(related.names);
    } else {
      for (flatten::Layout& layout : layouts_) {
        if (layout.needs_outline()) discovery_->complete(layout, prefixes_, ports_.diagnostics());
      }
    }
    is_several_ |= layouts_.empty();
    way_back_.reset();
    discovery_.reset();
  }

  void open_tables() {
    const std::span<const Value> chosen = options_["tables"].items();
    std::vector<std::uint8_t> used;
    for (std::size_t at = 0; at < layouts_.size(); ++at) {
      const Value& options = chosen.empty() ? options_ : chosen[at];
      const std::span<const std::string> keys = options["overrides"].keys();
      used.resize(keys.size());
      const std::string name = is_several_ ? names_[at] : "";
      Buffer& out = is_several_ ? ports_.outputs.open(name) : ports_.output;
      tables_.push_back(make_table_({&options, &ports_, &*pass_, at, &layouts_[at], &out, name}, used));
      // Related tables share their overrides.
      if (chosen.empty() && at + 1 < layouts_.size()) continue;
      for (std::size_t key = 0; key < keys.size(); ++key) {
        if (used[key] == 0) warn_of_override(keys[key], ports_.diagnostics());
      }
      used.clear();
    }
  }

  [[gnu::noinline]] Status write_tables() {
    while (current_ < tables_.size()) {
      const Status next = tables_[current_]->write();
      if (next == Status::dropped) {
        current_ = pass_->table();
      } else if (next == Status::end) {
        for (current_ = 0; current_ < tables_.size() && tables_[current_]->has_ended();) ++current_;
      } else {
        return next == Status::need_input ? Status::need_input
               : next == Status::paused   ? Status::paused
                                          : Status::rewind;
      }
    }
    return Status::end;
  }

  [[nodiscard]] std::uint64_t rows_written() const {
    std::uint64_t count = 0;
    for (const auto& table : tables_) count += table->rows_written();
    return count;
  }

  void sum_up() {
    for (const auto& table : tables_) table->flush();
    ports_.report.counts.rows_read = pass_->record_count();
    ports_.report.counts.rows_written = rows_written() - rows_before_file_;
  }

  XmlTable::Factory make_table_;
  bool is_several_;
  int sweeps_ = 1;
  std::vector<flatten::Layout> layouts_;
  std::vector<std::string> names_;
  std::optional<flatten::WayBack> way_back_;
  std::optional<flatten::TablePass> pass_;
  std::vector<std::unique_ptr<XmlTable>> tables_;
  std::size_t current_ = 0;
  std::uint64_t rows_before_file_ = 0;
};

/// For options that ask for no stage, whose code this module lacks.
template <bool IsSeveral>
std::unique_ptr<Job> make_plain(const Value& options, Ports& ports) {
  const XmlTable::Factory make_table = [](XmlTable::Parts parts, std::vector<std::uint8_t>& /*used_overrides*/) {
    return std::make_unique<XmlTable>(std::move(parts));
  };
  return make_xml_to_tables(options, ports, make_table, IsSeveral);
}

const JobKind kCsv{"xml-to-csv-plain", make_plain<false>};
const JobKind kCsvTables{"xml-to-tables-plain", make_plain<true>};

}  // namespace

std::unique_ptr<Job> make_xml_to_tables(const Value& options, Ports& ports, XmlTable::Factory make_table,
                                        bool is_several) {
  return std::make_unique<XmlToTables>(options, ports, make_table, is_several);
}

}  // namespace rowtree
