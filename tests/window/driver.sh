# shellcheck shell=bash
# Drives real Repop windows on a display of their own, with real clicks and keys. Sourced, not run.
# It needs REPOP, the binary. If SHOTS names a folder, screenshots go there.

WORK=$(mktemp -d)
STARTED=()
finish() {
    kill "${STARTED[@]}" 2>/dev/null || true
    wait 2>/dev/null || true
    rm -rf "$WORK"
}
trap finish EXIT

fail() {
    echo "FAILED: $*" >&2
    shot failure
    exit 1
}

# until_true WHAT COMMAND...: waits for the command to succeed.
until_true() {
    local what=$1 deadline=$((SECONDS + 60))
    shift
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "$what"
        sleep 0.1
    done
}

Xvfb -displayfd 3 -noreset -screen 0 1280x800x24 3>"$WORK/display" 2>/dev/null &
STARTED+=($!)
until_true "Xvfb starts" test -s "$WORK/display"
DISPLAY=:$(<"$WORK/display")
export DISPLAY ICED_BACKEND=${ICED_BACKEND:-tiny-skia} GSK_RENDERER=cairo NO_AT_BRIDGE=1
export DBUS_SESSION_BUS_ADDRESS=disabled:
unset WAYLAND_DISPLAY

# Waits until the window's own thread has had nothing to do for a moment, and no other is at work.
settle() {
    local before now=
    until [[ $now == "${before:-?}" ]] && ! grep -qsE '^State:.[RD]' /proc/"$APP"/task/*/status; do
        before=$now
        sleep 0.12
        now=$(grep -E '^State|ctxt_switches' "/proc/$APP/status") || fail "the app is running"
        [[ $now != *zombie* ]] || fail "the app is running"
    done
}

# use PID: makes that app's window the one that is driven.
use() {
    APP=$1
    until_true "a window opens" xdotool search --onlyvisible --pid "$APP"
    WINDOW=$(xdotool search --onlyvisible --pid "$APP")
    xdotool windowmove "$WINDOW" 0 0 windowraise "$WINDOW" windowfocus --sync "$WINDOW"
    settle
}

# start USER [FILE]: starts Repop with that user's data folder.
start() {
    REPOP_HOME=$WORK/$1 "$REPOP" "${@:2}" &
    STARTED+=($!)
    use $!
}

quit() {
    kill "${1:--TERM}" "$APP"
    wait "$APP" 2>/dev/null || true
}

point() { xdotool mousemove "$1" "$2" && settle; }
click() { point "$1" "$2" && xdotool click "${3:-1}" && settle; }
drag() { point "$1" "$2" && xdotool mousedown 1 && settle && point "$3" "$4" && xdotool mouseup 1 && settle; }
# As drag, for what follows the pointer only once it has begun to move.
carry() { point "$1" "$2" && xdotool mousedown 1 && settle && point $(($1 + 2)) "$2" && point "$3" "$4" && xdotool mouseup 1 && settle; }
keys() { for key in "$@"; do xdotool key "$key" && settle; done; }
write() { xdotool type --delay 20 "$1" && sleep 0.6; }
shot() { [[ -z ${SHOTS:-} ]] || import -window root "$SHOTS/$1.png"; }

has_title() { [[ $(xdotool getwindowname "$WINDOW") == "$1"* ]]; }
expect_title() { until_true "the title starts with '$1'" has_title "$1" && settle; }

# Gives a path to the system's file dialog, which must be on its way. KEY reaches its name field.
choose_file() {
    local key=$1 path=$2 dialog
    until_true "the file dialog opens" xdotool search --onlyvisible --class zenity
    dialog=$(xdotool search --onlyvisible --class zenity | tail -1)
    sleep 1.5
    xdotool windowfocus --sync "$dialog" key "$key" sleep 0.5 type --delay 20 "$path"
    xdotool sleep 1 key Return
    until_true "the file dialog closes" bash -c '! xdotool search --onlyvisible --class zenity'
    use "$APP"
}
