#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/model/sink.hpp"

namespace rundown::text {

/// Reads what `gh run view` prints without --json: a run, its jobs and their annotations. Its X stands for failed and
/// cancelled alike; only an annotation shows that a job was cancelled.
class GhRunViewReader {
 public:
  explicit GhRunViewReader(Sink& sink) : sink_(sink) {}

  /// Whether `line` was part of such a view.
  bool add(std::string_view line);

  /// Gives the facts of the view so far. Its last line, or the next view's first, does the same.
  void finish();

 private:
  struct ViewedJob {
    Job job;
    std::vector<std::string> messages;
  };

  bool add_job(std::string_view line);
  void add_annotation_line(std::string_view line);

  Sink& sink_;
  std::optional<RunFact> run_;
  std::vector<ViewedJob> jobs_;
  std::map<std::string, std::size_t, std::less<>> job_by_name_;
  bool in_annotations_ = false;
  std::optional<std::string> annotation_;  ///< With its mark, until the line that names its job.
};

}  // namespace rundown::text
