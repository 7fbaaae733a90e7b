#include "service/sync/reply_fields.hpp"

#include <nlohmann/json.hpp>

namespace rundown::sync {
namespace {

nlohmann::json parsed_or_discarded(std::string_view json) { return nlohmann::json::parse(json, nullptr, false); }

std::string member_text(const nlohmann::json& object, std::string_view name) {
  const auto member = object.find(name);
  if (member == object.end()) return {};
  if (member->is_number_integer()) return std::to_string(member->get<std::int64_t>());
  std::string text = member->is_string() ? member->get<std::string>() : "";
  // These go into headers, messages and the database.
  std::erase_if(text, [](unsigned char byte) { return byte < ' '; });
  return text;
}

}  // namespace

std::string field_of(std::string_view json, std::string_view name) {
  return member_text(parsed_or_discarded(json), name);
}

std::map<std::string, std::string> workflow_names_in(std::string_view json) {
  const auto page = parsed_or_discarded(json);
  std::map<std::string, std::string> names;
  if (const auto workflows = page.find("workflows"); workflows != page.end()) {
    for (const auto& workflow : *workflows) {
      // A workflow without a name is listed under its path on GitHub, and under its file's name on Gitea.
      const auto key = member_text(workflow, "id");
      const auto name = member_text(workflow, "name");
      if (name != key && name != member_text(workflow, "path")) names.emplace(key, name);
    }
  }
  return names;
}

}  // namespace rundown::sync
