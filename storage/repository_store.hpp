#pragma once

#include <vector>

#include "ingest/model/records.hpp"
#include "storage/connection.hpp"

namespace rundown::storage {

[[nodiscard]] std::vector<RepositoryRecord> all_repositories(Connection& db);
[[nodiscard]] RepositoryRecord load_repository(Connection& db, Id id);

/// Those on any host that have this forge id, or have ever had this name in any letter case. Oldest first.
[[nodiscard]] std::vector<RepositoryRecord> repositories_known_as(Connection& db, std::string_view name,
                                                                  std::string_view forge_id = {});

/// Inserts if `repository.id` is 0, and sets it.
void save_repository(Connection& db, RepositoryRecord& repository);

void add_repository_name(Connection& db, Id id, std::string_view name);

/// Hands the names, annotations and logs of `from` to `to`, and deletes `from` with its workflows.
/// Its commits must be gone already.
void dissolve_repository(Connection& db, Id from, Id to);

/// The branch with the most pushes among the latest 2,000 runs; empty if there are none.
[[nodiscard]] std::string most_pushed_branch(Connection& db, Id repository_id);

}  // namespace rundown::storage
