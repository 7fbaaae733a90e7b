#include "service/notify/messages.hpp"

#include <ranges>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "ingest/model/text.hpp"

namespace rundown::notify {
namespace {

using reports::Json;

constexpr std::ptrdiff_t most_listed = 5;

/// Slack has no escape for its formatting marks, so users' text goes into a code span, which a backtick would end.
std::string as_code(std::string_view text) {
  std::string span = "`";
  for (const char c : text) {
    switch (c) {
      case '&': span += "&amp;"; break;
      case '<': span += "&lt;"; break;
      case '>': span += "&gt;"; break;
      case '`': span += '\''; break;
      default: span += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  return text.empty() ? "(unnamed)" : span + '`';
}

std::string text_of(const Json& value) { return value.is_string() ? value.get<std::string>() : std::string{}; }

std::string field(const Json& item, const char* name) { return as_code(text_of(item.at(name))); }

std::string commit_text(const Json& sha) { return as_code(short_sha(text_of(sha))); }

/// A commit, as a link where the forge has a page for it.
std::string commit_link(const Json& commit) {
  const auto url = text_of(commit.at("url"));
  const bool is_safe = (url.starts_with("https://") || url.starts_with("http://")) &&
                       url.find_first_of("<>|& \n\r\t") == std::string::npos;
  const auto sha = commit_text(commit.at("commit"));
  return is_safe ? fmt::format("<{}|{}>", url, sha) : sha;
}

std::string bullets(const Json& items, const auto& describe) {
  std::string lines;
  for (const auto& item : items | std::views::take(most_listed)) lines += "\n• " + describe(item);
  if (std::ssize(items) > most_listed) lines += fmt::format("\n• and {} more", std::ssize(items) - most_listed);
  return lines;
}

std::string describe_red(const Json& red) {
  auto line = field(red, "workflow");
  if (!red.at("job").is_null()) line += " / " + field(red, "job");
  if (!red.at("since_commit").is_null()) line += " since " + commit_text(red.at("since_commit"));
  if (!red.at("headline").is_null()) line += ": " + field(red, "headline");
  return line;
}

}  // namespace

std::string branch_message(const Json& branch) {
  const auto subject = fmt::format("{} of {}", field(branch, "branch"), field(branch, "repository"));
  if (branch.at("state") == "red") {
    return fmt::format(":red_circle: {} is red{}", subject, bullets(branch.at("red"), describe_red));
  }
  const auto& latest = branch.at("latest");
  return fmt::format(":large_green_circle: {} is green again{}", subject,
                     latest.is_null() ? "" : ", now at " + commit_link(latest));
}

std::string incident_message(const Json& incident) {
  return fmt::format(":rotating_light: An incident began in {} at {}: {}", field(incident, "repository"),
                     text_of(incident.at("started_at")), field(incident, "title"));
}

std::string unverified_message(const Json& commit) {
  return fmt::format(":grey_question: Commit {} of {} is unverified. Cancelled without a result:{}",
                     commit_link(commit), field(commit, "repository"),
                     bullets(commit.at("missing"), [](const Json& name) { return as_code(text_of(name)); }));
}

}  // namespace rundown::notify
