#include "service/cli/parse.hpp"

#include <algorithm>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "ingest/model/text.hpp"

namespace rundown::cli {
namespace {

std::string overview(const std::vector<Command>& commands) {
  std::string text = "Rundown summarizes CI statuses and logs.\n\nUsage: rundown COMMAND [FLAGS]\n\n";
  for (const auto& command : commands) text += fmt::format("  {:<15}{}\n", command.name, command.summary);
  return text +
         "\nExamples:\n  rundown ingest runs.json\n  rundown cancellations --by workflow --since 7d\n"
         "  rundown serve\n\n`rundown COMMAND --help` has each command's flags and examples.\n";
}

std::string help_page(const Command& command, const std::vector<Flag>& flags) {
  auto text = fmt::format("{}\n\nUsage: rundown {}{}{} [FLAGS]\n\nExamples:\n", command.summary, command.name,
                          command.operands.empty() ? "" : " ", command.operands);
  for (const auto line : split(trimmed(command.examples), '\n')) text += fmt::format("  {}\n", line);
  text += "\nFlags:\n";
  for (const auto& flag : flags) {
    text += fmt::format("  {:<27} {}", fmt::format("--{} {}", flag.name, flag.value), flag.help);
    if (!flag.otherwise.empty()) text += fmt::format(" (default {})", flag.otherwise);
    text += flag.environment.empty() ? "\n" : fmt::format(" [{}]\n", flag.environment);
  }
  return text;
}

/// A database URL in the wrong place may hold a password.
std::string repeatable(std::string_view word) {
  const auto scheme_end = word.find(":/");
  return scheme_end == std::string_view::npos ? std::string(word) : fmt::format("{}://…", word.substr(0, scheme_end));
}

Result<void> check_operands(const Command& command, const std::vector<std::string>& operands) {
  const auto wanted = split(command.operands, ' ');
  const auto required = std::ranges::count_if(wanted, [](std::string_view it) { return !it.starts_with('['); });
  if (std::ssize(operands) < required) return invalid(fmt::format("expected {}", command.operands));
  if (operands.size() > wanted.size() && !command.operands.contains("...")) {
    return invalid(fmt::format("did not expect '{}'", repeatable(operands[wanted.size()])));
  }
  return {};
}

Result<Arguments> parse_arguments(const Command& command, const std::vector<Flag>& flags, std::span<char*> words) {
  Arguments arguments;
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  app.add_option("operands", arguments.operands)->allow_extra_args();
  for (const auto& flag : flags) {
    auto* option = flag.value.empty() ? app.add_flag("--" + flag.name) : app.add_option("--" + flag.name);
    if (flag.repeats) option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (!flag.environment.empty()) option->envname(std::string(flag.environment));
  }
  try {
    app.parse(static_cast<int>(words.size()), words.data());
  } catch (const CLI::ParseError& error) {
    return invalid(repeatable(error.what()));
  }

  std::vector<std::string> names;
  for (const auto& flag : flags) {
    names.push_back("--" + flag.name);
    auto values = app.get_option(names.back())->results();
    if (values.empty() && !flag.otherwise.empty()) values.emplace_back(flag.otherwise);
    if (!values.empty()) arguments.flags[flag.name] = std::move(values);
  }
  for (const auto& extra : app.remaining()) {
    if (extra == "--") continue;
    const auto typed = extra.substr(0, extra.find('='));
    const std::vector<std::string_view> choices(names.begin(), names.end());
    const auto nearest = nearest_word(typed, choices);
    return invalid(
        fmt::format("there is no flag {}{}", typed, nearest ? fmt::format("; did you mean {}?", *nearest) : ""));
  }
  return check_operands(command, arguments.operands).transform([&] { return arguments; });
}

bool asks_for_help(std::string_view word) { return word == "--help" || word == "-h"; }

Exit run_command(const Command& command, std::span<char*> words, bool help, const Console& console) {
  auto flags = command.flags;
  flags.push_back({"db", "PATH|URL", "A SQLite file, or a postgresql:// URL", "RUNDOWN_DB", "rundown.db"});
  if (help || std::ranges::any_of(words, asks_for_help)) {
    console.print(help_page(command, flags));
    return Exit::done;
  }
  const auto arguments = parse_arguments(command, flags, words);
  if (!arguments) {
    return console.fail(fmt::format("{} (see `rundown {} --help`)", arguments.error().text(), command.name),
                        Exit::usage);
  }
  try {
    const auto status = command.run(*arguments, console);
    return std::fflush(console.out) == 0 ? status : console.fail("could not write the output");
  } catch (const std::exception& error) {
    return console.fail(error.what());
  }
}

}  // namespace

Exit run_command_line(const std::vector<Command>& commands, std::span<char*> words, const Console& console) {
  words = words.subspan(std::min<std::size_t>(words.size(), 1));
  const bool help = !words.empty() && (asks_for_help(words.front()) || std::string_view{words.front()} == "help");
  if (help) words = words.subspan(1);
  if (words.empty()) {
    console.print(overview(commands));
    return help ? Exit::done : Exit::usage;
  }
  const std::string_view name = words.front();
  if (name == "--version") {
    console.print("rundown " RUNDOWN_VERSION "\n");
    return Exit::done;
  }
  if (const auto command = std::ranges::find(commands, name, &Command::name); command != commands.end()) {
    return run_command(*command, words, help, console);
  }
  if (name.starts_with('-')) return console.fail("flags go after the command (see `rundown --help`)", Exit::usage);
  std::vector<std::string_view> names;
  names.reserve(commands.size());
  for (const auto& command : commands) names.push_back(command.name);
  return console.fail(fmt::format("there is no command '{}'; {}", repeatable(name), suggest(name, names)), Exit::usage);
}

}  // namespace rundown::cli
