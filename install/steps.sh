# shellcheck shell=bash
# The steps of install.sh. Every change goes through `run` or `put`, which is what makes a dry run safe.

here=${here:?} user='' port='' hotspot='' country=''
dry_run=false
needs_restart=false

root=${COMPANION_ROOT:-} # tests put a pretend Pi here
name=proxima-companion
program=$root/opt/$name
choices=$root/etc/default/$name
units=$root/etc/systemd/system
boot=$root/boot/firmware
power_rule=$root/etc/polkit-1/rules.d/50-$name.rules
connection=$root/etc/NetworkManager/system-connections/$name.nmconnection
wifi_secret=$root/etc/$name-hotspot
wifi_settings=$root/etc/NetworkManager/conf.d/$name.conf
firmware=cyfmac43455-sdio.bin
firmware_chosen=$program/firmware-chosen # so that a choice of the owner's own is never undone
spi_buffer=spidev.bufsiz=32768 # enough for 1000 RGBW pixels

fail() {
    echo "install.sh: $1" >&2
    exit 1
}

run() {
    echo "+ $*"
    $dry_run || "$@" || fail "That step failed. Put its cause right, then run the installer again."
}

# put FILE MODE: replace a file with standard input, whole or not at all.
put() {
    local text
    text=$(cat)
    echo "+ write $1"
    $dry_run && return
    mkdir -p "$(dirname "$1")"
    (umask 077 && printf '%s\n' "$text" >"$1.new")
    [[ $1 == "$boot"/* ]] || chmod "$2" "$1.new" # the boot partition has no modes
    sync "$1.new"
    mv "$1.new" "$1"
}

# value_in FILE KEY: from lines of KEY=VALUE.
value_in() {
    if [[ -r $1 ]]; then sed -n "s/^$2=//p" "$1"; fi
}

saved() {
    local value
    value=$(value_in "$choices" "$1")
    echo "${value:-$2}"
}

# filled TEMPLATE [KEY VALUE]...: a file of ours with each @KEY@ replaced.
filled() {
    local text
    text=$(<"$here/files/$1")
    shift
    while (($#)); do
        text=${text//@$1@/"$2"}
        shift 2
    done
    echo "$text"
}

check_choices() {
    [[ $port =~ ^[1-9][0-9]{0,4}$ && $port -lt 65536 ]] || fail "--port needs a number from 1 to 65535."
    [[ $country =~ ^([A-Za-z]{2})?$ ]] || fail "--country needs two letters, such as GB."
    if [[ -z $user ]] && $dry_run; then user=$(id -un); fi
    [[ ${user:-root} != root || $dry_run == true ]] || fail "Name the table's user with --user, and not root."
    home=$(getent passwd "$user" | cut -d: -f6) || fail "There is no user called $user."
    data=$home/.local/share/$name
}

# A dry run goes on, so that the steps can be read on any computer.
unsuitable() {
    if $dry_run; then echo "A real run would stop here: $1" >&2; else fail "$1"; fi
}

check_system() {
    [[ -f $boot/config.txt && -s $boot/cmdline.txt ]] ||
        unsuitable "This is not Raspberry Pi OS: $boot lacks its files. Elsewhere, use make run."
    [[ $(dpkg --print-architecture 2>/dev/null) == arm64 ]] || unsuitable "The 64-bit Raspberry Pi OS is needed."
    [[ $(value_in "$root/etc/os-release" VERSION_CODENAME) =~ ^(bookworm|trixie)$ ]] ||
        unsuitable "Raspberry Pi OS Bookworm or Trixie is needed."
    if [[ $hotspot == yes && -z $country && $(raspi-config nonint get_wifi_country 2>/dev/null) != [A-Z][A-Z] ]]; then
        unsuitable "The hotspot needs to know the Wi-Fi country. Add --country, such as --country GB."
    fi
}

packages() {
    # picamera2 comes from apt so that it matches libcamera. spidev and lgpio lack wheels for a Pi.
    printf '%s\n' avahi-daemon polkitd python3-lgpio python3-picamera2 python3-spidev python3-venv
    [[ $hotspot == no ]] || printf '%s\n' dnsmasq-base network-manager
}

install_packages() {
    local wanted
    mapfile -t wanted < <(packages)
    run apt-get update
    run apt-get install --yes --no-install-recommends "${wanted[@]}"
}

keep_environment() {
    local wanted
    mapfile -t wanted < <(packages)
    dpkg --status "${wanted[@]}" &>/dev/null || install_packages
    environment=$program/$(readlink "$program/current")
    echo "The installed version is kept. To upgrade it, run this with no option."
}

# Two environments take turns, so that an upgrade that fails leaves the running version untouched.
build_environment() {
    local numpy
    environment=$program/a
    [[ $(readlink "$program/current") != a ]] || environment=$program/b
    numpy=$("$root/usr/bin/python3" -I -c 'import numpy; print(numpy.__version__)' 2>/dev/null) ||
        unsuitable "The system's Python has no NumPy, though python3-picamera2 should bring it."
    run "$root/usr/bin/python3" -m venv --clear --system-site-packages "$environment"
    # picamera2 is built against the system's NumPy, and stops importing if pip brings another.
    put "$environment/constraints.txt" 644 <<<"numpy==$numpy"
    run "$environment/bin/python" -m pip install --constraint "$environment/constraints.txt" "$(dirname "$here")"
    run env ORT_DISABLE_TELEMETRY=1 "$environment/bin/python" -I -c \
        'import cv2, onnxruntime, picamera2, spidev, companion.cli.serve'
}

# change_boot_file NAME TEXT: the first version that we ever saw is kept beside it.
change_boot_file() {
    [[ ! -f $boot/$1 || $(<"$boot/$1") != "$2" ]] || return 0
    [[ -f $boot/$1.before-$name ]] || run cp "$boot/$1" "$boot/$1.before-$name"
    put "$boot/$1" 644 <<<"$2"
    needs_restart=true
}

config_without_ours() {
    if [[ -f $boot/config.txt ]]; then sed "/^# Begin $name/,/^# End $name/d" "$boot/config.txt"; fi
}

cmdline_without() {
    if [[ -f $boot/cmdline.txt ]]; then sed -E "s/[[:space:]]+$//; s/ $1( |$)/\1/" "$boot/cmdline.txt"; fi
}

set_up_spi() {
    local cmdline
    change_boot_file config.txt "$(config_without_ours)"$'\n'"$(filled config.txt)"
    cmdline=$(cmdline_without "$spi_buffer")
    [[ $cmdline == *spidev.bufsiz=* ]] || change_boot_file cmdline.txt "$cmdline $spi_buffer"
}

set_up_user() {
    run usermod --append --groups video,gpio,spi "$user"
    run runuser -u "$user" -- mkdir -p "$root$data"
    filled power.rules USER "$user" | put "$power_rule" 644
}

set_up_wifi() {
    [[ -f $wifi_settings ]] || needs_restart=true
    filled wifi.conf | put "$wifi_settings" 644
}

# A saved network that is joined by WPA3, or one in use that offers nothing else.
needs_wpa3() {
    local uuid
    for uuid in $(nmcli --get-values UUID connection show); do
        [[ $(nmcli --get-values 802-11-wireless-security.key-mgmt connection show "$uuid") != sae ]] || return 0
    done
    [[ $(nmcli --get-values IN-USE,SECURITY device wifi list --rescan no) == *'*:WPA3'* ]]
}

# The standard firmware takes about 7 phones, and can halt on the eighth. The minimal one takes 19, but lacks WPA3.
choose_minimal_firmware() {
    local variants minimal
    variants=$(LC_ALL=C update-alternatives --query "$firmware" 2>/dev/null) || true
    minimal=$(sed -n 's/^Alternative: \(.*-minimal\.bin\)$/\1/p' <<<"$variants")
    if [[ -z $minimal ]]; then
        echo "This system has no minimal Wi-Fi firmware, so the hotspot takes only about 7 devices."
    elif needs_wpa3; then
        echo "This Pi's network needs WPA3, so the standard Wi-Fi firmware stays. The hotspot takes about 7 devices."
        restore_firmware
    elif [[ $variants != *"Value: $minimal"* ]]; then
        put "$firmware_chosen" 644 <<<"$minimal"
        run update-alternatives --set "$firmware" "$minimal"
        needs_restart=true
    fi
}

restore_firmware() {
    [[ -f $firmware_chosen ]] || return 0
    run update-alternatives --auto "$firmware"
    run rm -f "$firmware_chosen"
    needs_restart=true
}

set_up_hotspot() {
    local password ssid=Proxima
    # The password is made once, so that a printed card stays valid.
    password=$(value_in "$wifi_secret" password)
    [[ -n $password ]] || password=$(head -c 600 /dev/urandom | LC_ALL=C tr -dc a-hjkmnp-z2-9 | cut -c1-12)
    [[ -z $country ]] || run raspi-config nonint do_wifi_country "${country^^}"
    run nmcli radio wifi on
    choose_minimal_firmware
    printf 'name=%s\npassword=%s\n' "$ssid" "$password" | put "$wifi_secret" 600
    run chown "$user" "$wifi_secret"
    filled hotspot.nmconnection SSID "$ssid" PASSWORD "$password" | put "$connection" 600
    filled hotspot.sh | put "$program/hotspot.sh" 755
    filled hotspot.service | put "$units/$name-hotspot.service" 644
    filled hotspot.timer | put "$units/$name-hotspot.timer" 644
    run nmcli connection reload
    run systemctl daemon-reload
    run systemctl enable --now "$name-hotspot.timer"
}

remove_hotspot() {
    restore_firmware
    [[ -f $units/$name-hotspot.timer ]] || return 0
    run systemctl disable --now "$name-hotspot.timer"
    run rm -f "$units/$name-hotspot".{service,timer} "$program/hotspot.sh" "$connection" "$wifi_secret"
    run nmcli connection reload
}

start_service() {
    printf 'COMPANION_USER=%s\nCOMPANION_PORT=%s\nCOMPANION_HOTSPOT=%s\n' "$user" "$port" "$hotspot" |
        put "$choices" 644
    filled table.service USER "$user" DATA "$data" PORT "$port" | put "$units/$name.service" 644
    run ln -sfn "$(basename "$environment")" "$program/current"
    run mkdir -p "$root/usr/local/bin"
    run ln -sfn "/opt/$name/current/bin/companion" "$root/usr/local/bin/companion"
    # Before the first start, so that the card and the table do not both make up the codes.
    run runuser -u "$user" -- "$environment/bin/companion" invite \
        --data "$data" --port "$port" --out "$home/proxima-card.html"
    run systemctl daemon-reload
    run systemctl enable "$name.service"
    run systemctl restart "$name.service"
}

finish() {
    echo
    if $dry_run; then
        echo "That was a dry run: nothing was changed."
        return
    fi
    echo "The table is running, and starts with the Pi. Print $home/proxima-card.html for its QR codes."
    if $needs_restart; then echo "Restart the Pi for its new Wi-Fi and SPI settings: sudo reboot"; fi
    echo "To check everything: companion doctor"
}

uninstall() {
    remove_hotspot
    [[ ! -f $units/$name.service ]] || run systemctl disable --now "$name.service"
    run rm -rf "$units/$name.service" "$power_rule" "$root/usr/local/bin/companion" "$program" "$choices" \
        "$wifi_settings"
    run systemctl daemon-reload
    if [[ -f $boot/config.txt ]]; then
        change_boot_file config.txt "$(config_without_ours)"
        change_boot_file cmdline.txt "$(cmdline_without "$spi_buffer")"
    fi
    echo "Games, settings and the dice profile are kept in ~$user/.local/share/$name."
}
