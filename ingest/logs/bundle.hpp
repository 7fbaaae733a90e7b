#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "ingest/model/byte_source.hpp"
#include "ingest/model/limits.hpp"

namespace rundown::logs {

/// One job's log within a file.
struct JobLog {
  std::string name;             ///< Safe to show. Empty for a plain log; mangled in an archive: see `names_job`.
  std::size_t line_offset = 0;  ///< Add it to a line number of `bytes` to get that of the `gh` output; otherwise 0.
  ByteSource bytes;             ///< Valid during the visit only. It need not be read to its end.
};

/// A Problem stops the splitting and becomes its result.
using JobLogVisitor = std::function<Result<void>(const JobLog&)>;

/// Whether a file that starts so is a zip archive or the output of `gh run view --log`.
[[nodiscard]] bool looks_like_log_bundle(std::string_view first_block);

/// Visits each job of a run's zip archive or of `gh run view --log`. Anything else is one plain log.
/// An archive is held in memory, so it may have `document_bytes` packed and `log_bytes` unpacked.
[[nodiscard]] Result<void> split_logs(const ByteSource& file, const Limits& limits, const JobLogVisitor& visit);

/// Whether `log_name` is what an archive makes of `job_name`: it drops or replaces some characters and cuts long names.
[[nodiscard]] bool names_job(std::string_view log_name, std::string_view job_name);

}  // namespace rundown::logs
