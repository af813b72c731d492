# shellcheck shell=bash
# A pack of eight levels that outlasts Escape and a kill, and a lost game that the coach mends. Sourced by `run`.
# shellcheck disable=SC2046,SC2086 # A position is two words, and is meant to be split.

# titles FILE: those of the pack's levels, in playing order.
titles() { "$REPOP" convert "$1" | python3 -c 'import json, sys; print(*(it["title"] for it in json.load(sys.stdin)["levels"]), sep=",")'; }
has_levels() { [[ $(titles "$WORK"/maker/packs/*.pack.json) == "$1" ]]; }

start maker
click $NEW_PACK && write Week && keys Escape Escape && quit -KILL
start maker && click 1090 165 && expect_title "Editing Week"
keys a && click 520 230 && expect_title "Editing Untitled"
click 1160 113 && write Wide && keys Escape g Return && shot candidates && keys 2 Escape
add_levels 6 5 4 3 2 1 && quit -KILL
start maker && click 995 435 && expect_title "Editing Week"
keys Right ctrl+d Return && fill_field 1160 113 Twin && keys Next && expect_title "Editing Shelves" && keys Escape
until_true "eight levels outlast Escape and two kills" \
    has_levels "Wide,Twin,Shelves,Leave nothing,Bigger is better,Closing ranks,Gravity,First pop"
click $EASIEST_FIRST && shot ordered && keys ctrl+s && copy_code shared-week
has_levels "$(titles "$WORK/shared-week")" || fail "the pack is shared as it is stored"
"$REPOP" analyse "$WORK"/maker/packs/*.pack.json --seconds 0 --json | grep -oP '"careful":[^,]*,"difficulty":\K\d' >"$WORK/curve"
{ [[ $(wc -l <"$WORK/curve") == 8 ]] && sort -c "$WORK/curve"; } || fail "the pack that is shared never gets easier"
quit
passed "a pack of eight levels is made across Escape and two kills, ordered by its curve, and shared"

printf 'RRGGR\n' >"$WORK/trap.txt"
start pupil "$WORK/trap.txt"
click 334 425 && click 334 425 && keys v Return Return && shot why && keys Return
click 486 425 && click 334 425 && shot cleared-with-the-coach
expect '"scores":[-1]' "$REPOP" verify --json "$WORK/pupil/replays"
expect '"scores":[1001],"outcome":"cleared"' "$REPOP" verify --json "$WORK"/pupil/replays/*.hinted.replay.json
quit
passed "a lost game is reviewed, and cleared through Try it again"
