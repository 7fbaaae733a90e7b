#pragma once

namespace rundown::http {

/// Fits the process for many threads that each hold little, and holds back SIGINT and SIGTERM for `await_stop_signal`.
/// Call it before any thread starts.
void prepare_process();

/// Returns at the first SIGINT or SIGTERM. A second one ends the process at once.
void await_stop_signal();

}  // namespace rundown::http
