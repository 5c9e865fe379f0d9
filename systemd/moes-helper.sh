#!/bin/bash
# All that root does for the cabinet. The service can reach only `serve`, through moes-helper.socket.
set -euo pipefail

STICK=/media/moes-stick
CLOCK_MARK=${RUNTIME_DIRECTORY:-/run/moes-helper}/clock-set

serve() {
    local request
    IFS= read -r -t 5 -n 40 request
    if [[ $request =~ ^clock\ ([1-4][0-9]{9})$ ]]; then
        date --set="@${BASH_REMATCH[1]}" >&2
        hwclock --systohc --utc --noadjfile >&2 || true # most Pis have no clock chip
        touch "$CLOCK_MARK"
    elif [[ $request == reboot || $request == poweroff ]]; then
        systemctl --no-block "$request" >&2
    else
        echo refused
        return
    fi
    echo ok
}

# Not a second stick, and no part of a disk that the system itself runs from.
mount_stick() {
    local disk mounted
    disk=$(lsblk --nodeps --noheadings --paths --output PKNAME "$1")
    mounted=$(lsblk --noheadings --list --output MOUNTPOINT "${disk:-$1}")
    if mountpoint -q $STICK || grep -qE '^/($|boot|efi)' <<<"$mounted"; then return; fi
    mkdir -p $STICK
    # dirsync: a renamed file's entry is on the stick before the cabinet says that it can be taken out.
    mount -t vfat,exfat -o nosuid,nodev,noexec,noatime,dirsync,uid=moes,gid=moes,umask=027 "$1" $STICK
}

unmount_stick() {
    if [[ $(findmnt --noheadings --output SOURCE --mountpoint $STICK) == "$1" ]]; then
        umount --lazy $STICK
        rmdir $STICK # so that no backup meant for the stick lands on the card
    fi
}

case ${1:-} in
serve) serve ;;
mount) mount_stick "$2" ;;
unmount) unmount_stick "$2" ;;
*) exit 2 ;;
esac
