// What the flattener says of paths that matched nothing, and of cells that could be misread.
#include <cstddef>
#include <string>

#include "base/message.h"
#include "base/utf8.h"
#include "from_xml/flatten/flattener.h"

namespace rowtree::flatten {
namespace {

constexpr std::size_t kMostUriBytes = 100;
/// Listing paths is slow, and a few records may be the whole of a large document.
constexpr std::uint64_t kMostElementsSeen = 20'000;

/// A name in another default namespace looks as if a bare step should match it, so it is shown as `{uri}name`.
Buffer shown_name(const xml::Reader& reader, bool is_own_namespace) {
  const xml::Name& name = reader.name();
  if (is_own_namespace || !name.prefix().empty()) return Buffer(name.qualified);
  return Buffer(
      concat({"{", utf8::prefix(reader.namespaces().uri(name.namespace_id), kMostUriBytes), "}", name.local()}));
}

std::string describe_unmatched(const path::SeenPaths& seen) {
  const std::string list = seen.list(false);
  return concat({" matched nothing; paths seen in the records: ", list,
                 list.contains('{') ? " (for {uri}name, bind a prefix to the URI in `namespaces`)" : ""});
}

}  // namespace

[[gnu::noinline]] void Flattener::see_in_record(xml::Event event) {
  const xml::Reader& reader = document_.reader();
  if (event == xml::Event::end && unseen_depth_ > 0) {
    --unseen_depth_;
    return;
  }
  if (event == xml::Event::end) {
    seen_.leave();
    if (reader.depth() >= record_depth_) seen_in_records_.leave();
    return;
  }
  if (++elements_seen_ > kMostElementsSeen) {
    ++unseen_depth_;
    return;
  }
  seen_.enter(reader.name().qualified);
  if (reader.depth() > record_depth_) {
    seen_in_records_.enter(shown_name(reader, record_.is_own(reader.name().namespace_id)).view());
  }
  for (const xml::Attribute& attribute : reader.attributes()) {
    seen_in_records_.enter(Buffer(concat({"@", attribute.name.qualified})).view());
    seen_in_records_.leave();
  }
}

void Flattener::warn_at_end() const {
  Report& report = context_->report;
  record_matcher_.warn_unmatched(report, seen_);
  document_.ignored().warn_unmatched(report, seen_);
  if (record_count_ == 0) return;
  left_out_.warn(report, layout_->record_paths.front().text);
  if (explode_.legs.size() > 1 && !has_exploded_) {
    report.warn("XML_PATH_UNMATCHED", 0,
                {"the path ", excerpt(layout_->explode.text()), " in `explode`", describe_unmatched(seen_in_records_)});
  }
  for (std::size_t at = 0; at < sources_.size(); ++at) warn_of_column(layout_->columns.all()[at], sources_[at]);
}

void Flattener::warn_of_column(const Column& column, const Source& source) const {
  const auto warn = [&](const char* code, std::uint64_t line, Pieces cause) {
    context_->report.warn(code, line, {"the column ", excerpt(column.heading), concat(cause)});
  };
  const bool is_outside = source.reach != kNone;
  if (is_outside && surroundings_.comes_too_late(source.reach)) {
    warn("XML_CONTEXT_LATE", 0, {" is blank in some rows: a record gets only the values that come before it"});
  } else if (is_outside && !surroundings_[source.reach].has_matched) {
    warn("XML_PATH_UNMATCHED", 0,
         {" is blank: ", excerpt(column.path.text()), " matched nothing before a record; paths seen: ", seen_.list()});
  } else if (!is_outside && !source.has_matched && column.is_given) {
    warn("XML_PATH_UNMATCHED", 0, {" is blank: ", excerpt(column.path.text()), describe_unmatched(seen_in_records_)});
  }
  if (is_outside && surroundings_[source.reach].has_replaced) {
    warn("XML_CONTEXT_REPLACED", 0,
         {" has only the last of several values before a record; a path with a position, such as [1], in `columns` "
          "picks another"});
  }
  if (source.has_joined && source.separator_line > 0) {
    warn("XML_JOIN_AMBIGUOUS", source.separator_line,
         {" joins values with ", excerpt(join_with_.view()), ", which a value holds too: choose another `joinWith`"});
  }
  if (source.nesting_line > 0) {
    warn("XML_NESTED_REPEATS", source.nesting_line,
         {" joins repeats within repeats, and does not show which belong together: use `explode`, or set `repeated` to "
          "\"columns\""});
  }
}

}  // namespace rowtree::flatten
