# shellcheck shell=bash disable=SC2034
# Where Moe's lives on a computer, and how the installer changes anything there.

PREFIX=/opt/moes
COMMAND=/usr/local/bin/moes
CONFIG=/etc/moes/config.toml
BOOKS=/var/lib/moes
CACHE=/var/cache/moes
# Each file of this folder that is installed, and where.
declare -A FILES=(
    [moes.service]=/etc/systemd/system/moes.service
    [moes-phone.service]=/etc/systemd/system/moes-phone.service
    [moes-trial.service]=/etc/systemd/system/moes-trial.service
    [99-moes.rules]=/etc/udev/rules.d/99-moes.rules
    [moes-watchdog.conf]=/etc/systemd/system.conf.d/moes-watchdog.conf
    [moes-journal.conf]=/etc/systemd/journald.conf.d/moes-journal.conf
    [moes-lid.conf]=/etc/systemd/logind.conf.d/moes-lid.conf
    [moes-helper.sh]=/usr/local/lib/moes-helper.sh
    [moes-helper.socket]=/etc/systemd/system/moes-helper.socket
    [moes-helper@.service]=/etc/systemd/system/moes-helper@.service
    [moes-stick@.service]=/etc/systemd/system/moes-stick@.service
)
ENABLED_UNITS=(moes-trial.service moes-phone.service moes.service)

dry_run=false

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

done_saying() {
    if $dry_run; then echo "That was a dry run: nothing has changed."; else echo "$@"; fi
}

# Every change to the system goes through here.
act() {
    echo "+ $*"
    $dry_run || "$@"
}

# The system may not be running yet: the installer also works on a card's image.
is_booted() {
    [[ -d /run/systemd/system ]]
}

act_if_booted() {
    if is_booted; then act "$@"; fi
}

# Root never works in the folder of the books, where the cabinet could have left a link for it to follow.
as_moes() {
    runuser -u moes -- env --chdir=/ "MOES_CACHE_DIR=$CACHE" "$@"
}

stop_unit() {
    if [[ -e ${FILES[$1]} ]]; then act_if_booted systemctl stop "$1"; fi
}

# The phone's process goes first, or it would send an alert that the cabinet has stopped.
stop_cabinet() {
    stop_unit moes-phone.service
    stop_unit moes.service
}

start_cabinet() {
    act_if_booted systemctl start --no-block moes.service
    if [[ -e ${FILES[moes-phone.service]} ]]; then act_if_booted systemctl start --no-block moes-phone.service; fi
}

# Points a link somewhere else in one step, so that a power cut leaves the old target or the new.
point() {
    act ln -sfn "$2" "$1.new"
    act mv -T "$1.new" "$1"
}

# Makes the system's files match those in a folder. One that the folder lacks is removed.
put_files_from() {
    local name
    for name in "${!FILES[@]}"; do
        if [[ -e $1/$name ]]; then
            cmp -s "$1/$name" "${FILES[$name]}" || act install -D -m 644 "$1/$name" "${FILES[$name]}"
        elif [[ -e ${FILES[$name]} ]]; then
            act rm -f "${FILES[$name]}" "/etc/systemd/system/multi-user.target.wants/$name"
        fi
    done
    for name in "${ENABLED_UNITS[@]}"; do
        if [[ -e $1/$name ]]; then act systemctl --quiet enable "$name"; fi
    done
    act sync
    act_if_booted systemctl daemon-reload
}
