# shellcheck shell=bash
# Gem levels drawn, proven, played and shared; and imported ones put in a pack by difficulty. Sourced by `run`.
# shellcheck disable=SC2046,SC2086 # A position is two words, and is meant to be split.

SET_STARS="1120 762"
set_limit() { click 1210 762 && click 1110 762 && keys Escape; }
field_cell() { echo $((389 + 50 * $2 + 25 * ($1 % 2))) $((116 + 43 * $1)); }

# share_level FILE: copies the code of the level in the editor, and reads it back.
share_level() {
    keys ctrl+shift+s && shot "sharing-$1" && copy_code "$1"
    "$REPOP" convert "$WORK/$1" | tr -d ' \n' >"$WORK/$1.json"
}

start designer
click $NEW_LEVEL && click 540 400 && expect_title "Editing Untitled"
click 1160 113 && write Dig && keys Tab && write 4 && keys Tab && write 3 && keys Escape
keys r && drag $(drawn_tile 1 0) $(drawn_tile 2 1)
keys 2 && drag $(drawn_tile 1 2) $(drawn_tile 2 3)
keys b k && click $(drawn_tile 2 1)
keys d && click $(drawn_tile 0 3)
# The gem is carried over two tiles, which must come back.
keys s && click $(drawn_tile 0 3) && drag $(drawn_tile 0 3) $(drawn_tile 1 2) && keys Left Up Return b
set_limit && click $SET_STARS && shot gem-tiles
share_level dig
expect '"rules":{"moves":1},"board":[".$..","RRGG","R+GG"],"stars":[' cat "$WORK/dig.json"
keys Escape && click $FIRST_CARD && expect_title Dig
click $(played_tile 1 0) && keys ctrl+c && write Designer && keys Return && copy_code dug
expect '"scores":[1101],"outcome":"cleared"' "$REPOP" verify --json "$WORK/dug"
keys Escape

keys ctrl+n && click 740 400 && expect_title "Editing Untitled"
fill_field 1160 113 Hang
drag $(field_cell 0 0) $(field_cell 0 1)
keys d && click $(field_cell 1 0)
keys shift+h q && point $(field_cell 0 5) && shot gem-bubbles && keys b
set_limit
share_level hang
expect '"rules":{"shots":1},"board":["......RR","......$"]' cat "$WORK/hang.json"
keys Escape && click $FIRST_CARD && expect_title Hang
click 550 172 && shot gem-dropped && keys ctrl+c && copy_code dropped
expect '"scores":[1150],"outcome":"cleared"' "$REPOP" verify --json "$WORK/dropped"
quit -KILL
passed "a gem level of each game is drawn, proven, played and shared"

printf '%s\n' 1,1,2,2,3,3,1 2,3,3,1,1,2 3,1,2,2,3,3,1 1,2,3,0,1,2 >"$WORK/rows.csv"

# import_level TITLE: takes what the Import dialog first offers.
import_level() {
    shot "importing-$1" && keys Return
    fill_field 1160 113 "$1" && expect_title "Editing $1" && shot "imported-$1" && keys Escape
}

has_order() { [[ $("$REPOP" check "$WORK/importer/packs" | grep -oE '(Duck|Rows) \(.*\), proven' | cut -c1-4 | xargs) == "$1" ]]; }

start importer
xclip -selection clipboard -target image/png "$(dirname "${BASH_SOURCE[0]}")/duck.png" >/dev/null 2>&1
keys ctrl+n && click 540 400 && keys ctrl+v && import_level Duck
keys ctrl+n && click 740 400 && keys ctrl+l && write "$WORK/rows.csv" && keys Return && import_level Rows
quit -KILL && start importer
new_pack Imported && add_levels 0 1
click $EASIEST_FIRST && shot by-difficulty
until_true "the easier level comes first, and both are proven" has_order "Duck Rows"
carry $(card 0) $(card 2) && shot dragged
until_true "a level is dragged down the pack" has_order "Rows Duck"
quit
passed "pasted pixel art and a CSV of bubbles become proven levels, in a pack by difficulty"

BLAST="1208 424" ASK_FOR_RED="1103 392" ASK_FOR_CRATES="1147 414"
start blaster
click $NEW_LEVEL && click 540 400 && expect_title "Editing Untitled"
click 1160 113 && write Keg && keys Tab && write 4 && keys Tab && write 3 && keys Escape
keys f && click $(drawn_tile 0 0)
keys b 2 && drag $(drawn_tile 0 0) $(drawn_tile 0 3)
keys k && click $(drawn_tile 2 3)
click $BLAST && for _ in 1 2; do click 1000 365 5; done
click $ASK_FOR_CRATES && click $ASK_FOR_RED && fill_field 1160 444 12
click $SET_STARS && shot quotas
share_level keg
expect '"goal":{"+":1,"R":12},"moves":20,"penalty":false,"refill":"top"' cat "$WORK/keg.json"
quit
passed "a level gets a rule set with refills, and quotas by their pictures"
