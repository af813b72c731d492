//! Settling and flight, word for word as `docs/rules.md` has them, with none of the engine's short cuts.

use repop::board::{Board, Cell};

pub fn settled(rows: &[String]) -> Vec<String> {
    let is_tile = |symbol: &u8| symbol.is_ascii_alphabetic();
    let column = |col: usize| rows.iter().map(|row| row.as_bytes()[col]).collect();
    let mut columns: Vec<Vec<u8>> = (0..rows[0].len()).map(column).collect();
    for mut col in 0..columns.len() {
        while columns[col].iter().any(is_tile) {
            columns[col]
                .split_mut(|&symbol| symbol == b'#')
                .for_each(|shaft| shaft.sort_by_key(is_tile));
            let tiles: Vec<usize> =
                (0..rows.len()).filter(|&row| is_tile(&columns[col][row])).collect();
            if col == 0
                || columns[col - 1].iter().any(is_tile)
                || tiles.iter().any(|&row| columns[col - 1][row] == b'#')
            {
                break;
            }
            for row in tiles {
                columns[col - 1][row] = std::mem::replace(&mut columns[col][row], b'.');
            }
            col -= 1;
        }
    }
    (0..rows.len())
        .map(|row| columns.iter().map(|column| char::from(column[row])).collect())
        .collect()
}

pub fn landing(board: &Board, depth: i64, aim: i64) -> Cell {
    let span = 16_000 * (board.width() as i64 - 1);
    let position = |step: i64| {
        let unfolded = (span / 2 + step * aim).rem_euclid(2 * span);
        let x = 8000 + if unfolded <= span { unfolded } else { 2 * span - unfolded };
        (x, 13_856 * (depth + 1) - step * (1000 - aim.abs()))
    };
    let distance = |(x, y): (i64, i64), cell: Cell| {
        let (row, col) = (cell.row as i64, cell.col as i64);
        (x - 8000 - 16_000 * col - 8000 * (row % 2)).pow(2) + (y - 13_856 * row).pow(2)
    };
    let pieces: Vec<Cell> = board.pieces().map(|(cell, _)| cell).collect();
    let stops = |&point: &(i64, i64)| {
        point.1 <= 0 || pieces.iter().any(|&cell| distance(point, cell) < 13_120 * 13_120)
    };
    let stop = (1..).map(position).find(stops).unwrap();
    let cells =
        (0..board.height()).flat_map(|row| (0..board.width()).map(move |col| Cell::new(row, col)));
    cells.filter(|&cell| board.contains(cell)).min_by_key(|&cell| distance(stop, cell)).unwrap()
}
