# shellcheck shell=bash
# The way back from an upgrade. A new version is on trial until it has started, and the one before it is kept.

# A link to the version before, with the system's files as they were in its folder system/.
PREVIOUS=$PREFIX/previous
KEPT_BOOKS=$BOOKS/before-upgrade
# What the books held before the new version could play, one description a line.
UNPLAYED=$PREFIX/unplayed
ON_TRIAL=$PREFIX/on-trial
# Shown at each login, since a trial can end after a reboot, with nobody watching.
VERDICT=/etc/motd.d/moes
MOST_FAILED_STARTS=3
STEADY_SECONDS=15 # longer than the service's watchdog

# With the cabinet stopped. Each step says so if it fails, since `set -e` is off in a function that is tested.
keep_way_back() {
    local name old
    old=$(readlink -f "$PREFIX/current")
    act rm -rf "$PREVIOUS" "$UNPLAYED" "$old/system" && act mkdir "$old/system" || return
    for name in "${!FILES[@]}"; do
        [[ ! -e ${FILES[$name]} ]] || act cp "${FILES[$name]}" "$old/system/$name" || return
    done
    act as_moes rm -rf "$KEPT_BOOKS" && act as_moes mkdir "$KEPT_BOOKS" || return
    act as_moes find "$BOOKS" -maxdepth 1 -name 'books.*' ! -name books.lock -exec cp -t "$KEPT_BOOKS" {} + || return
    act mark_unplayed && act sync && point "$PREVIOUS" "$old"
}

# Every coin, stake and payout adds a row, in every format. No version of Moe's is asked, since either may be broken.
count_play() {
    [[ -e $BOOKS/books.sqlite ]] || { echo "0 0 0" && return; }
    as_moes /usr/bin/python3 - "$BOOKS/books.sqlite" 2>/dev/null <<'PYTHON'
import sqlite3, sys
books = sqlite3.connect(f"file:{sys.argv[1]}?mode=ro", uri=True)
tables = {name for (name,) in books.execute("SELECT name FROM sqlite_master")}
counts = [books.execute(f"SELECT count(*) FROM {name}").fetchone()[0] if name in tables else 0
          for name in ("entries", "rounds", "payouts")]
print(*counts)
PYTHON
}

# It changes with every commit, and can be read when the books cannot.
witness() {
    echo "witness $(as_moes cat "$BOOKS/books.witness" 2>/dev/null)"
}

mark_unplayed() {
    { count_play || true; witness; } >>"$UNPLAYED"
}

has_played() {
    ! grep -qsxF -- "$(count_play || witness)" "$UNPLAYED"
}

previous_can() {
    as_moes "$PREVIOUS/bin/moes" "$@" --data "$BOOKS" >/dev/null
}

# Nothing is deleted: the newer books, and the backups made of them, move to a folder of their own.
put_books_back() {
    local aside
    aside=$BOOKS/after-upgrade-$(date +%Y%m%d-%H%M%S)
    act as_moes rm -rf "$KEPT_BOOKS.new"
    act as_moes cp -r "$KEPT_BOOKS" "$KEPT_BOOKS.new"
    act as_moes mkdir -p "$aside"
    act sync
    act as_moes find "$BOOKS" -maxdepth 1 -name 'books.*' ! -name books.lock -exec mv -t "$aside" {} +
    act as_moes find "$KEPT_BOOKS.new" -type f -exec mv -t "$BOOKS" {} +
    act as_moes rmdir "$KEPT_BOOKS.new"
    act as_moes find "$BOOKS" -path "$BOOKS/backups/*" -type f -newer "$KEPT_BOOKS" -exec mv -t "$aside" {} +
    act sync
}

# The books go first. After a power cut half-way the new version is still on trial, and is judged again.
go_back() {
    local books=$1 old
    old=$(readlink -f "$PREVIOUS")
    act touch "$ON_TRIAL"
    if [[ $books == old-books ]]; then put_books_back; fi
    point "$PREFIX/current" "$old"
    act rm -f "$PREVIOUS" "$UNPLAYED" "$ON_TRIAL"
    put_files_from "$old/system"
    act as_moes rm -rf "$KEPT_BOOKS"
}

# With the cabinet stopped: goes back unless that would drop play or leave a cabinet that cannot start. Sets `outcome`.
go_back_if_safe() {
    went_back=false
    if ! previous_can wiring --boot --config "$CONFIG"; then
        outcome="The version before cannot use today's settings, so nothing has changed."
    elif ! has_played; then
        go_back old-books
        went_back=true outcome="The version before is back, with the books and the menu's settings as it left them."
    elif previous_can report --json 2>/dev/null; then
        go_back same-books
        went_back=true outcome="The version before is back, and the books keep all that has been played since."
    else
        outcome="Somebody has played since the upgrade, and the version before cannot read the books that record it."
        outcome+=" Going back would forget what was played and owed, so nothing has changed."
    fi
}

leave_verdict() {
    act install -D -m 644 /dev/stdin "$VERDICT" <<<"Moe's: $*"
}

service_says() {
    systemctl show moes.service --value --property "$1"
}

# Waits for as long as the cabinet does, which may be for a person: in the set-up, or on another console.
starts_well() {
    local steady=0
    while ((steady < STEADY_SECONDS)); do
        sleep 1
        [[ $(service_says StatusText) != Locked* ]] || return 1
        (($(service_says NRestarts) < MOST_FAILED_STARTS)) || return 1
        if [[ $(service_says SubState) == running ]]; then steady=$((steady + 1)); else steady=0; fi
    done
}

# The job of moes-trial.service, so that it outlasts the installer, a dropped connection and a reboot.
judge_trial() {
    if [[ -e $PREVIOUS ]] && ! starts_well; then
        stop_cabinet
        go_back_if_safe
        leave_verdict "The new version did not start. $outcome For the cause, run: journalctl -u moes -e"
        start_cabinet
    fi
    act rm -f "$ON_TRIAL"
}

roll_back() {
    [[ -e $PREVIOUS ]] || fail "No earlier version is kept here, so there is nothing to go back to."
    stop_unit moes-trial.service
    stop_cabinet
    go_back_if_safe
    start_cabinet
    $went_back || fail "$outcome"
    done_saying "$outcome"
}
