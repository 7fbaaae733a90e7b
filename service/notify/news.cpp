#include "service/notify/news.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/notify/messages.hpp"

namespace rundown::notify {
namespace {

using reports::Json;
using reports::Parameters;

/// Filters go by creation, and a job may wait more than a day for a runner before it is cancelled.
constexpr std::chrono::days longest_life{3};

/// The `repo` parameter for an item's repository.
std::string repo_of(const Json& item) {
  const auto name = item.at("repository").get<std::string>();
  return item.at("host").is_null() ? name : item.at("host").get<std::string>() + '/' + name;
}

std::string branch_key(const Json& item) { return repo_of(item) + ' ' + item.at("branch").get<std::string>(); }

Time time_of(const Json& text) { return parse_time(text.get<std::string>()).value(); }

class Gatherer {
 public:
  Gatherer(const reports::Reports& reports, const storage::NotificationStore& known, Time horizon)
      : reports_(reports), known_(known), horizon_(horizon), since_(format_time(horizon - longest_life)) {}

  News gather() && {
    for (const auto& branch : all("status", {})) notice_branch(branch);
    for (const auto& incident : all("incidents", {{"since", since_}})) notice_incident(incident);
    for (const auto& commit : all("commits", {{"since", since_}, {"verdict", "unverified"}})) notice_commit(commit);
    return std::move(news_);
  }

 private:
  void notice_branch(const Json& branch) {
    if (branch.at("branch").is_null()) return;
    const auto key = branch_key(branch);
    default_branches_.insert(key);
    if (branch.at("state") == "unknown") return;

    const bool is_red = branch.at("state") == "red";
    const auto was_red = known_.was_red(key);
    if (was_red == is_red) return;
    news_.is_red[key] = is_red;
    if (is_red ? turned_red_lately(branch) : was_red && ended_lately(branch, "branch", {{"outcome", "success"}})) {
      news_.events.push_back({.subject = "branch " + key, .message = branch_message(branch)});
    }
  }

  void notice_incident(const Json& incident) {
    storage::Event event{fmt::format("incident {} {} {}", incident.at("repository").dump(), incident.at("kind").dump(),
                                     incident.at("fingerprint").dump()),
                         time_of(incident.at("started_at")), time_of(incident.at("ended_at"))};
    if (event.began_at < horizon_ || known_.knows(event)) return;
    event.message = incident_message(incident);
    news_.events.push_back(std::move(event));
  }

  void notice_commit(const Json& commit) {
    if (commit.at("commit").is_null()) return;
    storage::Event event{fmt::format("unverified {} {}", repo_of(commit), commit.at("commit").get<std::string>())};
    if (known_.knows(event)) return;
    if (commit.at("covered") != true && !was_replaced(commit) && ended_lately(commit, "commit", {})) {
      event.message = unverified_message(commit);
    }
    news_.events.push_back(std::move(event));
  }

  /// A workflow that has been failing for long is history, even if it failed again just now.
  [[nodiscard]] bool turned_red_lately(const Json& branch) const {
    return std::ranges::any_of(branch.at("red"), [&](const Json& red) {
      if (time_of(red.at("since")) >= horizon_) return true;
      return red.at("failures") == 1 &&
             ended_lately(branch, "branch",
                          {{"workflow_id", red.at("workflow_id").dump()}, {"outcome", "failure,cancelled"}});
    });
  }

  /// Off the default branch, a push that cancels the one before it is routine.
  [[nodiscard]] bool was_replaced(const Json& commit) const {
    if (commit.at("branch").is_null() || default_branches_.contains(branch_key(commit))) return false;
    const auto newest = page("commits", {{"repo", repo_of(commit)}, {"branch", commit.at("branch")}, {"limit", "1"}});
    return !newest.at("items").empty() && newest.at("items").front().at("commit") != commit.at("commit");
  }

  /// Whether a run or job that shares the item's repository and `field` ended after the horizon.
  [[nodiscard]] bool ended_lately(const Json& item, const char* field, Parameters filter) const {
    filter.insert({{"repo", repo_of(item)},
                   {field, item.at(field)},
                   {"since", since_},
                   {"ended_since", format_time(horizon_)},
                   {"limit", "1"}});
    return !page("runs", filter).at("items").empty() || !page("jobs", filter).at("items").empty();
  }

  [[nodiscard]] Json page(std::string_view report, const Parameters& parameters) const {
    auto answer = reports_.answer(reports::report_named(report), parameters);
    if (!answer) throw std::runtime_error(fmt::format("report {}: {}", report, answer.error().text()));
    return std::move(*answer);
  }

  [[nodiscard]] std::vector<Json> all(std::string_view report, Parameters parameters) const {
    std::vector<Json> items;
    parameters["limit"] = "1000";
    while (true) {
      auto answer = page(report, parameters);
      std::ranges::move(answer.at("items"), std::back_inserter(items));
      if (answer.at("next").is_null()) return items;
      parameters["cursor"] = answer.at("next");
    }
  }

  const reports::Reports& reports_;
  const storage::NotificationStore& known_;
  Time horizon_;
  std::string since_;
  std::set<std::string> default_branches_;
  News news_;
};

}  // namespace

News gather_news(const reports::Reports& reports, const storage::NotificationStore& known, Time horizon) {
  return Gatherer(reports, known, horizon).gather();
}

}  // namespace rundown::notify
