#include "ingest/text/paste.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/format.h>

#include "ingest/model/text.hpp"
#include "ingest/text/link.hpp"
#include "ingest/text/status_line.hpp"

namespace rundown::text {
namespace {

bool is_row_label(std::string_view line) { return line == "Details" || line == "Required"; }

bool is_list_heading(std::string_view line) {
  return line.starts_with("Some checks ") || line.starts_with("All checks ");
}

/// "1.6 KiB", which a file page shows between the statuses and the file.
bool is_file_size(std::string_view line) {
  const auto space = line.find(' ');
  if (space == std::string_view::npos || line.find_first_not_of("0123456789.") != space) return false;
  const auto unit = line.substr(space + 1);
  return unit == "B" || unit == "KiB" || unit == "MiB";
}

/// A login, or a few capitalised words.
bool looks_like_author(std::string_view line) {
  constexpr std::size_t longest_name = 60;
  if (line.empty() || line.size() > longest_name || line.ends_with(':') || line.starts_with('#')) return false;
  if (is_row_label(line) || lower_case(line) == "commit" || line.find_first_not_of("-=_*|") == std::string_view::npos) {
    return false;
  }
  const auto names = split(line, ' ');
  const auto capitalised = [](std::string_view name) { return std::islower(static_cast<unsigned char>(name[0])) == 0; };
  return names.size() == 1 || (names.size() <= 4 && capitalised(names.front()) && capitalised(names.back()));
}

bool has_digits_and_letters(std::string_view word) {
  return !is_number(word) && word.find_first_of("0123456789") != std::string_view::npos;
}

std::string_view without_bullet(std::string_view line) {
  for (const std::string_view bullet : {">", "- ", "* ", "+ ", "| ", "[x] ", "[ ] ", "•", "✓", "✔", "✗", "✘"}) {
    if (line.starts_with(bullet)) return trimmed(line.substr(bullet.size()));
  }
  const auto digits = line.find_first_not_of("0123456789");
  const bool numbered = digits > 0 && digits <= 3 && line.substr(digits).starts_with(". ");
  return numbered ? trimmed(line.substr(digits + 2)) : line;
}

}  // namespace

std::string without_markup(std::string_view line) {
  constexpr std::string_view no_break_space = "\u00a0";
  std::string plain;
  while (!line.empty()) {
    std::size_t taken = 1;
    if (line.starts_with("**")) {
      taken = 2;
    } else if (line.starts_with(no_break_space)) {
      plain += ' ';
      taken = no_break_space.size();
    } else if (line.front() != '`') {
      plain += line.front() == '\t' ? ' ' : line.front();
    }
    line.remove_prefix(taken);
  }
  auto rest = trimmed(plain);
  while (without_bullet(rest).size() < rest.size()) rest = without_bullet(rest);
  return std::string(rest);
}

void PasteReader::add(std::string_view line) {
  auto next = without_markup(line);
  if (next.empty()) return;
  if (!current_.empty()) read_current(next);
  previous_ = std::exchange(current_, std::move(next));
}

void PasteReader::finish() {
  if (!current_.empty()) read_current({});
  end_list();
}

void PasteReader::read_current(std::string_view next) {
  auto status = in_file_ ? std::nullopt : current_status(next);
  const bool is_status = status.has_value();
  if (is_status) {
    list_.statuses.push_back(*std::move(status));
  } else if (auto commit = current_commit(next)) {
    end_list();
    list_.commit = *std::move(commit);
    in_file_ = false;
  } else if (is_list_heading(current_)) {
    // A page can show one list twice. After a file, the list is another page's.
    end_list();
    if (std::exchange(in_file_, false)) list_.commit = {};
  } else if (is_file_size(current_) && !list_.statuses.empty()) {
    in_file_ = true;
  } else if (current_.contains(" added ") && current_.contains(" commit")) {
    in_timeline_ = true;
  } else if (!in_file_) {
    remark_on_current(next);
  }
  previous_was_status_ = is_status;
}

std::optional<Status> PasteReader::current_status(std::string_view next) const {
  if (auto status = parse_status_line(current_)) return status;

  if (const auto context = leading_context(current_); !context.empty()) {
    const auto description = trimmed(std::string_view(current_).substr(context.size()));
    if (description.empty() && !parse_status_line(next)) {
      if (auto wrapped = described(split_context(context), next)) return wrapped;
    }
    if (next != "Details") return std::nullopt;
    auto status = split_context(context);
    status.forge_outcome = description;
    return status;
  }

  // With no event to go by, the lines around must show that this is a row. GitHub repeats the name above it.
  const bool repeats_name = !previous_.empty() && current_.size() > previous_.size() && current_.starts_with(previous_);
  const bool is_row = repeats_name || is_row_label(next);
  if (!is_row && !current_.contains(" / ")) return std::nullopt;
  if (auto status = parse_line_without_event(current_)) {
    const bool named_above = repeats_name && status->name == split_context(previous_).name;
    return named_above || is_row_label(next) || (status->workflow && status->duration) ? status : std::nullopt;
  }
  const auto name = std::string_view(current_).substr(0, current_.find(" — "));
  if (name.size() == current_.size() || current_.contains("Expected — ")) return std::nullopt;
  if (name != previous_ && !is_row_label(next)) return std::nullopt;
  return Status{.name = std::string(name)};
}

std::optional<Commit> PasteReader::current_commit(std::string_view next) const {
  constexpr std::size_t shortest_sha = 7;
  const std::string_view line = current_;
  const auto sha = line.substr(line.rfind(' ') + 1);
  if (sha.size() < shortest_sha || !is_hex(sha)) return std::nullopt;

  // A number, a word such as "defaced", or a hash inside a file or a sentence counts only right above a list.
  const auto before = trimmed(line.substr(0, line.size() - sha.size()));
  const auto label = lower_case(before);
  const bool labelled = label.ends_with("commit") || label.ends_with("commit:");
  const bool stands_alone = (before.empty() || (labelled && !before.contains(' '))) && has_digits_and_letters(sha);
  const bool heads_list = is_list_heading(next) || !leading_context(next).empty();
  if (!heads_list && (!stands_alone || in_file_)) return std::nullopt;
  if (is_number(sha) && sha.size() != shortest_sha && sha.size() != 10 && sha.size() != 40) return std::nullopt;

  Commit commit{.sha = lower_case(sha)};
  const auto author = before.empty() && !previous_was_status_ ? std::string_view(previous_) : before;
  if (!in_timeline_ && !labelled && looks_like_author(author)) commit.author = author;
  return commit;
}

void PasteReader::remark_on_current(std::string_view next) {
  if (is_row_label(current_) || next.starts_with(current_)) return;
  const bool in_list = !list_.statuses.empty() || is_list_heading(previous_);
  if (leading_context(current_).empty() && !(in_list && is_row_label(next))) return;
  // The second half of a row that was wrapped.
  if (previous_was_status_ && described({}, current_)) return;
  sink_.remark(fmt::format("Left out '{}': the text does not show an outcome.", current_));
}

void PasteReader::end_list() {
  if (list_.statuses.empty()) return;
  sink_.fact(PasteFact{.commit = list_.commit, .statuses = std::exchange(list_.statuses, {})});
}

}  // namespace rundown::text
