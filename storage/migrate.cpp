#include "storage/migrate.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "embedded/migrations.hpp"
#include "ingest/model/text.hpp"

namespace rundown::storage {
namespace {

std::int64_t version_of(std::string_view file_name) { return parse_integer(file_name.substr(0, 3)).value(); }

std::vector<std::int64_t> applied_versions(Connection& connection) {
  return connection.column<std::int64_t>("SELECT version FROM migrations ORDER BY version");
}

/// Takes the write lock only for a new database, so that reports open beside a busy writer.
std::vector<std::int64_t> read_or_start_history(Connection& connection) {
  try {
    return applied_versions(connection);
  } catch (const Unavailable&) {
    throw;
  } catch (const std::runtime_error&) {
    Transaction transaction(connection, Access::write);
    connection.run_script("CREATE TABLE IF NOT EXISTS migrations (version {id})");
    transaction.commit();
    return applied_versions(connection);
  }
}

}  // namespace

void migrate(Connection& connection) {
  const auto applied = read_or_start_history(connection);
  const auto newest = version_of(embedded::migrations().back().first);
  if (!applied.empty() && applied.back() > newest) {
    throw std::runtime_error(
        fmt::format("the database was written by a newer version of Rundown (schema {}; this one knows up to {}). "
                    "It is unchanged: upgrade Rundown to open it",
                    applied.back(), newest));
  }
  for (const auto& [file_name, sql] : embedded::migrations()) {
    const auto version = version_of(file_name);
    if (std::ranges::contains(applied, version)) continue;
    Transaction transaction(connection, Access::write);
    if (connection.execute("INSERT INTO migrations VALUES (?) ON CONFLICT DO NOTHING", {version}) == 0) continue;
    connection.run_script(sql);
    transaction.commit();
  }
}

}  // namespace rundown::storage
