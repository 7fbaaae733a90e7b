#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/model/facts.hpp"
#include "ingest/model/limits.hpp"
#include "ingest/model/problem.hpp"

namespace rundown::stream {

/// What the caller knows about some input. It fills in what the input does not say.
struct Context {
  /// With a forge, it is the repository that was asked: its forge and host win over the URLs in a reply. Without one,
  /// it only names what has no name.
  Repository repository;
  std::string commit;        ///< Lower-case hex.
  std::string job_forge_id;  ///< Whose annotations these are.
  Limits limits;
};

/// What one document said.
struct Document {
  std::vector<Fact> facts;                  ///< In the order of the input.
  std::vector<Problem> problems;            ///< One for each broken record. The other records are in `facts`.
  std::vector<std::string> remarks;         ///< What the input could not tell, for the user.
  std::optional<std::int64_t> total_count;  ///< As a page states it.
};

/// Reads one JSON document: a forge's REST reply (runs, jobs, annotations, statuses, check runs, repositories), what
/// `gh --json` prints, or a saved webhook body. An empty page or array gives no facts. Broken JSON, and JSON of any
/// other kind, is a Problem. Any thread may call it.
[[nodiscard]] Result<Document> read_document(std::string_view json, const Context& context);

}  // namespace rundown::stream
