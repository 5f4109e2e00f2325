# shellcheck shell=bash
# Starts an R worker with the Rscript in $1, and only watches from then on. R can neither leave its process group nor
# notice, in the middle of user code, that Vonk is gone. This kills it then, with whatever it has started.

if ! command -v "$1" >/dev/null; then
    reason="[CANNOT_START_R] Vonk cannot run Rscript. Install R where Vonk runs, or name it in spark.r.command."
    printf '\0X\0\0\0%b%s' "\\0$(printf %o ${#reason})" "$reason"
    exit 1
fi

parent() {
    local fields
    if [[ -r /proc/$$/stat ]]; then
        read -ra fields </proc/$$/stat && echo "${fields[3]}"
    else
        ps -o ppid= -p $$
    fi
}

finish() {
    kill -KILL -- "-$worker" "-$watcher" 2>/dev/null
    rm -rf -- "$scratch"
}

unset VONK_WORKER_SUPERVISOR
# A killed R cannot remove its temporary files.
scratch=$(mktemp -d "${TMPDIR:-/tmp}/vonk-r-XXXXXX") || exit 1

# Groups of their own keep a terminal's Ctrl-C, which is for the job, away from both.
trap : INT
set -m
# The pipes to Vonk move out of the reach of user code, whose prints go to the server's standard error.
TMPDIR=$scratch "$1" --no-save --no-restore -e 'eval(parse(text=Sys.getenv("VONK_WORKER_TASKS")),new.env(parent=baseenv()))' \
    3<&0 4>&1 </dev/null >&2 &
worker=$!
exec </dev/null >/dev/null 2>&1
(
    while [[ $(parent) -eq $PPID ]]; do sleep 1; done
    kill -KILL -- "-$worker"
    rm -rf -- "$scratch"
) &
watcher=$!
set +m

trap 'finish; exit 143' TERM HUP
# A signal ends the wait early.
while wait "$worker"; code=$?; kill -0 "$worker"; do :; done
finish
exit "$code"
