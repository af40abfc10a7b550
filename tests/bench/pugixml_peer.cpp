// pugixml_peer FILE [COLUMNS] > output: XML to CSV on pugixml. With columns it reads the entries of inputs.js, and
// without them it finds those of the root's children.
#include <cstdio>
#include <cstring>
#include <pugixml.hpp>
#include <sstream>
#include <string>
#include <vector>

namespace {

void append_cell(std::string& out, const char* text) {
  const std::size_t plain = std::strcspn(text, ",\"\r\n");
  if (text[plain] == 0) {
    out.append(text, plain);
    return;
  }
  out += '"';
  for (const char* quote = nullptr; (quote = std::strchr(text, '"')) != nullptr; text = quote + 1) {
    out.append(text, quote + 1) += '"';
  }
  out.append(text) += '"';
}

void flush(std::string& out) {
  std::fwrite(out.data(), 1, out.size(), stdout);
  out.clear();
}

void end_row(std::string& out) {
  out += "\r\n";
  if (out.size() > 65'536) flush(out);
}

void write_entries(pugi::xml_node root, const std::string& header, std::string& out) {
  std::vector<std::string> columns;
  std::istringstream list(header);
  for (std::string name; std::getline(list, name, ',');) columns.push_back(name);
  end_row(out += header);
  for (const pugi::xml_node entry : root.children("entry")) {
    append_cell(out, entry.attribute("id").value());
    // The children come in the columns' order, which spares a search for each.
    pugi::xml_node child = entry.first_child();
    for (std::size_t at = 1; at < columns.size(); ++at) {
      out += ',';
      if (std::strcmp(child.name(), columns[at].c_str()) != 0) continue;
      append_cell(out, child.child_value());
      child = child.next_sibling();
    }
    end_row(out);
  }
}

struct Path {
  const char* name = "";
  int column = -1;
  std::vector<Path> children;
  /// Siblings mostly come in one order, so a search starts where the last one ended.
  std::size_t latest = 0;

  Path& child(const char* wanted) {
    for (std::size_t left = children.size(); left > 0; --left) {
      if (std::strcmp(children[latest].name, wanted) == 0) return children[latest];
      if (++latest == children.size()) latest = 0;
    }
    children.push_back({wanted, -1, {}, 0});
    return children.back();
  }
};

template <class Take>
void visit_values(pugi::xml_node element, Path& path, const Take& take) {
  if (*element.value() != 0) take(path, element.value());
  for (const pugi::xml_attribute attribute : element.attributes()) {
    if (std::strncmp(attribute.name(), "xmlns", 5) != 0) take(path.child(attribute.name()), attribute.value());
  }
  for (const pugi::xml_node child : element.children()) {
    child.type() == pugi::node_element ? visit_values(child, path.child(child.name()), take)
                                       : take(path, child.value());
  }
}

void write_records(pugi::xml_node root, std::string& out) {
  Path top;
  std::vector<std::string> cells;
  const auto add_column = [&](Path& path, const char* /*value*/) {
    if (path.column >= 0) return;
    path.column = static_cast<int>(cells.size());
    cells.emplace_back(path.name);
  };
  const auto fill = [&](const Path& path, const char* value) {
    std::string& cell = cells[path.column];
    (cell.empty() ? cell : cell += '|') += value;
  };
  const auto write_row = [&] {
    for (std::string& cell : cells) {
      if (&cell != cells.data()) out += ',';
      if (!cell.empty()) append_cell(out, cell.c_str());
      cell.clear();
    }
    end_row(out);
  };
  for (const pugi::xml_node record : root.children()) visit_values(record, top, add_column);
  write_row();
  for (const pugi::xml_node record : root.children()) {
    visit_values(record, top, fill);
    write_row();
  }
}

}  // namespace

int main(int count, char** arguments) {
  pugi::xml_document document;
  if (count < 2 || !document.load_file(arguments[1], pugi::parse_default | pugi::parse_embed_pcdata)) return 1;
  std::string out;
  count > 2 ? write_entries(document.document_element(), arguments[2], out)
            : write_records(document.document_element(), out);
  flush(out);
}
