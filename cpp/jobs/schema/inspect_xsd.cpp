// inspectXsd: lists or searches the items under a path, level by level. It reads no input.
//
// Writes JSON Lines: first what is known of the whole, then each item. `truncated` goes to the report.
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/name_table.h"
#include "base/text.h"
#include "jobs/job.h"
#include "jobs/schema_settings.h"
#include "xsd/load/store.h"
#include "xsd/model/description.h"
#include "xsd/model/items.h"
#include "xsd/model/schema_set.h"

namespace rowtree {
namespace {

using xsd::Item;

/// Past this many items, a search enters only the elements that it has not met on another path.
constexpr std::size_t kMostRepeatedVisits = 200'000;
constexpr std::size_t kMostVisits = 400'000;
constexpr std::size_t kMostOutputBytes = std::size_t{32} << 20;

class InspectXsd final : public Job {
 public:
  InspectXsd(const Value& options, Ports& ports)
      : ports_(ports),
        schemas_(open_schemas(options, ports)),
        root_name_(options["root"].text()),
        path_(options["path"].text()),
        search_(lower_case(options["search"].text())),
        most_depth_(options["depth"].integer()),
        most_items_(options["maxItems"].integer()) {}

  Status run() override {
    Value summary = Value::object();
    Value roots = Value::array();
    Value globals = Value::array();
    for (const xsd::Element* element : schemas_.roots()) roots.push(xsd::describe_root(*element));
    for (const xsd::Element* element : schemas_.globals()) globals.push(element->name.local);
    summary.add("roots", std::move(roots)).add("globalElements", std::move(globals));

    if (root_name_.empty() && schemas_.roots().size() > 1 && path_.empty() && search_.empty()) {
      write(summary.add("root", {}).add("item", {}));
      return Status::end;
    }
    root_.element = &schemas_.root(root_name_);
    const Item& start = descend(path_);
    summary.add("root", root_.element->name.local).add("item", xsd::describe(schemas_, start, start_path_));
    write(summary);
    ports_.diagnostics().publish("truncated", !list_under(start));
    return Status::end;
  }

 private:
  /// An item on the path by which it was reached.
  struct Place {
    const Item* item;
    std::uint32_t parent;
    std::uint32_t depth;
  };

  void write(const Value& line) {
    line.write_json(ports_.output);
    ports_.output.push('\n');
  }

  std::uint32_t& list_number_of(const xsd::Element& element) {
    return list_numbers_[concat({reinterpret_cast<std::uintptr_t>(&element)})];
  }

  const std::vector<Item>& items_under(const Item& item) {
    if (item.element == nullptr) return no_items_;
    std::uint32_t& number = list_number_of(*item.element);
    if (number == 0) {
      lists_.push_back(&store_.make<std::vector<Item>>(xsd::items_of(schemas_, *item.element)));
      number = static_cast<std::uint32_t>(lists_.size());
    }
    return *lists_[number - 1];
  }

  const Item& descend(std::string_view path) {
    const Item* item = &root_;
    while (!path.empty()) {
      const std::string_view step = take_until(path, "/");
      take(path, '/');
      if (step.empty() || step == ".") continue;
      item = &child_at(*item, step);
      start_path_ += concat({start_path_.empty() ? "" : "/", step});
    }
    return *item;
  }

  const Item& child_at(const Item& parent, std::string_view step) {
    std::string_view rest = step;
    std::string name(take_until(rest, "["));
    const std::uint64_t position = take(rest, '[') ? number_up_to(take_digits(rest), xsd::kUnbounded) : 1;
    if (const std::size_t colon = name.find(':'); colon != std::string::npos && !name.starts_with("@xml:")) {
      name = concat({name.starts_with('@') ? "@" : "", std::string_view(name).substr(colon + 1)});
    }
    std::vector<std::string_view> names;
    for (const Item& item : items_under(parent)) {
      if (item.name == name && position >= item.first_position && position - item.first_position < item.max_occurs) {
        return item;
      }
      names.emplace_back(item.name);
    }
    throw Error{.code = "XSD_PATH",
                .cause = concat({"has the step ", excerpt(step), ", but ",
                                 start_path_.empty() ? root_.element->name.local : start_path_,
                                 names.empty() ? " has no items" : " has only ", list_some(names)}),
                .subject = "path"};
  }

  [[nodiscard]] std::string path_of(std::uint32_t place) const {
    std::vector<const Item*> steps;
    for (; place != 0; place = places_[place].parent) steps.push_back(places_[place].item);
    std::string path = start_path_;
    for (; !steps.empty(); steps.pop_back()) path += concat({path.empty() ? "" : "/", steps.back()->step()});
    return path;
  }

  /// A search with a slash is for a path, and its last step begins the item's name.
  [[nodiscard]] bool is_found(const Item& item, std::uint32_t parent) const {
    const std::string name = lower_case(item.name);
    const std::size_t slash = search_.rfind('/');
    if (slash == std::string::npos) return name.contains(search_);
    return name.starts_with(std::string_view(search_).substr(slash + 1)) &&
           lower_case(concat({"/", path_of(parent)})).ends_with(std::string_view(search_).substr(0, slash));
  }

  /// Whether it listed all that there is.
  bool list_under(const Item& start) {
    const bool is_search = !search_.empty();
    std::int64_t listed = 0;
    bool has_skipped = false;
    places_.push_back({.item = &start, .parent = 0, .depth = 0});
    for (std::uint32_t parent = 0; parent < places_.size() && places_[parent].depth < most_depth_; ++parent) {
      const Place place = places_[parent];
      if (place.item->element == nullptr) continue;
      if (places_.size() > kMostVisits) return false;
      if (is_search && places_.size() > kMostRepeatedVisits && list_number_of(*place.item->element) != 0) {
        has_skipped = true;
        continue;
      }
      for (const Item& item : usable_items_under(*place.item)) {
        places_.push_back({.item = &item, .parent = parent, .depth = place.depth + 1});
        if (is_search && !is_found(item, parent)) continue;
        if (++listed > most_items_ || ports_.output.size() > kMostOutputBytes) return false;
        write(xsd::describe(schemas_, item, path_of(static_cast<std::uint32_t>(places_.size() - 1))));
      }
    }
    // Every element was entered on some path, so a search for a name that found nothing has missed nothing.
    return !has_skipped || (listed == 0 && !search_.contains('/'));
  }

  /// An item that has a `problem` has nothing under it.
  const std::vector<Item>& usable_items_under(const Item& item) {
    try {
      schemas_.type_of(*item.element);
    } catch (const Error&) {
      return no_items_;
    }
    return items_under(item);
  }

  Ports& ports_;
  xsd::SchemaSet schemas_;
  const std::string_view root_name_;
  const std::string_view path_;
  const std::string search_;
  const std::int64_t most_depth_;
  const std::int64_t most_items_;
  const std::vector<Item> no_items_;
  Item root_;
  std::string start_path_;
  std::vector<Place> places_;
  xsd::Store store_;
  std::vector<const std::vector<Item>*> lists_;
  /// Places in `lists_`, from 1, by the element's address.
  NameMap list_numbers_;
};

const JobKind kKind{"inspect-xsd", make_job<InspectXsd>};

}  // namespace
}  // namespace rowtree
