#include "support/run_files.h"

#include <algorithm>
#include <iterator>
#include <memory>

#include "jobs/session.h"
#include "support/run_job.h"

namespace rowtree::testing {
namespace {

class Driver {
 public:
  Driver(const Value& options, const std::vector<File>& files, std::size_t chunk)
      : session_(std::make_shared<const Value>(options), host_), files_(files), chunk_(chunk) {}

  Written run(std::string_view job) {
    session_.start(job, source_of(files_.front()));
    for (int sweep = 0; sweep < session_.sweeps() && !session_.error();) {
      const std::size_t errors_before = written_.errors.size();
      const bool is_last = sweep + 1 == session_.sweeps();
      session_.begin_sweep(sweep);
      take(true);
      for (const File& file : files_) {
        if (!session_.error()) take_turn(file, is_last);
      }
      if (!is_last && written_.errors.size() > errors_before) continue;
      session_.end_sweep();
      take(true);
      ++sweep;
    }
    if (session_.error()) written_.errors[""] = session_.error()->code;
    return written_;
  }

 private:
  [[nodiscard]] Source source_of(const File& file) const {
    Source source{.file = file.name, .origin = file.name, .format = file.format, .is_one_of_many = files_.size() > 1};
    if (!file.parts.empty()) source.package = static_cast<std::uint32_t>(&file - files_.data() + 1);
    for (const auto& [name, text] : file.parts) source.part_names += name + '\0';
    return source;
  }

  void take_turn(const File& file, bool is_last) {
    if (files_.size() == 1) return read(file, true);
    if (written_.errors.contains(file.name)) return;
    read(file, false);
    const bool has_failed = session_.error().has_value();
    if (has_failed) written_.errors[file.name] = session_.error()->code;
    if (!is_last && !has_failed) return;
    session_.undo_file(has_failed && is_last);
    take(true);
    if (!has_failed) read(file, true);
  }

  void read(const File& file, bool keeps_output) {
    // By the serial number of a part's reading, or 0 for the file itself.
    std::map<std::uint32_t, std::size_t> offsets;
    session_.begin_file(source_of(file));
    for (Status step = Status::paused; step != Status::end;) {
      step = session_.run();
      take(keeps_output);
      if (step == Status::rewind) offsets[0] = 0;
      if (step != Status::need_input) continue;
      const Part* part = session_.awaited_part();
      const std::string_view text =
          part == nullptr ? file.text : std::next(file.parts.begin(), static_cast<long>(part->index()))->second;
      std::size_t& offset = offsets[part == nullptr ? 0 : part->serial()];
      const std::string_view chunk = text.substr(offset, chunk_);
      offset += chunk.size();
      if (chunk.empty()) {
        session_.end_input();
      } else if (char* room = session_.reserve_input(chunk.size())) {
        std::ranges::copy(chunk, room);
        session_.commit_input(chunk.size());
      }
    }
  }

  void take(bool keeps_output) {
    session_.take();
    if (!keeps_output) return;
    std::string_view bytes = session_.output();
    if (session_.pieces().empty()) written_.output += bytes;
    // Each line is ["name",size] or ["name",size,details], and no name here needs an escape.
    for (std::string_view index = session_.pieces(); !index.empty(); index.remove_prefix(index.find('\n') + 1)) {
      const std::size_t name_end = index.find('"', 2);
      const std::size_t size = std::stoul(std::string(index.substr(name_end + 2, 20)));
      written_.named[std::string(index.substr(2, name_end - 2))] += bytes.substr(0, size);
      bytes.remove_prefix(size);
    }
  }

  AsciiHost host_;
  Session session_;
  const std::vector<File>& files_;
  std::size_t chunk_;
  Written written_;
};

}  // namespace

Written run_files(std::string_view job, const Value& options, const std::vector<File>& files, std::size_t chunk) {
  return Driver(options, files, chunk).run(job);
}

}  // namespace rowtree::testing
