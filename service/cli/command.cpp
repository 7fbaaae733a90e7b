#include "service/cli/command.hpp"

#include <cstdlib>

#include <sys/ioctl.h>
#include <unistd.h>

#include "service/reports/printable.hpp"

namespace rundown::cli {

void Console::print(std::string_view text) const { std::fwrite(text.data(), 1, text.size(), out); }

void Console::remark(std::string_view text) const {
  std::fflush(out);
  const auto line = reports::printable(text) + "\n";
  std::fwrite(line.data(), 1, line.size(), err);
}

Exit Console::fail(std::string_view message, Exit status) const {
  remark("rundown: " + std::string(message));
  return status;
}

Console system_console() {
  Console console{.out_is_terminal = isatty(STDOUT_FILENO) != 0, .err_is_terminal = isatty(STDERR_FILENO) != 0};
  const char* no_colour = std::getenv("NO_COLOR");
  console.colour = console.out_is_terminal && (no_colour == nullptr || *no_colour == '\0');
  if (winsize size{}; ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) console.width = size.ws_col;
  return console;
}

}  // namespace rundown::cli
