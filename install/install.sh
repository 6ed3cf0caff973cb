#!/usr/bin/env bash
# Sets up Proxima Companion on a Raspberry Pi. Running it again keeps data and choices.
set -euo pipefail

usage() {
    cat <<'END'
Usage: sudo install/install.sh [OPTION]...

  --dry-run       Print what would be done, and change nothing.
  --hotspot       Start a Wi-Fi network of the Pi's own whenever no known one is near.
  --no-hotspot    Remove it again.
  --country XX    Set the Wi-Fi country, such as GB, which the hotspot needs.
  --port N        Serve on this port instead of 8000.
  --user NAME     Run the table as this user instead of the one who called sudo.
  --uninstall     Remove everything but the games, settings and dice profile.

Once installed, an option changes only that choice and needs no internet. With no option, it upgrades.
END
}

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=install/steps.sh
source "$here/steps.sh"

# What the last run was told stands until another option replaces it.
user=$(saved COMPANION_USER "${SUDO_USER:-}")
port=$(saved COMPANION_PORT 8000)
hotspot=$(saved COMPANION_HOTSPOT no)
country=
action=install
changing_a_choice=false

while (($#)); do
    case $1 in
        --dry-run) dry_run=true ;;
        --hotspot) hotspot=yes changing_a_choice=true ;;
        --no-hotspot) hotspot=no changing_a_choice=true ;;
        --uninstall) action=uninstall ;;
        --country | --port | --user)
            (($# > 1)) || fail "$1 needs a value."
            printf -v "${1#--}" %s "$2"
            changing_a_choice=true
            shift
            ;;
        -h | --help) usage && exit ;;
        *) fail "Unknown option $1. Try --help." ;;
    esac
    shift
done

$dry_run || [[ $(id -u) == 0 ]] || fail "Run this with sudo, or try --dry-run."

if [[ $action == uninstall ]]; then
    uninstall
    exit
fi

check_choices
check_system
if $changing_a_choice && [[ -d $program/current ]]; then
    keep_environment
else
    install_packages
    build_environment
fi
set_up_spi
set_up_user
set_up_wifi
if [[ $hotspot == yes ]]; then set_up_hotspot; else remove_hotspot; fi
start_service
finish
