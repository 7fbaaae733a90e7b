#include "service/cli/views.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "ingest/model/text.hpp"
#include "service/cli/terminal.hpp"
#include "service/reports/printable.hpp"

namespace rundown::cli {
namespace {

using reports::Json;
using Shown = reports::Column::Kind;

std::string shown(const Json& object, const char* field, Shown kind = Shown::text) {
  return reports::printable(reports::cell_text(object.value(field, Json()), kind, reports::Tone::readable));
}

/// The parts that are not empty, with dots between.
std::string dotted(std::vector<std::string> parts) {
  std::erase(parts, "");
  return fmt::to_string(fmt::join(parts, " · "));
}

std::string labelled(std::string_view label, const std::string& value) {
  return value.empty() ? "" : fmt::format("{} {}", label, value);
}

struct View {
  const reports::Report& report;
  const Json& body;
  const Console& console;
  Time now;

  [[nodiscard]] std::string dim_line(std::string_view text) const {
    return text.empty() ? "" : styled(console, text, Style::dim) + "\n";
  }

  [[nodiscard]] std::string next_step(std::string_view command) const {
    return "\n" + dim_line(fmt::format("Next: rundown {}", command));
  }

  [[nodiscard]] std::string table() const {
    auto rows = reports::table_of(report, body, reports::Tone::readable);
    return rows.rows.empty() ? dim_line("None.") : terminal_table(console, std::move(rows), now);
  }

  [[nodiscard]] std::string summary() const {
    std::string text;
    for (const auto* noun : {"run", "job"}) {
      const auto& counts = body[std::string(noun) + "s"];
      text += styled(console, fmt::format("{:<14}", counted(counts["total"], noun)), Style::bold);
      for (const auto* outcome : {"success", "failure", "cancelled", "running", "queued", "skipped", "unknown"}) {
        if (counts[outcome] > 0)
          text += fmt::format("  {} {}", state_text(console, outcome), shown(counts, outcome, Shown::number));
      }
      text += "\n";
    }
    text += fmt::format("{} on {}\n", counted(body["workflows"], "workflow"), counted(body["commits"], "commit"));
    const bool cancelled = body["runs"]["cancelled"] > 0 || body["jobs"]["cancelled"] > 0;
    return cancelled ? text + next_step("cancellations --by cause") : text;
  }

  [[nodiscard]] std::string groups() const {
    const auto& total = body["total"];
    if (body["groups"] == 0) return dim_line("Nothing was cancelled.");
    const auto amount = [&](const char* field, Shown kind, std::string_view what) {
      return total.value(field, 0.0) > 0 ? fmt::format("{} {}", shown(total, field, kind), what) : "";
    };
    const auto headline = dotted({total["runs"] > 0 ? counted(total["runs"], "cancelled run") : "",
                                  total["jobs"] > 0 ? counted(total["jobs"], "cancelled job") : "",
                                  amount("never_started", Shown::number, "never started"),
                                  amount("wasted_seconds", Shown::seconds, "of runner time"),
                                  amount("cost_usd", Shown::dollars, "estimated"),
                                  amount("wall_seconds", Shown::seconds, "of wall time")});
    return fmt::format("{}\n{}\n{}{}", styled(console, headline, Style::bold), dim_line(shown(total, "causes")),
                       table(), next_step("findings"));
  }

  [[nodiscard]] std::string status() const {
    std::string text;
    std::string next = "findings";
    for (const auto& branch : body["items"]) {
      text += fmt::format("{}  {}{}\n", state_text(console, shown(branch, "state")),
                          styled(console, dotted({shown(branch, "repository"), shown(branch, "branch")}), Style::bold),
                          branch["branch_assumed"] == true ? " (taken to be the default branch)" : "");
      for (const auto& red : branch["red"]) {
        text += fmt::format("  {}: {} since {}, {}\n", dotted({shown(red, "workflow"), shown(red, "job")}),
                            counted(red["failures"], "failure"), shown(red, "since_commit", Shown::commit),
                            relative_time(shown(red, "since"), now));
        if (!red["headline"].is_null()) text += paragraph(console, "    ", shown(red, "headline"));
      }
      if (branch["red"].empty()) continue;
      const auto& first = branch["red"].front();
      next = first["job_id"].is_null() ? "commit " + shown(first, "commit", Shown::commit)
                                       : "job " + shown(first, "job_id");
    }
    return text.empty() ? dim_line("Nothing is stored yet.") + next_step("sync OWNER/NAME") : text + next_step(next);
  }

