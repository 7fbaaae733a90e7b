#include "ingest/logs/summary.hpp"

#include <fmt/format.h>

#include "ingest/logs/line_reader.hpp"
#include "ingest/logs/secrets.hpp"
#include "ingest/logs/shape.hpp"
#include "ingest/logs/visible_text.hpp"

namespace rundown::logs {

Rules Rules::built_in() { return Rules(nullptr); }
Result<Rules> Rules::with(std::string_view) { return invalid("this build takes no rule files"); }

Result<Summary> summarize(const ByteSource& log, const Rules&, const SummaryOptions& options) {
  Summary summary;
  LineReader reader(log, options.max_bytes);
  std::string scratch;
  while (const auto raw = reader.next()) {
    ++summary.line_count;
    const auto text = visible_text(split_timestamp(*raw).rest, scratch);
    if (summary.failed || text.empty()) continue;
    summary.excerpt.push_back({summary.line_count, mask_secrets(cut_to(text, 500))});
    if (summary.excerpt.size() > options.lines) summary.excerpt.erase(summary.excerpt.begin());
    summary.failed = text.starts_with("##[error]");
    if (summary.failed || !text.contains("rror")) continue;
    summary.headline = mask_secrets(cut_to(text, 200));
    summary.headline_line = summary.line_count;
    summary.fingerprint = fmt::format("{:016x}", shape_of(text));
  }
  return reader.status().transform([&] { return summary; });
}

}  // namespace rundown::logs
