#pragma once

#include <vector>

#include "service/sync/session.hpp"

namespace rundown::sync {

/// What the forge says the target is, under today's names. Stores nothing. Throws ForgeError if there is no such thing.
[[nodiscard]] std::vector<Repository> find_repositories(Session& session, const Target& target);

/// Stores a repository that `find_repositories` gave.
[[nodiscard]] Source adopt(Session& session, Repository repository);

}  // namespace rundown::sync