  [[nodiscard]] std::string findings() const {
    std::string text;
    for (int rank = 0; const auto& finding : body["items"]) {
      text += fmt::format(
          "{}{}. {}  {}", rank == 0 ? "" : "\n", rank + 1, styled(console, shown(finding, "title"), Style::bold),
          dim_line(dotted({counted(finding["count"], shown(finding, "unit")), shown(finding, "repository")})));
      text +=
          paragraph(console, "   ", shown(finding, "evidence")) + paragraph(console, "   Fix: ", shown(finding, "fix"));
      const auto yaml = finding["yaml"].is_null() ? "" : finding["yaml"].get<std::string>();
      for (const auto line : split(trimmed(yaml), '\n')) text += "     " + styled(console, line, Style::green) + "\n";
      ++rank;
    }
    return text.empty() ? dim_line("Nothing to change.") : text;
  }

  [[nodiscard]] std::string step_after_commit() const {
    const auto sha = shown(body, "commit", Shown::commit);
    for (const auto& job : body["jobs"]) {
      if (body["verdict"] == "failed" && job["latest"] == true && job["outcome"] == "failure")
        return "job " + shown(job, "id");
    }
    if (!body["missing"].empty()) return "cancellations --by workflow,cause --commit " + sha;
    return (body["jobs"].empty() ? "runs --commit " : "jobs --commit ") + sha;
  }

  [[nodiscard]] std::string commit() const {
    auto text =
        fmt::format("{}  {}\n", state_text(console, body["verdict"].is_null() ? "no verdict" : shown(body, "verdict")),
                    styled(console, dotted({shown(body, "commit", Shown::commit), shown(body, "title")}), Style::bold));
    text += dim_line(dotted({shown(body, "repository"), shown(body, "branch"), shown(body, "author"),
                             relative_time(shown(body, "created_at"), now)})) +
            "\n";
    for (const auto& reason : body["reasons"]) text += paragraph(console, "- ", reason.get<std::string>());
    return text + next_step(step_after_commit());
  }

  [[nodiscard]] std::string run_or_job() const {
    auto text = fmt::format("{}  {}\n", state_text(console, shown(body, "outcome")),
                            styled(console, dotted({shown(body, "workflow"), shown(body, "name")}), Style::bold));
    text += dim_line(dotted(
        {shown(body, "repository"), shown(body, "commit", Shown::commit), shown(body, "branch"), shown(body, "event"),
         labelled("attempt", shown(body, "attempt")), labelled("waited", shown(body, "queue_seconds", Shown::seconds)),
         labelled("ran", shown(body, "run_seconds", Shown::seconds)), relative_time(shown(body, "created_at"), now)}));
    text += dim_line(shown(body, "url"));
    if (const auto& why = body["cancellation"]; !why.is_null()) {
      const auto cause =
          why["cause"] == "unknown" ? "" : fmt::format("{} ({}): ", shown(why, "cause"), shown(why, "certainty"));
      text += "\n" + paragraph(console, "", cause + shown(why, "evidence"));
    }
    if (!body.contains("steps")) return text + next_step("jobs --attempts all --run " + shown(body, "id"));

    if (!body["failure"].is_null()) text += "\n" + paragraph(console, "", shown(body["failure"], "evidence"));
    for (const auto& step : body["steps"]) {
      if (step["outcome"] != "failure" && step["outcome"] != "cancelled") continue;
      text += fmt::format("{} in step {}: {}\n", state_text(console, shown(step, "outcome")), shown(step, "number"),
                          shown(step, "name"));
    }
    const auto& log = body["log"];
    if (log.is_null() || log["state"] == "gone") return text;
    const auto line = log["headline_line"].is_null() ? 1 : log["headline_line"].get<std::int64_t>();
    return text + "\n" + view_of_log_summary(log, console) +
           next_step(fmt::format("log {} --from {}", shown(body, "id"), std::max<std::int64_t>(line - 50, 1)));
  }

