# shellcheck shell=bash
# A week's contest of three levels, across a kill, held to `repop rank`. Sourced by `run`.

WEEK=$WORK/week
mkdir -p "$WEEK/levels"
printf 'Pairs\nRRGGRR\n' | "$REPOP" convert - -o "$WEEK/levels/1.level.json"
printf 'Long\nRRGGBBYYPPOOCCOO\n' | "$REPOP" convert - -o "$WEEK/levels/2.level.json"
printf 'Trap\nRRGGR\n' | "$REPOP" convert - -o "$WEEK/levels/3.level.json"
"$REPOP" convert "$WEEK/levels" -o "$WEEK/week.pack.json"

# played PLAYER LEVEL COLUMN...: the replay of popping those columns of a level's one row.
played() { printf 'pop 0 %s\n' "${@:3}" | "$REPOP" record "$WEEK/levels/$2.level.json" - --player "$1" 2>/dev/null; }
says() { echo "$1: here is mine $(played "$@" | "$REPOP" share -)" >>"$WEEK/chat.txt"; }

# pastes FILE RECORDS: pastes it, and waits until the contest's journal has that many records.
pastes() {
    xclip -selection clipboard <"$WEEK/$1" >/dev/null 2>&1
    keys ctrl+v
    until_true "$1 is added" has_records "$2"
    settle
}
has_records() { (($(cat "$WORK"/organiser/contests/*.journal | wc -l) == $1)); }

copy_table() {
    echo -n | xclip -selection clipboard >/dev/null 2>&1
    keys "$1" ctrl+c
    until_true "the table is copied" has_table
}
has_table() { [[ $(clipboard) == '```'* ]]; }

# equals_rank TOTALS FILE...: the window's standings are those that the command gives for the files.
equals_rank() {
    local files=("${@:2}")
    copy_table s
    "$REPOP" rank "${files[@]/#/$WEEK/}" --level "$WEEK/week.pack.json" --totals "$1" --markdown 2>/dev/null |
        diff - <(clipboard | sed '/^Weekly (/d') || fail "the standings equal rank --totals $1"
}

start organiser && keys 3 && click 1205 90 && write Weekly && keys Return && expect_title Weekly
pastes week.pack.json 3
click 822 28 && copy_code week/chat.txt
expect '"entry":3' "$REPOP" check --json "$WEEK/chat.txt"

says Ada 1 2 0 && says Ada 2 0 0 0 0 0 0 0 0 && says Bo 1 0 0 0 && says Bo 3 2 0
says Eve 2 0 0 0 0 0 2 0
played Mallory 1 0 0 0 | sed 's/\[1000\]/[9000]/' >"$WEEK/cheat.json"
pastes chat.txt 4 && pastes cheat.json 5 && keys o && shot contest-left-out
quit -KILL

start organiser && keys 3 && click 400 150 && expect_title Weekly
cp "$WEEK/chat.txt" "$WEEK/in-time.txt" && says Ada 3 2 0
pastes chat.txt 6
equals_rank score chat.txt cheat.json
expect '1  Ada     3,005' clipboard
click 1075 95 && equals_rank relative chat.txt cheat.json && shot contest-standings
copy_table 2 && expect 'first 5 of 7 moves as Ada' clipboard && shot contest-borrowed

# Ada ties with Bo on Trap, and came later, so hers is the second row.
keys 3 && click 1225 247 && write "after the deadline" && keys Return
equals_rank relative in-time.txt cheat.json
keys ctrl+z && equals_rank relative chat.txt cheat.json
quit
passed "a contest with a late entry, a cheat and a borrowed opening outlives a kill, and equals rank --totals"
