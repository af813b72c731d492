//! Finds the boards in another program's JSON. Each value stays text until it is looked into, so
//! a huge table is refused before it is built.

use std::borrow::Cow;

use repop_core::ReadError;
use repop_core::json::Header;
use repop_core::level::{MAX_LEVELS, MAX_SIDE};
use repop_core::text::excerpt;
use serde_json::from_str;
use serde_json::value::RawValue;
use serde_with::de::DeserializeAsWrap;
use serde_with::{Map, Same};
use smol_str::SmolStr;

use super::legend::{distinct, is_own, quoted};
use super::split::{Split, cell};
use super::{Block, Table, check_size, lines};

/// Any JSON value.
type Json<'a> = &'a RawValue;
/// The width and the height that an object gives for the boards in it.
type Size = [Option<usize>; 2];

/// How surely a value is a board. Only the surest are taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// Strings that might instead be names or sentences.
    Words,
    /// A flat list of this length, which does not fit the size.
    Misfit(usize),
    /// Rows that are not of the stated size.
    OtherSize,
    Flat,
    Rows,
}

#[derive(Default)]
struct Search {
    /// What may be a board, with the nearest key above it.
    found: Vec<(Likeness, SmolStr, Result<Block, ReadError>)>,
    cells: usize,
    /// Keys to warn of, and what became of each.
    others: Vec<(SmolStr, Cow<'static, str>)>,
    /// Whether the text holds a Repop file, even a damaged one, whose rules a table would drop.
    is_repops: bool,
}

/// Refuses JSON with far more values than a table has cells.
pub(crate) fn check_json_size(text: &str) -> Result<(), ReadError> {
    check_size(text.matches(',').count() * 5 / 6)
}

pub(crate) fn read(text: &str) -> Result<Option<Table>, ReadError> {
    let Ok(root) = Header::of(text).and_then(|_| from_str(text).map_err(ReadError::new)) else {
        return Ok(None);
    };
    check_json_size(text)?;
    let mut search = Search::default();
    search.visit(root, "", "", [None; 2], true)?;
    let Search { found, mut others, is_repops, .. } = search;
    let Some(best) = found.iter().map(|it| it.0).max().filter(|_| !is_repops) else {
        return Ok(None);
    };
    // Keys such as `level1` and `level2` count as one.
    let stem = |key: &SmolStr| SmolStr::from(key.trim_end_matches(|c: char| c.is_ascii_digit()));
    let keys = || found.iter().filter(|it| it.0 == best).map(|it| &it.1);
    let wanted = keys().map(stem).next();
    if keys().any(|key| Some(stem(key)) != wanted) {
        let keys = quoted(distinct(keys().map(SmolStr::as_str)));
        return Err(ReadError::new(format!(
            "it has rows under several keys, {keys}: keep only those that are the board"
        )));
    }
    let (boards, rest): (Vec<_>, Vec<_>) =
        found.into_iter().partition(|it| Some(stem(&it.1)) == wanted);
    others.extend(rest.into_iter().map(|it| (it.1, LEFT_OUT)));
    others.sort();
    others.dedup();
    let warnings = others.iter().map(|(key, fate)| format!("the key \"{}\" {fate}", excerpt(key)));
    let title = title(&entries(root)).map(|(_, title)| title).unwrap_or_default();
    let is_pack = boards.len() > 1;
    let numbered = |((.., block), number): ((_, _, Result<_, ReadError>), usize)| {
        block.map_err(|cause| if is_pack { cause.within(format!("level {number}")) } else { cause })
    };
    let blocks = boards.into_iter().zip(1..).map(numbered).collect::<Result<_, _>>()?;
    Table::new(title, blocks, warnings.collect()).map(Some)
}

const LEFT_OUT: Cow<str> = Cow::Borrowed("was left out");

impl Search {
    fn visit(
        &mut self,
        value: Json,
        key: &str,
        title: &str,
        size: Size,
        is_root: bool,
    ) -> Result<(), ReadError> {
        if self.found.len() > MAX_LEVELS {
            return Ok(());
        }
        let items = items(value);
        let Some((mut likeness, table)) = boards(value, &items, size) else {
            items.into_iter().try_for_each(|item| self.visit(item, key, "", size, false))?;
            return self.visit_keys(&entries(value), size, is_root);
        };
        let Table { blocks, warnings, .. } = match table {
            Ok(table) => table,
            Err(cause) => {
                self.found.push((likeness, key.into(), Err(cause)));
                return Ok(());
            }
        };
        let mut fates: Vec<String> =
            warnings.iter().map(|it| format!("has text in which {it}")).collect();
        for mut block in blocks {
            self.cells += block.cells().count();
            check_size(self.cells * 2 / 3)?;
            block.title.insert_str(0, if block.title.is_empty() { title } else { "" });
            let fitted = fit(&mut block, size);
            if fitted != Ok(None) {
                likeness = likeness.min(Likeness::OtherSize);
            }
            self.found.push((
                likeness,
                key.into(),
                fitted.map(|fate| fates.extend(fate)).map(|()| block),
            ));
        }
        self.others.extend(fates.into_iter().map(|fate| (key.into(), fate.into())));
        Ok(())
    }

