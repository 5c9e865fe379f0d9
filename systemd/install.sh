#!/bin/bash
# Installs, upgrades or removes Moe's on Raspberry Pi OS Lite, or on a PC with Debian and no desktop.
# It never changes an existing config.toml.
set -euo pipefail
umask 022

HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
SOURCE=$(dirname "$HERE")
# shellcheck source-path=SCRIPTDIR
source "$HERE/system.sh"
# shellcheck source-path=SCRIPTDIR
source "$HERE/upgrade.sh"

BOOT=/boot/firmware/config.txt
REBOOT_MARK=/run/moes-reboot-needed
BEGIN="# Moe's begins. Its installer rewrites this block."
END="# Moe's ends."
PACKAGES=(python3 python3-venv alsa-utils libdrm2 libgbm1 libegl1 libgles2 libgl1-mesa-dri
    fontconfig fonts-noto-core fonts-noto-cjk util-linux-extra)
DEVICE_GROUPS=(video render input audio gpio spi dialout)

preset=()

usage() {
    cat <<USAGE
Usage: sudo bash systemd/install.sh [--preset NAME] [--dry-run] [--rollback] [--remove]

Installs Moe's, or upgrades it to this copy. Run it again after changing pins in $CONFIG.
  --preset    Start $CONFIG from a recipe: no-soldering, bare or full.
  --dry-run   Print what would be done, and change nothing.
  --rollback  Go back to the version before the last upgrade, unless that would drop any play.
  --remove    Remove the program and its service. The books, settings and boot settings stay.
USAGE
}

install_packages() {
    local package missing=()
    if [[ -f $BOOT ]]; then PACKAGES+=(python3-lgpio); fi
    for package in "${PACKAGES[@]}"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    act apt-get update
    act env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}" ||
        fail "apt could not install ${missing[*]}. Check the network, and that this is Raspberry Pi OS or Debian."
}

add_users() {
    local group user
    for group in moes moes-phone "${DEVICE_GROUPS[@]}"; do
        getent group "$group" >/dev/null || act groupadd --system "$group"
    done
    for user in moes moes-phone; do
        getent passwd "$user" >/dev/null ||
            act useradd --system --gid "$user" --home-dir /nonexistent --no-create-home --shell /usr/sbin/nologin "$user"
    done
    [[ -e $BOOKS ]] || act install -d -o moes -g moes -m 750 "$BOOKS"
    act install -d -o moes -g moes "$CACHE"
}

# Names this copy of the source, on this Python.
fingerprint() {
    cd "$SOURCE"
    {
        readlink -f /usr/bin/python3
        find pyproject.toml config.toml firmware hal sim systemd -name __pycache__ -prune -o -type f -print0 |
            LC_ALL=C sort -z | xargs -0 sha256sum
    } | sha256sum | cut -c1-12
}

# Beside the version that is running, which plays on meanwhile.
build() {
    [[ -e $version/complete ]] && return
    act /usr/bin/python3 -m venv --clear --system-site-packages "$version"
    act "$version/bin/pip" install --quiet --no-cache-dir "$SOURCE" ||
        fail "pip could not install Moe's. Check the network and the free space, then run this again."
    # Only pygame-ce's wheel can draw without a desktop. On a Pi it is already the one that pip chose.
    if [[ $(uname -m) != aarch64 ]]; then
        act "$version/bin/pip" uninstall --quiet --yes pygame pygame-ce
        act "$version/bin/pip" install --quiet --no-cache-dir pygame-ce || fail "pip could not install pygame-ce."
    fi
    act cp -r --no-preserve=mode "$HERE" "$version/systemd"
    act sync
    act touch "$version/complete"
}

write_config() {
    [[ -e $CONFIG ]] && return
    act install -d "$(dirname "$CONFIG")"
    act "$version/bin/moes" init "${preset[@]}" "$CONFIG"
}

write_boot_settings() {
    if $dry_run && [[ ! -e $version/complete || ! -e $CONFIG ]]; then
        [[ ! -f $BOOT ]] || echo "+ put the lines of 'moes wiring --boot' in $BOOT"
        return
    fi
    local lines wanted
    lines=$("$version/bin/moes" wiring --boot --config "$CONFIG") ||
        fail "This version cannot use $CONFIG, so it was not put to work. Mend the file, then run this again."
    [[ -f $BOOT ]] || return 0
    if grep -qF "$BEGIN" "$BOOT" && ! grep -qF "$END" "$BOOT"; then
        fail "$BOOT has lost the line \"$END\". Put it back after Moe's settings, then run this again."
    fi
    # The block stays in its place, since the lines after it rely on its [all].
    wanted=$(
        printf '%s\n' "$(sed "/^$BEGIN/,\$d" "$BOOT")" "" "$BEGIN" "[all]" "$lines" "$END"
        sed "0,/^$END/d" "$BOOT"
    )
    [[ $wanted == "$(cat "$BOOT")" ]] && return
    act_if_booted touch "$REBOOT_MARK"
    [[ -e $BOOT.before-moes ]] || act cp "$BOOT" "$BOOT.before-moes"
    act tee "$BOOT.new" <<<"$wanted" | sed -n "1p;/^$BEGIN/,/^$END/p"
    act sync
    act mv "$BOOT.new" "$BOOT"
}

