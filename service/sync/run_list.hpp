#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "service/sync/periods.hpp"
#include "service/sync/session.hpp"

namespace rundown::sync {

/// Reads one repository's list of runs into the database, newest first. All of it throws ForgeError.
class RunList {
 public:
  struct Options {
    Time since;                ///< How far back to go; `Time{}` is all the way.
    bool drops_older = false;  ///< Leaves out the older runs that come along on a page, though that costs its ETag.
    std::function<void(std::int64_t read, std::int64_t total)> on_progress;
  };

  RunList(Session& session, Source& source, Options options);

  /// Reads what is new, what may have been re-run, and what history is still missing. After a kill, it goes on.
  void sweep();

  /// Reads the first page alone, unless more runs are new than that holds.
  void poll();

 private:
  /// What a page of runs held, whether or not it was sent again.
  struct Listed {
    storage::PageMemo memo;
    std::int64_t records = 0;
    std::optional<Time> earliest_at;  ///< Unknown on an unchanged page, and on one that starts with the oldest run.
    bool ends_in_new_run = false;
  };

  Listed read_page(const std::string& filter, std::int64_t number);
  void save_position(const storage::ListPosition& position);
  void note_success();

  // GitHub: by periods of creation. In github_run_list.cpp.
  void sweep_by_time(const Listed& first);
  void list_period(const Period& period, bool saves_as_it_goes);
  std::int64_t list_part(const Period& part, const Period& period, bool saves_as_it_goes);
  void mark_listed(const Period& period);

  // Gitea and Forgejo: by page numbers. In gitea_run_list.cpp.
  void sweep_by_page(const Listed& first);

  Session& session_;
  Source& source_;
  Options options_;
  std::optional<storage::ListPosition> position_;
  std::int64_t read_ = 0;
  std::int64_t total_ = 0;
};

/// Gives each run its workflow's own name, which runs do not carry. Asks the forge once for each Source.
void name_workflows(Session& session, Source& source, std::span<Fact> facts);

}  // namespace rundown::sync