    fn visit_keys(
        &mut self,
        entries: &[(SmolStr, Json)],
        outer: Size,
        is_root: bool,
    ) -> Result<(), ReadError> {
        let get = |wanted| entries.iter().find(|(key, _)| key == wanted).map(|&(_, value)| value);
        self.is_repops |= get("format").is_some_and(|format| format.get().starts_with("\"repop"))
            || get("game").and(get("board")).and(get("version").or(get("rules"))).is_some();
        let (title_key, title) = title(entries).unwrap_or_default();
        let sides = [0, 1].map(|axis| entries.iter().find_map(|entry| side(entry, axis)));
        let size = [0, 1].map(|axis| sides[axis].map(|(_, cells)| cells).or(outer[axis]));
        let before = self.found.len();
        let mut unused = Vec::new();
        for (key, value) in entries {
            let counts = (self.found.len(), self.others.len());
            self.visit(value, key, &title, size, false)?;
            if self.found.len() == counts.0 {
                self.others.truncate(counts.1);
                unused.push(key);
            }
        }
        let is_titled =
            is_root || self.found[before..].iter().flat_map(|it| &it.2).any(|it| it.title == title);
        self.others.extend(unused.into_iter().map(|key| match key {
            _ if key == title_key && is_titled => (key.clone(), "was taken for the title".into()),
            _ if sides.iter().flatten().any(|side| side.0 == key) => {
                (key.clone(), "was taken for the size".into())
            }
            _ => (key.clone(), LEFT_OUT),
        }));
        Ok(())
    }
}

/// The boards that `value` itself is, without searching inside it. A list has these `items`.
fn boards(value: Json, items: &[Json], size: Size) -> Option<(Likeness, Result<Table, ReadError>)> {
    let table = |block| Table { blocks: vec![block], ..Table::default() };
    let judged = |table: Table| {
        (if table.cells().all(is_own) { Likeness::Rows } else { Likeness::Words }, Ok(table))
    };
    if let Some(text) = string(value).filter(|text| text.trim().contains('\n')) {
        lines::check_is_table(&text).ok()?;
        return Some(lines::read(&text).map_or_else(|cause| (Likeness::Words, Err(cause)), judged));
    }
    let first = &items[..items.len().min(2 * MAX_SIDE)];
    if let Some(block) = lists(first, size) {
        return Some((Likeness::Rows, block.map(table)));
    }
    let is_flat = items.len() > 1
        && items.iter().all(|item| scalar(item).is_some_and(|it| !it.contains('\n')));
    let rows = strings(first).filter(|_| area(size) != Some(items.len()));
    let Some(width) = size[0].filter(|_| is_flat) else { return rows.map(table).map(judged) };
    let is_whole = items.len() > width && items.len().is_multiple_of(width);
    let fills = area(size).map_or(is_whole, |area| area == items.len());
    Some(
        match rows
            .filter(|rows| rows.shape().width() == width || (!fills && rows.cells().all(is_own)))
        {
            Some(rows) => judged(table(rows)),
            None if fills => {
                let rows = items.chunks(width).take(2 * MAX_SIDE);
                let cells = |row: &[Json]| row.iter().filter_map(|it| scalar(it)).collect();
                (Likeness::Flat, Ok(table(Block::of(rows.map(cells)))))
            }
            None => {
                let rows = size[1].map_or("rows".to_owned(), |height| format!("{height} rows"));
                let cause = format!(
                    "its list has {} items, which are not {rows} of {width} cells",
                    items.len()
                );
                (Likeness::Misfit(items.len()), Err(ReadError::new(cause)))
            }
        },
    )
}

fn area([width, height]: Size) -> Option<usize> {
    Some(width? * height?)
}

/// Holds `block` to the stated size, and gives a warning if it differs. A larger size may be one in
/// pixels, or that of a field whose empty rows are left out.
fn fit(block: &mut Block, size: Size) -> Result<Option<String>, ReadError> {
    let (cells, rows) = (block.shape().width(), block.rows.len());
    let [width, height] = [size[0].unwrap_or(cells), size[1].unwrap_or(rows)];
    let found =
        format!("has rows of {cells} by {rows}, where the size is given as {width} by {height}");
    if [width, height] == [cells, rows] {
        Ok(None)
    } else if [width, height] == [rows, cells] && block.cells().count() == cells * rows {
        let column =
            |x: usize| block.rows.iter().filter_map(|row| row.cells.get(x).cloned()).collect();
        block.rows = Block::of((0..cells).map(column)).rows;
        Ok(Some(format!("{found}, so they were taken for columns")))
    } else if cells <= width && rows <= height {
        Ok(Some(found))
    } else {
        Err(ReadError::new(format!("it {found}")))
    }
}

/// The block, if `rows` are lists of cells, and not each a whole board.
fn lists(rows: &[Json], size: Size) -> Option<Result<Block, ReadError>> {
    let is_letter = |cell: &str| !cell.contains(char::is_numeric) && is_own(cell);
    let row = |row: &Json| {
        // Unity cannot store a list of lists, so it puts each row in an object.
        let wrapped = match entries(row)[..] {
            [(_, cells)] => Some(items(cells)).filter(|cells| Some(cells.len()) == size[0]),
            _ => None,
        };
        let mut cells = wrapped.unwrap_or_else(|| items(row));
        let is_flat = area(size) == Some(cells.len()) && size.iter().all(|&side| side > Some(1));
        cells.truncate(2 * MAX_SIDE);
        let is_board = is_flat || strings(&cells).is_some_and(|block| block.cells().all(is_letter));
        (!cells.is_empty() && !is_board).then(|| cells.into_iter().map(scalar).collect())
    };
    let rows: Vec<Vec<Option<SmolStr>>> = rows.iter().map(row).collect::<Option<_>>()?;
    rows.iter().flatten().flatten().next()?;
    let nested = rows
        .iter()
        .zip(1..)
        .find_map(|(cells, row)| Some((row, cells.iter().position(Option::is_none)? + 1)));
    Some(match nested {
        Some((row, cell)) => Err(ReadError::new(format!(
            "row {row}: cell {cell} is an object or a list: expected a word or a number"
        ))),
        None => Ok(Block::of(rows.into_iter().map(|row| row.into_iter().flatten().collect()))),
    })
}

/// The block, if `items` are strings that are each a row of several cells.
fn strings(items: &[Json]) -> Option<Block> {
    let lines: Vec<String> = items.iter().map(|item| string(item)).collect::<Option<_>>()?;
    let is_rows = lines.iter().all(|line| !line.trim().contains('\n'))
        && lines.iter().any(|line| line.trim().chars().nth(1).is_some());
    is_rows.then(|| lines::check_is_table(&lines.join("\n")).ok())??;
    let split = Split::of(&Vec::from_iter(lines.iter().map(String::as_str)));
    Some(Block::of(lines.iter().map(|line| split.cells(line))))
        .filter(|block| block.shape().width() > 1)
}

/// The key and the number, if this entry gives a board's width (`axis` 0) or height (1).
fn side<'a>((key, value): &'a (SmolStr, Json), axis: usize) -> Option<(&'a SmolStr, usize)> {
    const NAMES: [&[&str]; 2] =
        [&["width", "w", "cols", "columns", "sizex"], &["height", "h", "rows", "sizey"]];
    const OWNERS: [&str; 8] = ["", "grid", "board", "map", "level", "num", "n", "m"];
    let cells = scalar(value)?.parse().ok().filter(|cells| (1..=MAX_SIDE).contains(cells))?;
    let name = key.to_lowercase().replace(['_', '-', ' '], "");
    let mut bare = OWNERS.iter().filter_map(|owner| name.strip_prefix(owner));
    bare.any(|name| NAMES[axis].contains(&name)).then_some((key, cells))
}

