// pugixml_peer FILE COLUMNS > output: xml-to-csv on pugixml, for the entries of inputs.js.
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

}  // namespace

int main(int count, char** arguments) {
  pugi::xml_document document;
  if (count != 3 || !document.load_file(arguments[1], pugi::parse_default | pugi::parse_embed_pcdata)) return 1;
  std::vector<std::string> columns;
  std::istringstream list(arguments[2]);
  for (std::string name; std::getline(list, name, ',');) columns.push_back(name);

  std::string out = std::string(arguments[2]) + "\r\n";
  for (const pugi::xml_node entry : document.document_element().children("entry")) {
    append_cell(out, entry.attribute("id").value());
    // The children come in the columns' order, which spares a search for each.
    pugi::xml_node child = entry.first_child();
    for (std::size_t at = 1; at < columns.size(); ++at) {
      out += ',';
      if (std::strcmp(child.name(), columns[at].c_str()) != 0) continue;
      append_cell(out, child.child_value());
      child = child.next_sibling();
    }
    out += "\r\n";
    if (out.size() > 65'536) flush(out);
  }
  flush(out);
}
