#!/usr/bin/env bash
# postgres.sh FOLDER PORT [OPTION...]: becomes a PostgreSQL server on loopback, with its data in FOLDER/data, and ends
# with its parent. Its user is `tester`, with the password `made-up-password`.
set -euo pipefail
cd "$1"

launch=(setpriv --pdeathsig QUIT)
if ((EUID == 0)); then
  # PostgreSQL refuses to run as root.
  chown -R nobody .
  launch+=(--reuid nobody --regid "$(id -g nobody)" --clear-groups)
fi
# env searches PATH as that user, and so passes over a PostgreSQL in a folder that is closed to it, such as /root.
launch+=(env)
if ! "${launch[@]}" postgres --version >/dev/null; then
  echo "No PostgreSQL on PATH can be run without root. Set RUNDOWN_TOOLS to a folder that every user may read." >&2
  exit 1
fi

if [[ ! -d data ]]; then
  echo made-up-password >password
  # A collation that is not bytewise, as on most real servers.
  "${launch[@]}" initdb data --username tester --pwfile password --auth scram-sha-256 --no-sync \
    --encoding UTF8 --locale C --locale-provider icu --icu-locale en >/dev/null
fi

# No test cuts the power, so the operating system's cache is as good as the disk.
exec "${launch[@]}" postgres -D data -h 127.0.0.1 -p "$2" -k '' -c fsync=off "${@:3}"