fn title(entries: &[(SmolStr, Json)]) -> Option<(&'static str, String)> {
    let text = |wanted| string(entries.iter().find(|(key, _)| key == wanted)?.1);
    ["title", "name"].into_iter().find_map(|key| Some((key, text(key)?)))
}

/// An object's entries, in their order, which is that of the levels.
fn entries(value: Json<'_>) -> Vec<(SmolStr, Json<'_>)> {
    let read = || from_str::<DeserializeAsWrap<_, Map<Same, Same>>>(value.get()).ok();
    value.get().starts_with('{').then(read).flatten().map_or_else(Vec::new, |it| it.into_inner())
}

fn items(value: Json<'_>) -> Vec<Json<'_>> {
    value.get().starts_with('[').then(|| from_str(value.get()).ok()).flatten().unwrap_or_default()
}

fn string(value: Json) -> Option<String> {
    value.get().starts_with('"').then(|| from_str(value.get()).ok())?
}

/// A cell: any value but a list or an object. `null` is blank.
fn scalar(value: Json) -> Option<SmolStr> {
    match value.get().as_bytes()[0] {
        b'[' | b'{' => None,
        b'"' => string(value).map(|text| cell(&text)),
        b'n' => Some(SmolStr::default()),
        _ => Some(cell(value.get())),
    }
}
