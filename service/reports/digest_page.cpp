#include "service/reports/digest_page.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "ingest/model/text.hpp"
#include "service/explain/finding_rules.hpp"
#include "service/reports/printable.hpp"
#include "service/reports/table.hpp"

namespace rundown::reports {
namespace {

std::string escaped(const Json& value, Column::Kind kind = Column::Kind::text) {
  return markdown_text(cell_text(value, kind, Tone::readable));
}

std::string counts_line(std::string_view noun, const Json& counts) {
  const auto number = [&](const char* outcome) { return escaped(counts[outcome], Column::Kind::number); };
  if (counts["total"] == 0) return {};
  return fmt::format("- {}: {} passed, {} failed, {} cancelled\n", counted(counts["total"], noun), number("success"),
                     number("failure"), number("cancelled"));
}

std::string waste_lines(const Json& waste) {
  std::string lines;
  if (const auto causes = escaped(waste["causes"]); !causes.empty())
    lines += fmt::format("- Why cancelled: {}\n", causes);
  if (waste["wasted_seconds"] > 0) {
    lines += fmt::format("- Runner time thrown away: {}, about {}\n",
                         escaped(waste["wasted_seconds"], Column::Kind::seconds),
                         escaped(waste["cost_usd"], Column::Kind::dollars));
  }
  if (waste["wall_seconds"] > 0) {
    lines += fmt::format("- Wall time of cancelled runs whose jobs are unknown: {}\n",
                         escaped(waste["wall_seconds"], Column::Kind::seconds));
  }
  return lines;
}

std::string status_lines(const Json& status) {
  if (status["state"] == "unknown") return {};
  auto lines = fmt::format("- **{} is {}** in {}\n", escaped(status["branch"]), escaped(status["state"]),
                           escaped(status["repository"]));
  for (const auto& red : status["red"]) {
    lines +=
        fmt::format("  - Since {}: {}", escaped(red["since_commit"], Column::Kind::commit), escaped(red["workflow"]));
    if (!red["job"].is_null()) lines += " / " + escaped(red["job"]);
    lines += red["headline"].is_null() ? "\n" : fmt::format(": {}\n", escaped(red["headline"]));
  }
  return lines;
}

std::string unverified_line(const Json& commit) {
  return fmt::format("- Commit {} lacks {}{}\n", escaped(commit["commit"], Column::Kind::commit),
                     markdown_text(explain::first_few(commit["missing"])),
                     commit["covered"] == true ? " (a later commit has them)" : "");
}

std::string incident_line(const Json& incident) {
  return fmt::format("- {}: {}\n", escaped(incident["started_at"]), escaped(incident["title"]));
}

std::string finding_line(const Json& finding) {
  return fmt::format("- **{}.** {} {}\n", escaped(finding["title"]), escaped(finding["evidence"]),
                     escaped(finding["fix"]));
}

std::string failure_line(const Json& failure) {
  return fmt::format("- {} on {}: {}\n", counted(failure["jobs"], "job"), counted(failure["commits"], "commit"),
                     escaped(failure[failure["headline"].is_null() ? "category" : "headline"]));
}

std::string flaky_line(const Json& job) {
  return fmt::format("- {}: {} / {}\n", counted(job["flakes"], "flake"), escaped(job["workflow"]),
                     escaped(job["name"]));
}

}  // namespace

std::string digest_page(const Json& digest) {
  auto page = digest["since"].is_null()
                  ? std::string("## CI rundown\n\n")
                  : fmt::format("## CI rundown since {}\n\n", digest["since"].get<std::string>().substr(0, 10));
  for (const auto& status : digest["status"]) page += status_lines(status);
  const auto counts = counts_line("run", digest["summary"]["runs"]) + counts_line("job", digest["summary"]["jobs"]);
  page += counts.empty() ? "- Nothing ran.\n" : counts + waste_lines(digest["waste"]);

  const auto section = [&](std::string_view heading, const char* key, const auto line) {
    if (!digest[key].empty()) page += fmt::format("\n### {}\n\n", heading);
    for (const auto& item : digest[key]) page += line(item);
  };
  section("Incidents", "incidents", incident_line);
  section("Latest commits left without a result", "unverified", unverified_line);
  section("What to change", "findings", finding_line);
  section("Commonest failures", "failures", failure_line);
  section("Flaky jobs", "flaky", flaky_line);
  return page;
}

}  // namespace rundown::reports
