// inspectXml: an outline of the document or of its start, and then a short pass for each candidate's preview.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/context.h"
#include "base/utf8.h"
#include "from_xml/flatten/discovery.h"
#include "from_xml/flatten/flattener.h"
#include "from_xml/flatten/layout.h"
#include "from_xml/flatten/outline.h"
#include "from_xml/flatten/repeats.h"
#include "jobs/job.h"

namespace rowtree {
namespace {

using flatten::Flattener;
using flatten::Id;
using flatten::Layout;
using flatten::Outline;

constexpr std::size_t kPreviewCellBytes = 200;

/// Writes one line of JSON for each path, then one for each candidate followed by its rows, then a summary.
class InspectXml final : public Job {
 public:
  explicit InspectXml(Context& context)
      : context_(&context),
        layout_(context.options, context.limits),
        outline_(context, true, sample_end(context.options)),
        most_candidates_(layout_.record_paths.empty() ? context.options["maxCandidates"].integer(1) : 1) {}

  [[nodiscard]] int passes() const override { return 1 + static_cast<int>(most_candidates_); }

  Step run() override {
    if (candidate_count_ == 0) {
      if (!outline_.read()) return Step::need_input;
      write_outline();
    } else if (const std::optional<Step> step = read_preview()) {
      return *step;
    }
    return begin_candidate() ? Step::rewind : Step::done;
  }

 private:
  static std::optional<std::int64_t> sample_end(const Value& options) {
    if (options["sampleBytes"].kind() != Value::Kind::integer) return std::nullopt;
    return options["sampleBytes"].integer();
  }

  void write_line(const char* kind, Value value) {
    Value::object().add(kind, std::move(value)).write_json(context_->output);
    context_->output.push('\n');
  }

  void write_outline() {
    for (Id id = 1; id < outline_.size(); ++id) {
      const Outline::Node& node = outline_[id];
      Value entry = Value::object();
      entry.add("parent", node.parent).add("name", node.qualified.view()).add("count", node.count);
      entry.add("sample", node.sample);
      if (!node.is_attribute) {
        entry.add("step", flatten::step_to(outline_, id, context_->options));
        entry.add("mostPerParent", node.most_per_parent);
        // Left out where it is the parent's, since a long one would be written thousands of times.
        if (node.namespace_id != outline_[node.parent].namespace_id) {
          entry.add("namespace", outline_.namespaces().uri(node.namespace_id));
        }
      }
      write_line("node", std::move(entry));
    }
    const Id detected = flatten::detect_record(outline_);
    const auto read = static_cast<std::int64_t>(context_->input.offset() + context_->input.window().size());
    Value summary = Value::object();
    summary.add("detected", flatten::path_to(outline_, detected, context_->options));
    summary.add("complete", !outline_.stopped_at()).add("bytesInspected", outline_.stopped_at().value_or(read));
    write_line("summary", std::move(summary));
  }

  /// The best element that repeats and comes after the last candidate, and in the end perhaps the detected one's
  /// parent.
  Id next_record() {
    const Id detected = flatten::detect_record(outline_);
    if (record_ == flatten::kNone) return detected;
    if (outline_[record_].most_per_parent < 2) return flatten::kNone;
    const auto precedes = [&](Id left, Id right) {
      return flatten::is_better_record(outline_[left], outline_[right]) ||
             (left < right && !flatten::is_better_record(outline_[right], outline_[left]));
    };
    Id best = flatten::kNone;
    for (Id id = 1; id < outline_.size(); ++id) {
      if (outline_[id].most_per_parent < 2 || !precedes(record_, id)) continue;
      if (best == flatten::kNone || precedes(id, best)) best = id;
    }
    // In a feed of one item, only the likes of its categories repeat.
    const Id parent = outline_[detected].parent;
    return best == flatten::kNone && outline_[detected].has_text && outline_[parent].depth > 1 ? parent : best;
  }

  bool begin_candidate() {
    flattener_.reset();
    if (candidate_count_++ == most_candidates_) return false;
    layout_ = Layout(context_->options, context_->limits);
    if (layout_.record_paths.empty()) {
      record_ = next_record();
      if (record_ == flatten::kNone) return false;
      layout_.record_paths.push_back(
          path::parse_element_path(flatten::path_to(outline_, record_, context_->options), "nodePath"));
    }
    write_candidate(flatten::complete_layout(*context_, outline_, layout_));
    context_->report.muted = true;
    return true;
  }

  void write_candidate(const flatten::Survey& survey) {
    std::uint64_t count = 0;
    for (const Id record : survey.records) count += outline_[record].count;
    std::string node_path;
    for (const path::ElementPath& path : layout_.record_paths)
      node_path += concat({node_path.empty() ? "" : ",", path.text});
    if (count == 0) {
      context_->report.warn(
          "XML_PATH_UNMATCHED", 0,
          {"the path ", excerpt(node_path), " in `nodePath` matched nothing in the part that was read"});
    }
    Value candidate = Value::object();
    candidate.add("nodePath", node_path).add("count", count).add("namespaces", layout_.prefixes.bindings());
    write_line("candidate", std::move(candidate));

    const flatten::Repeats repeats(outline_, survey, layout_);
    for (std::size_t at = 0; at < layout_.columns.all().size(); ++at) {
      const flatten::Column& column = layout_.columns.all()[at];
      Value repeating_steps = Value::array();
      for (std::size_t step = 0; step < column.path.steps.size(); ++step) {
        if (repeats.most(at, step) > 1) repeating_steps.push(step);
      }
      Value entry = Value::object();
      entry.add("heading", column.heading).add("path", column.path_text());
      entry.add("repeatingSteps", std::move(repeating_steps));
      write_line("column", std::move(entry));
    }
  }

  /// Nothing once the preview is complete.
  std::optional<Step> read_preview() {
    if (!flattener_) flattener_ = std::make_unique<Flattener>(*context_, layout_, outline_.stopped_at());
    std::uint64_t& rows = context_->report.counts.rows_written;
    for (; std::cmp_less(rows, context_->options["previewRows"].integer()); ++rows) {
      if (context_->should_pause()) return Step::paused;
      const Flattener::Next next = flattener_->next();
      if (next == Flattener::Next::need_input) return Step::need_input;
      if (next == Flattener::Next::done) break;
      Value row = Value::array();
      for (const PaddedView cell : flattener_->row()) {
        row.push(concat({utf8::prefix(cell, kPreviewCellBytes), cell.size() > kPreviewCellBytes ? "…" : ""}));
      }
      write_line("row", std::move(row));
    }
    return std::nullopt;
  }

  Context* context_;
  Layout layout_;
  Outline outline_;
  std::int64_t most_candidates_;
  std::int64_t candidate_count_ = 0;
  /// The node of the latest candidate, unless `nodePath` is given.
  Id record_ = flatten::kNone;
  std::unique_ptr<Flattener> flattener_;
};

const JobKind kKind{"inspect-xml", make_job<InspectXml>};

}  // namespace
}  // namespace rowtree