switch_over() {
    point "$PREFIX/current" "$version"
    act ln -sfn "$PREFIX/current/bin/moes" "$COMMAND"
    put_files_from "$HERE"
    act_if_booted systemctl restart systemd-journald.service || true
    act_if_booted journalctl --flush || true
    act_if_booted udevadm control --reload || true
    act_if_booted udevadm trigger --subsystem-match=tty --subsystem-match=gpio --subsystem-match=spidev \
        --subsystem-match=pwm --subsystem-match=block || true
}

# The new version opens the books before it may touch a device. Whether it then starts is for moes-trial.service.
upgrade() {
    # One that is still on trial is not worth going back to, so the way back stays as it is.
    if [[ ! -e $ON_TRIAL ]] || has_played; then
        keep_way_back || {
            act as_moes rm -rf "$KEPT_BOOKS"
            start_cabinet
            fail "The books could not be copied, so nothing was upgraded. Make room on the disk, then run this again."
        }
    fi
    act touch "$ON_TRIAL"
    switch_over
    if ! act as_moes "$version/bin/moes" open-books --config "$CONFIG" --data "$BOOKS"; then
        go_back old-books
        start_cabinet
        fail "The new version could not open the books. The version before is back, with the books as they were."
    fi
    act mark_unplayed
}

delete_other_versions() {
    local folder
    for folder in "$PREFIX"/????????????; do
        [[ ! -d $folder || $folder -ef $version || $folder -ef $PREVIOUS ]] || act rm -rf "$folder"
    done
}

# With the cabinet stopped, since a small Pi has no memory for both. Whatever fails here is done when it is first needed.
prepare_caches() {
    echo "Working out the odds and compiling the lab. On a small Pi this takes some minutes."
    act as_moes "$version/bin/moes" lab prepare --config "$CONFIG" || true
}

start() {
    trap - EXIT
    if [[ -e $REBOOT_MARK ]] || ! is_booted; then
        [[ ! -e $ON_TRIAL ]] || echo "If the new version does not start, the one before will be put back."
        done_saying "Moe's is installed. Start it with: sudo reboot"
        return
    fi
    start_cabinet
    if [[ -e $ON_TRIAL ]]; then
        echo "Waiting for the new version to start. If you are typing at the cabinet, press Ctrl+Alt+F1."
        act systemctl start moes-trial.service
        [[ ! -e $VERDICT ]] || fail "$(cut -d " " -f 2- "$VERDICT")"
    fi
    done_saying "Moe's is installed, and is on Ctrl+Alt+F1. If the screen stays dark, run: sudo moes doctor"
}

check_system() {
    if [[ ! -f $BOOT ]] && grep -qs "Raspberry Pi" /proc/device-tree/model; then
        fail "There is no $BOOT. On a Pi, Moe's installs on Raspberry Pi OS Lite (64-bit), Bookworm or Trixie."
    fi
    command -v apt-get >/dev/null || fail "This is not Raspberry Pi OS or Debian. Install with pip, and use: moes run"
    [[ $(getconf LONG_BIT) == 64 ]] || fail "This system is 32-bit. Moe's needs a 64-bit one."
    if [[ -e /etc/systemd/system/display-manager.service && $(systemctl get-default) == graphical.target ]]; then
        fail "A desktop would hold the screen. Run 'sudo systemctl set-default multi-user.target' and reboot first."
    fi
    [[ ! -e $CONFIG || ${#preset[@]} == 0 ]] ||
        fail "$CONFIG exists. To start again from a recipe, run: sudo moes init --force ${preset[*]} $CONFIG"
}

install_moes() {
    check_system
    install_packages
    add_users
    version=$PREFIX/$(fingerprint)
    build
    write_config
    write_boot_settings
    stop_unit moes-trial.service
    stop_cabinet
    # A dropped connection must not leave the cabinet stopped.
    trap '[[ -e $REBOOT_MARK ]] || act_if_booted systemctl start --no-block "${ENABLED_UNITS[@]}" &>/dev/null || true' EXIT
    act rm -f "$VERDICT"
    if [[ -e $PREFIX/current && ! $PREFIX/current -ef $version ]]; then upgrade; else switch_over; fi
    delete_other_versions
    prepare_caches
    start
}

remove_moes() {
    local unit
    for unit in "${ENABLED_UNITS[@]}"; do
        stop_unit "$unit"
        [[ ! -e ${FILES[$unit]} ]] || act systemctl --quiet disable "$unit"
    done
    act_if_booted systemctl stop 'moes-helper*.socket' 'moes-stick@*'
    act rm -rf "${FILES[@]}" "$COMMAND" "$PREFIX" "$CACHE" "$VERDICT" /var/lib/moes-phone
    act_if_booted systemctl daemon-reload
    done_saying "Moe's is removed. These stay: the books in $BOOKS, their user moes, the settings in $CONFIG," \
        "and any block in $BOOT that keeps the hopper's motor off."
}

job=install_moes
options=$*
while (($#)); do
    case $1 in
    --preset)
        [[ ${2-} =~ ^(no-soldering|bare|full)$ ]] || { usage >&2 && exit 2; }
        preset=(--preset "$2")
        shift
        ;;
    --dry-run) dry_run=true ;;
    --rollback) job=roll_back ;;
    --judge-trial) job=judge_trial ;;
    --remove) job=remove_moes ;;
    -h | --help) usage && exit ;;
    *) usage >&2 && exit 2 ;;
    esac
    shift
done
((EUID == 0)) || $dry_run || fail "This needs root. Run: sudo bash $0 $options"
$job
