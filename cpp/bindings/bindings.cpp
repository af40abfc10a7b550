// The wasm boundary, and the only file that knows Emscripten. js/engine/wasm.ts declares the other side.
#include <emscripten/bind.h>
#include <emscripten/em_macros.h>
#include <emscripten/val.h>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/host.h"
#include "base/value.h"
#include "jobs/session.h"

namespace rowtree {
namespace {

using emscripten::val;

Value to_value(const val& from) {
  if (from.isNull() || from.isUndefined()) return {};
  if (from.isTrue() || from.isFalse()) return from.isTrue();
  if (from.isString() || from.instanceof(val::global("Uint8Array"))) return from.as<std::string>();
  if (from.isNumber()) {
    constexpr double kLargestExact = 0x1p53;
    const auto number = from.as<double>();
    if (std::trunc(number) == number && std::abs(number) <= kLargestExact) return static_cast<std::int64_t>(number);
    return val::global("String")(from).as<std::string>();
  }
  const bool is_array = from.isArray();
  const val list = is_array ? from : val::global("Object").call<val>("keys", from);
  Value made = is_array ? Value::array() : Value::object();
  for (int i = 0, size = list["length"].as<int>(); i < size; ++i) {
    const val item = list[i];
    if (is_array) {
      made.push(to_value(item));
    } else if (const val member = from[item]; !member.isUndefined()) {
      made.add(item.as<std::string>(), to_value(member));
    }
  }
  return made;
}

class JsHost final : public Host {
 public:
  bool in_category(std::string_view category, char32_t character) override {
    return host().call<bool>("inCategory", std::string(category), static_cast<int>(character));
  }

  std::optional<std::int32_t> zone_offset(std::string_view zone, std::int64_t unix_seconds) override {
    const val offset = host().call<val>("zoneOffset", std::string(zone), static_cast<double>(unix_seconds));
    return offset.isUndefined() ? std::nullopt : std::optional(offset.as<std::int32_t>());
  }

  std::string month_names(std::string_view locale) override {
    return host().call<std::string>("monthNames", std::string(locale));
  }

  std::string change_case(std::string_view text, bool to_upper) override {
    return host().call<std::string>("changeCase", std::string(text), to_upper);
  }

  int collate(std::string_view locale, std::string_view left, std::string_view right) override {
    return host().call<int>("collate", std::string(locale), std::string(left), std::string(right));
  }

  std::int64_t now() override {
    if (!now_) now_ = static_cast<std::int64_t>(host().call<double>("now"));
    return *now_;
  }

 private:
  static val host() { return val::module_property("host"); }

  std::optional<std::int64_t> now_;
};

/// An instance runs one job at a time. What the driver has said stays for the next, since reading it from JavaScript
/// costs as much as a small conversion.
struct Instance {
  std::string job;
  std::shared_ptr<const Value> options;
  Source source;
  std::optional<JsHost> host;
  std::optional<Session> session;
  Buffer json;
  std::string_view fetched;
};

Instance instance;

Session& session() { return *instance.session; }

void choose_job(std::string job, const val& options) {
  instance.job = std::move(job);
  instance.options = std::make_shared<const Value>(to_value(options));
}

void describe_source(std::string file, std::string origin, std::string format, bool is_repeatable, bool is_one_of_many,
                     std::uint32_t package, std::string part_names) {
  instance.source = {std::move(file), std::move(origin), std::move(format),    is_repeatable,
                     is_one_of_many,  package,           std::move(part_names)};
}

void add_input(std::string name) { session().add_input(std::move(name), instance.source); }

/// Says what there is to fetch, above the bits of a `Status`. That spares the driver a call for each.
int take() {
  Session& taken = session();
  taken.take();
  return (taken.output().empty() ? 0 : 4) | (taken.pieces().empty() ? 0 : 8) | (taken.events().empty() ? 0 : 16) |
         (taken.error() ? 32 : 0);
}

std::string_view as_json(const Value& value) {
  instance.json.clear();
  value.write_json(instance.json);
  return instance.json.view();
}

enum class Fetched : std::uint8_t { output, pieces, events, error, summary };

std::string_view bytes_of(Fetched part) {
  switch (part) {
    case Fetched::output:
      return session().output();
    case Fetched::pieces:
      return session().pieces();
    case Fetched::events:
      return session().events();
    case Fetched::error:
      return as_json(session().error()->described());
    case Fetched::summary:
      return as_json(session().report().summary());
  }
  std::unreachable();
}

}  // namespace

EMSCRIPTEN_BINDINGS(rowtree) {
  emscripten::function("chooseJob", &choose_job);
  emscripten::function("describeSource", &describe_source);
  emscripten::function("addInput", &add_input);
}

// Calls that pass only numbers are plain exports: through embind they would take a tenth of a small conversion.
extern "C" {

EMSCRIPTEN_KEEPALIVE void open_session() { instance.session.emplace(instance.options, instance.host.emplace()); }
EMSCRIPTEN_KEEPALIVE void close_session() { instance.session.reset(); }

EMSCRIPTEN_KEEPALIVE int start_job() {
  session().start(instance.job, instance.source);
  return session().sweeps();
}
EMSCRIPTEN_KEEPALIVE int begin_sweep(int sweep) {
  session().begin_sweep(sweep);
  return take();
}
EMSCRIPTEN_KEEPALIVE int begin_file() {
  session().begin_file(instance.source);
  return session().passes();
}
EMSCRIPTEN_KEEPALIVE int run_job() {
  const Status step = session().run();
  return take() | std::to_underlying(step);
}
EMSCRIPTEN_KEEPALIVE int undo_file(bool has_failed) {
  session().undo_file(has_failed);
  return take();
}
EMSCRIPTEN_KEEPALIVE int end_sweep() {
  session().end_sweep();
  return take();
}

EMSCRIPTEN_KEEPALIVE std::size_t current_input() { return session().current_input(); }
EMSCRIPTEN_KEEPALIVE std::size_t awaited_part() { return session().awaited_part()->index(); }
EMSCRIPTEN_KEEPALIVE std::uint32_t awaited_serial() { return session().awaited_part()->serial(); }
EMSCRIPTEN_KEEPALIVE bool is_part_open(std::uint32_t serial) { return session().is_part_open(serial); }
EMSCRIPTEN_KEEPALIVE char* reserve_input(std::size_t count) { return session().reserve_input(count); }
EMSCRIPTEN_KEEPALIVE void commit_input(std::size_t count) { session().commit_input(count); }
EMSCRIPTEN_KEEPALIVE void end_input() { session().end_input(); }

EMSCRIPTEN_KEEPALIVE const char* fetch_part(Fetched part) { return (instance.fetched = bytes_of(part)).data(); }
EMSCRIPTEN_KEEPALIVE std::size_t fetched_size() { return instance.fetched.size(); }

EMSCRIPTEN_KEEPALIVE double report_count(std::size_t which) {
  const Counts& counts = session().report().counts;
  const std::array all{counts.rows_read,     counts.rows_written,       counts.rows_rejected, counts.rows_skipped,
                       counts.rows_left_out, counts.characters_removed, counts.cells_guarded};
  return static_cast<double>(all[which]);
}

}  // extern "C"

}  // namespace rowtree
