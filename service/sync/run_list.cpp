#include "service/sync/run_list.hpp"

#include <algorithm>
#include <utility>

#include "ingest/model/text.hpp"
#include "service/sync/reply_fields.hpp"

namespace rundown::sync {
namespace {

using storage::SyncStore;

/// Gitea gives no time of creation: the earliest that it does give stands in, and is never earlier.
std::optional<Time> date_of(const Fact& fact) {
  const auto* run = std::get_if<RunFact>(&fact);
  if (run == nullptr) return std::nullopt;
  const auto& state = run->run.state;
  return run->run.created_at.or_else([&] { return state.started_at; }).or_else([&] { return state.completed_at; });
}

std::string run_id_of(const Fact& fact) {
  const auto* run = std::get_if<RunFact>(&fact);
  return run == nullptr ? "" : run->run.forge_id;
}

std::map<std::string, std::string> fetch_workflow_names(Session& session, const Target& target) {
  std::map<std::string, std::string> names;
  if (session.settings.forge == Forge::forgejo) return names;
  for (std::int64_t page = 1;; ++page) {
    const auto reply =
        session.api.send(target, {repository_path(target) + session.paged("/actions/workflows", page)}).head;
    names.merge(workflow_names_in(reply.body));
    if (!reply.header("link").contains("rel=\"next\"")) return names;
  }
}

}  // namespace

void name_workflows(Session& session, Source& source, std::span<Fact> facts) {
  for (auto& fact : facts) {
    auto* run = std::get_if<RunFact>(&fact);
    if (run == nullptr) continue;
    try {
      if (!source.workflow_names) source.workflow_names = fetch_workflow_names(session, source.target);
    } catch (const ForgeError& error) {
      // Gitea parses each workflow file to answer, and one broken file must not cost us the runs.
      if (error.reach == ForgeError::Reach::forge) throw;
      source.workflow_names.emplace();
    }
    const auto named = source.workflow_names->find(run->workflow.key);
    if (named != source.workflow_names->end()) run->workflow.name = named->second;
  }
}

RunList::RunList(Session& session, Source& source, Options options)
    : session_(session),
      source_(source),
      options_(std::move(options)),
      position_(session.ask([&](const SyncStore& store) { return store.position(source.id); })) {}

void RunList::sweep() {
  const auto first = read_page({}, 1);
  if (session_.settings.forge == Forge::github) {
    sweep_by_time(first);
  } else {
    sweep_by_page(first);
  }
  note_success();
}

void RunList::poll() {
  const auto first = read_page({}, 1);
  if (first.ends_in_new_run && first.memo.total > first.records) return sweep();
  note_success();
}

RunList::Listed RunList::read_page(const std::string& filter, std::int64_t number) {
  const auto path = session_.paged("/actions/runs" + filter, number);
  const auto before = session_.ask([&](const SyncStore& store) { return store.page(source_.id, path); });
  auto page = session_.get(
      source_, {.need = needs::runs, .path = path, .may_be_absent = false, .etag = before ? before->etag : ""});
  if (page.is_unchanged() && before) return {*before};

  Listed listed{.memo = {page.etag, page.total.value_or(0)}, .records = static_cast<std::int64_t>(page.records)};
  for (const auto& fact : page.facts) {
    const auto date = date_of(fact);
    if (!date) continue;
    listed.memo.newest_at = std::max(listed.memo.newest_at.value_or(*date), *date);
    listed.earliest_at = std::min(listed.earliest_at.value_or(*date), *date);
  }
  if (!page.facts.empty()) {
    const auto last = run_id_of(page.facts.back());
    if (parse_integer(run_id_of(page.facts.front())) < parse_integer(last)) listed.earliest_at.reset();
    listed.ends_in_new_run = !session_.ask([&](const SyncStore& store) { return store.has_run(source_.id, last); });
  }

  const auto left_out = std::erase_if(page.facts, [&](const Fact& fact) {
    return options_.drops_older && date_of(fact).value_or(Time::max()) < options_.since;
  });
  name_workflows(session_, source_, page.facts);
  session_.commit(page.facts, [&](SyncStore& store) {
    // An ETag promises that all of the page is stored.
    if (left_out == 0 && !page.etag.empty() && session_.settings.forge == Forge::github) {
      store.save_page(source_.id, path, listed.memo);
    }
  });

  read_ += listed.records;
  total_ = std::max(total_, listed.memo.total);
  if (options_.on_progress) options_.on_progress(read_, total_);
  return listed;
}

void RunList::save_position(const storage::ListPosition& position) {
  position_ = position;
  session_.commit({}, [&](SyncStore& store) { store.save_position(source_.id, position); });
}

void RunList::note_success() {
  session_.commit({}, [&](SyncStore& store) {
    store.save_sync_time(source_.id, session_.edges.now());
    store.save_error(source_.id, source_.trouble);
  });
}

}  // namespace rundown::sync
