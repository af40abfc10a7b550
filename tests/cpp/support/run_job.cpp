#include "support/run_job.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "jobs/session.h"

namespace rowtree::testing {
namespace {

std::string_view category_of(char32_t character) {
  if (character < ' ' || character == 0x7F) return "Cc";
  if (character == ' ') return "Zs";
  if (character >= '0' && character <= '9') return "Nd";
  if (character >= 'A' && character <= 'Z') return "Lu";
  return (character >= 'a' && character <= 'z') || character > 0x7F ? "Ll" : "Po";
}

void require_same(const Outcome& whole, const Outcome& cut) {
  if (whole.fingerprint() == cut.fingerprint()) return;
  const std::string message =
      concat({"The result depends on the chunks.\nWhole: ", whole.fingerprint(), "\nCut:   ", cut.fingerprint(), "\n"});
  std::fputs(message.c_str(), stderr);
  std::abort();
}

}  // namespace

bool AsciiHost::in_category(std::string_view category, char32_t character) {
  return category_of(character).starts_with(category);
}

std::optional<std::int32_t> AsciiHost::zone_offset(std::string_view zone, std::int64_t /*unix_seconds*/) {
  return zone == "UTC" ? std::optional(0) : std::nullopt;
}

std::string AsciiHost::change_case(std::string_view text, bool to_upper) {
  std::string changed(text);
  for (char& letter : changed) {
    if (category_of(static_cast<unsigned char>(letter)) == (to_upper ? "Ll" : "Lu") && letter > 0) letter ^= 'a' - 'A';
  }
  return changed;
}

std::string Outcome::fingerprint() const {
  if (!error) return concat({output, "\n", events, summary});
  const Position& at = error->position;
  return concat({error->code, " at ", at.line, ":", at.column, ", byte ", at.byte_offset, ": ", error->cause});
}

Outcome run_job(std::string_view name, const Value& options, std::string_view input, std::size_t first_chunk,
                std::size_t later_chunks) {
  AsciiHost host;
  Session session(std::make_shared<const Value>(options), host);
  Outcome outcome;
  const auto take = [&] {
    session.take();
    outcome.output += session.output();
    outcome.events += session.events();
  };
  const Source source{.format = std::string(options["inputFormat"].text("csv"))};
  session.start(name, source);
  for (int sweep = 0; sweep < session.sweeps(); ++sweep) {
    session.begin_sweep(sweep);
    session.begin_file(source);
    std::string_view rest = input;
    for (Status step = Status::paused; step != Status::end;) {
      step = session.run();
      take();
      if (step == Status::rewind) rest = input;
      if (step != Status::need_input) continue;
      const std::string_view chunk = rest.substr(0, rest.size() == input.size() ? first_chunk : later_chunks);
      if (chunk.empty()) {
        session.end_input();
      } else if (char* room = session.reserve_input(chunk.size())) {
        std::ranges::copy(chunk, room);
        session.commit_input(chunk.size());
      }
      rest.remove_prefix(chunk.size());
    }
    session.end_sweep();
    take();
  }
  Buffer summary;
  session.report().summary().write_json(summary);
  const Counts& counts = session.report().counts;
  outcome.summary = concat({summary.view(), counts.rows_read, " ", counts.rows_written, " ", counts.rows_rejected, " ",
                            counts.rows_skipped, " ", counts.rows_left_out, " ", counts.characters_removed, " ",
                            counts.cells_guarded});
  outcome.error = session.error();
  return outcome;
}

Outcome run_job_every_way(std::string_view name, const Value& options, std::string_view input) {
  Outcome whole = run_job(name, options, input);
  require_same(whole, run_job(name, options, input, 1));
  for (std::size_t cut = 1; cut < input.size(); ++cut) require_same(whole, run_job(name, options, input, cut, kWhole));
  return whole;
}

void check_chunking(std::string_view name, const Value& options, std::string_view input, std::size_t chunk) {
  require_same(run_job(name, options, input), run_job(name, options, input, chunk));
}

}  // namespace rowtree::testing