  [[nodiscard]] std::string log() const {
    std::string text;
    for (const auto& line : body["items"]) {
      text += fmt::format("{}  {}\n", styled(console, fmt::format("{:>6}", shown(line, "line")), Style::dim),
                          shown(line, "text"));
    }
    return text;
  }

  [[nodiscard]] std::string sources() const {
    std::string text;
    for (const auto& source : body["items"]) {
      const auto ago = [&](const char* field) {
        return source[field].is_null() ? "never" : relative_time(shown(source, field), now);
      };
      const auto count = [&](const char* field) {
        return source[field] == 0 ? "" : shown(source, field, Shown::number) + " " + field;
      };
      text +=
          fmt::format("{}{}  {}", text.empty() ? "" : "\n", styled(console, shown(source, "repository"), Style::bold),
                      dim_line(dotted({shown(source, "host"), "last delivery " + ago("last_delivery_at"),
                                       count("refused"), count("unreadable"), "last sync " + ago("last_sync_at")})));
      if (!source["sync_error"].is_null()) text += paragraph(console, "  Sync error: ", shown(source, "sync_error"));
      for (const auto& gap : source["missing"]) text += paragraph(console, "  Missing: ", gap.get<std::string>());
    }
    return text.empty() ? dim_line("Nothing is stored yet.") + next_step("sync OWNER/NAME") : text;
  }

  [[nodiscard]] std::string digest() const { return reports::document_of(report, body, "markdown").body; }
};

}  // namespace

std::string view_of(const reports::Report& report, const Json& body, const Console& console, Time now) {
  using Views = std::map<std::string_view, std::string (View::*)() const>;
  static const Views everywhere = {
      {"commit", &View::commit}, {"run", &View::run_or_job}, {"job", &View::run_or_job}, {"digest", &View::digest}};
  static const Views on_terminals = {{"summary", &View::summary}, {"cancellations", &View::groups},
                                     {"waste", &View::groups},    {"status", &View::status},
                                     {"log", &View::log},         {"findings", &View::findings},
                                     {"sources", &View::sources}};
  const View view{report, body, console, now};
  if (everywhere.contains(report.command)) return (view.*everywhere.at(report.command))();
  if (!console.out_is_terminal) return piped_table(reports::table_of(report, body, reports::Tone::exact));
  return on_terminals.contains(report.command) ? (view.*on_terminals.at(report.command))() : view.table();
}

std::string view_of_log_summary(const Json& summary, const Console& console) {
  auto text = styled(console, shown(summary, "headline"), Style::bold) + "\n";
  text += styled(console,
                 dotted({shown(summary, "category"), labelled("in", shown(summary, "step")),
                         labelled("silent for", shown(summary, "silent_seconds", Shown::seconds)),
                         labelled("fingerprint", shown(summary, "fingerprint"))}),
                 Style::dim) +
          "\n";
  if (!summary["tests"].empty()) text += paragraph(console, "Tests: ", shown(summary, "tests"));
  for (const auto& place : summary["locations"])
    text += fmt::format("At {}:{}\n", shown(place, "file"), shown(place, "line"));

  for (std::int64_t last = -1; const auto& line : summary["excerpt"]) {
    const std::int64_t number = line["line"];
    if (number != last + 1) text += "\n";
    last = number;
    text += fmt::format(
        "{}  {}\n", styled(console, fmt::format("{:>6}", number), Style::dim),
        styled(console, shown(line, "text"), summary["headline_line"] == number ? Style::red : Style::plain));
  }
  return text;
}

}  // namespace rundown::cli
