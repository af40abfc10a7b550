// inspectXml: an outline of the document or of its start, and then a short pass for each candidate's preview.
//
// It writes one line of JSON for each path, then a summary, then one for each candidate followed by its columns and
// rows.
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/json.h"
#include "base/utf8.h"
#include "from_xml/flatten/discovery.h"
#include "from_xml/flatten/record_choice.h"
#include "from_xml/flatten/repeats.h"
#include "from_xml/flatten/table_pass.h"
#include "jobs/job.h"
#include "jobs/xml/from_xml_settings.h"

namespace rowtree {
namespace {

using flatten::Id;

constexpr std::size_t kPreviewCellBytes = 200;

class InspectXml final : public Job {
 public:
  InspectXml(const Value& options, Ports& ports)
      : json_options_(with_json_paths(options, ports.input.source())),
        ports_(&ports),
        json_(ports.output),
        document_(ports.input, read_document_settings(json_options_.is_null() ? options : json_options_, ports)),
        given_(read_layout(json_options_.is_null() ? options : json_options_, ports.limits)),
        layout_(given_),
        discovery_(document_, std::span(&given_, 1), ports.limits, true),
        outline_(discovery_.outline()),
        preview_rows_(options["previewRows"].integer()),
        most_candidates_(given_.record_paths.empty() ? options["maxCandidates"].integer() : 1) {
    if (options["sampleBytes"].kind() == Value::Kind::integer) document_.stop_at(options["sampleBytes"].integer());
  }

  [[nodiscard]] int passes() const override { return 2 + static_cast<int>(most_candidates_); }

  Status run() override {
    if (candidate_count_ == 0) {
      if (!outline_.read()) return Status::need_input;
      choice_ = flatten::choose_record(outline_, given_);
      write_outline();
    } else if (const std::optional<Status> step = read_preview()) {
      return *step;
    }
    if (candidate_count_ > choice_.others.size() || std::cmp_equal(candidate_count_, most_candidates_))
      return Status::end;
    begin_candidate();
    return Status::rewind;
  }

 private:
  JsonWriter& begin_line(const char* kind) { return json_.open_object().key(kind).open_object(); }
  void end_line() { json_.close_object().close_object().end_line(); }

  void write_outline() {
    for (Id id = 1; id < outline_.size(); ++id) {
      const flatten::Outline::Path& path = outline_[id];
      begin_line("node").key("parent").number(path.parent).key("name").text(path.qualified.view());
      json_.key("count").number(static_cast<std::int64_t>(path.count)).key("sample").text(path.sample);
      if (!path.is_attribute) {
        json_.key("step")
            .text(outline_.step_to(id))
            .key("mostPerParent")
            .number(static_cast<std::int64_t>(path.most_per_parent));
        // Left out where it is the parent's, since a long one would be written thousands of times.
        if (path.namespace_id != outline_[path.parent].namespace_id) json_.key("namespace").text(outline_.uri_of(id));
      }
      end_line();
    }
    const auto read = static_cast<std::int64_t>(ports_->input.offset() + ports_->input.window().size());
    begin_line("summary").key("detected").text(choice_.text());
    json_.key("complete")
        .boolean(!document_.stopped_at())
        .key("bytesInspected")
        .number(document_.stopped_at().value_or(read));
    end_line();
  }

  void begin_candidate() {
    const Diagnostics diagnostics = candidate_count_ == 0 ? ports_->diagnostics() : ports_->diagnostics().for_repeat();
    pass_.reset();
    layout_ = given_;
    prefixes_ = document_.prefixes();
    // The first is the given or the detected one.
    if (const std::size_t rank = candidate_count_++; rank > 0) {
      layout_.record_paths.push_back(
          select::parse_element_path(outline_.path_to(choice_.others[rank - 1]), "nodePath"));
      layout_.takes_outside_values = false;
    }
    write_candidate(discovery_.complete(layout_, prefixes_, diagnostics));
    pass_.emplace(std::span(&layout_, 1), prefixes_, document_, ports_->limits, ports_->budget).begin_file(diagnostics);
    pass_->restart(diagnostics.for_repeat());
  }

  void write_candidate(const flatten::Roles& roles) {
    std::int64_t count = 0;
    for (const Id record : roles.records) count += static_cast<std::int64_t>(outline_[record].count);
    const std::string node_path = layout_.record_paths_text();
    if (count == 0 && !layout_.is_record_detected) {
      ports_->diagnostics().warn("XML_PATH_UNMATCHED", 0,
                                 {"the path ", excerpt(node_path), " matched nothing in the part that was read"},
                                 {Remedy("nodePath", choice_.text(), "is the likeliest record")});
    }
    begin_line("candidate").key("nodePath").text(node_path).key("count").number(count);
    json_.key("outsideValues").boolean(layout_.takes_outside_values);
    prefixes_.bindings().write_json(json_.key("namespaces").next());
    discovery_.likely_pivots().write_json(json_.key("pivots").next());
    end_line();

    const flatten::Repeats repeats(outline_, roles, prefixes_, layout_);
    const Value described = layout_.columns.described();
    for (std::size_t at = 0; at < described.items().size(); ++at) {
      described.items()[at].write_json(begin_line("column").key("described").next());
      json_.key("repeatedPaths").open_array();
      select::ColumnPath stem = layout_.columns.all()[at].path;
      for (; !stem.steps.empty(); stem.steps.pop_back()) {
        if (repeats.most(at, stem.steps.size() - 1) > 1) json_.text(stem.text());
      }
      json_.close_array();
      end_line();
    }
  }

  /// Nothing once the preview is complete.
  std::optional<Status> read_preview() {
    flatten::TableRows<flatten::TablePass> rows(*pass_, 0, ports_->diagnostics());
    for (std::uint64_t& count = ports_->report.counts.rows_written; std::cmp_less(count, preview_rows_); ++count) {
      if (ports_->should_pause()) return Status::paused;
      const Status read = rows.next();
      if (read == Status::need_input || read == Status::rewind) return read;
      if (read == Status::end) break;
      json_.open_object().key("row").open_array();
      for (const PaddedView cell : rows.row().cells) {
        json_.text(concat({utf8::prefix(cell, kPreviewCellBytes), cell.size() > kPreviewCellBytes ? "…" : ""}));
      }
      json_.close_array().close_object().end_line();
    }
    return std::nullopt;
  }

  Value json_options_;
  Ports* ports_;
  JsonWriter json_;
  select::Document document_;
  flatten::Layout given_;
  flatten::Layout layout_;
  select::Prefixes prefixes_;
  flatten::Discovery discovery_;
  flatten::Outline& outline_;
  std::int64_t preview_rows_;
  std::int64_t most_candidates_;
  flatten::RecordChoice choice_;
  std::size_t candidate_count_ = 0;
  std::optional<flatten::TablePass> pass_;
};

const JobKind kKind{"inspect-xml", make_job<InspectXml>};

}  // namespace
}  // namespace rowtree
