// The wasm boundary, and the only file that knows Emscripten. js/engine/wasm.ts declares the other side.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cmath>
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

std::string to_json(const Value& value) {
  Buffer json;
  value.write_json(json);
  return std::string(json.view());
}

/// Valid until the next call into the wasm.
val view_of(std::string_view bytes) {
  return val(emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data())));
}

class JsHost final : public Host {
 public:
  explicit JsHost(val host) : host_(std::move(host)) {}

  bool in_category(std::string_view category, char32_t character) override {
    return host_.call<bool>("inCategory", std::string(category), static_cast<int>(character));
  }

  std::optional<std::int32_t> zone_offset(std::string_view zone, std::int64_t unix_seconds) override {
    const val offset = host_.call<val>("zoneOffset", std::string(zone), static_cast<double>(unix_seconds));
    return offset.isUndefined() ? std::nullopt : std::optional(offset.as<std::int32_t>());
  }

  std::string month_names(std::string_view locale) override {
    return host_.call<std::string>("monthNames", std::string(locale));
  }

  std::string change_case(std::string_view text, bool to_upper) override {
    return host_.call<std::string>("changeCase", std::string(text), to_upper);
  }

  std::int64_t now() override { return static_cast<std::int64_t>(host_.call<double>("now")); }

 private:
  val host_;
};

Source to_source(const val& from) {
  return {from["file"].as<std::string>(), from["origin"].as<std::string>(), from["format"].as<std::string>(),
          from["isRepeatable"].as<bool>()};
}

/// Undefined stands for the same options as last time: reading them costs as much as a small conversion.
std::shared_ptr<const Value> latest_options(const val& options) {
  static std::shared_ptr<const Value> latest;
  if (!options.isUndefined()) latest = std::make_shared<const Value>(to_value(options));
  return latest;
}

class JsSession {
 public:
  JsSession(const val& options, val host) : host_(std::move(host)), session_(latest_options(options), host_) {}

  void add_input(std::string name, const val& source) { session_.add_input(std::move(name), to_source(source)); }
  int start(const std::string& job, const val& first) {
    session_.start(job, to_source(first));
    return session_.sweeps();
  }
  int begin_sweep(int sweep) {
    session_.begin_sweep(sweep);
    return take();
  }
  int begin_file(const val& source) {
    session_.begin_file(to_source(source));
    return session_.passes();
  }
  int run() {
    const Step step = session_.run();
    return take() | std::to_underlying(step);
  }
  int undo_file(bool has_failed) {
    session_.undo_file(has_failed);
    return take();
  }
  int end_sweep() {
    session_.end_sweep();
    return take();
  }

  [[nodiscard]] std::size_t current_input() const { return session_.current_input(); }
  val reserve(std::size_t count) {
    const char* room = session_.reserve_input(count);
    return room == nullptr ? val::undefined() : view_of({room, count});
  }
  void commit(std::size_t count) { session_.commit_input(count); }
  void end() { session_.end_input(); }

  [[nodiscard]] val output() const { return view_of(session_.output()); }
  [[nodiscard]] val pieces() const { return view_of(session_.pieces()); }
  [[nodiscard]] val events() const { return view_of(session_.events()); }
  [[nodiscard]] double rows() const { return static_cast<double>(session_.report().counts.rows_read); }
  [[nodiscard]] std::string summary() const { return to_json(session_.report().summary()); }
  [[nodiscard]] std::string error() const { return to_json(session_.error()->described()); }

 private:
  /// Says what there is to fetch, above the bits of a `Step`. That spares the driver a call for each.
  int take() {
    session_.take();
    return (session_.output().empty() ? 0 : 4) | (session_.pieces().empty() ? 0 : 8) |
           (session_.events().empty() ? 0 : 16) | (session_.error() ? 32 : 0);
  }

  JsHost host_;
  Session session_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(rowtree) {
  emscripten::class_<JsSession>("Session")
      .constructor<val, val>()
      .function("addInput", &JsSession::add_input)
      .function("start", &JsSession::start)
      .function("beginSweep", &JsSession::begin_sweep)
      .function("beginFile", &JsSession::begin_file)
      .function("run", &JsSession::run)
      .function("undoFile", &JsSession::undo_file)
      .function("endSweep", &JsSession::end_sweep)
      .function("currentInput", &JsSession::current_input)
      .function("reserve", &JsSession::reserve)
      .function("commit", &JsSession::commit)
      .function("end", &JsSession::end)
      .function("output", &JsSession::output)
      .function("pieces", &JsSession::pieces)
      .function("events", &JsSession::events)
      .function("rows", &JsSession::rows)
      .function("summary", &JsSession::summary)
      .function("error", &JsSession::error);
}

}  // namespace rowtree
