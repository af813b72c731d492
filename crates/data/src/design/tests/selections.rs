//! A selection floats until it is put down.

use super::*;

struct Desk {
    design: Design,
    bench: Workbench,
}

impl Desk {
    fn new(game: Game, rows: &[&str]) -> Self {
        Self { design: design(game, rows), bench: holding(Tool::Select, b'R') }
    }

    fn drag(&mut self, from: (usize, usize), to: (usize, usize)) -> &[String] {
        stroke(&mut self.design, &mut self.bench, from, to);
        self.design.level().rows()
    }

    fn with(&mut self, action: impl FnOnce(&mut Workbench, &Sheet) -> Option<Patch>) -> &[String] {
        let patch = action(&mut self.bench, &Sheet::of(self.design.level()));
        paint(&mut self.design, patch);
        self.design.level().rows()
    }

    fn copy(&mut self) -> String {
        self.bench.copy(&Sheet::of(self.design.level()))
    }

    fn paste(&mut self, text: &str, cursor: Option<Cell>) -> &[String] {
        let game = self.design.level().game();
        self.with(|bench, sheet| bench.paste(sheet, game, text, cursor).unwrap())
    }
}

#[test]
fn dragging_a_pasted_copy_leaves_the_original() {
    let mut desk = Desk::new(Game::SameGame, &["RG..", "B..."]);
    desk.drag((0, 0), (1, 1));
    let text = desk.copy();
    assert_eq!(text, "RG\nB.\n");
    desk.paste(&text, None);
    assert_eq!(desk.drag((0, 0), (0, 2)), ["RGRG", "B.B."]);
}

#[test]
fn what_a_selection_covers_is_lost_only_when_it_is_put_down() {
    let mut desk = Desk::new(Game::SameGame, &["RGBY"]);
    desk.drag((0, 0), (0, 0));
    assert_eq!(desk.drag((0, 0), (0, 1)), [".RBY"]);
    assert_eq!(desk.drag((0, 1), (0, 2)), [".GRY"]);
    assert_eq!(desk.with(Workbench::delete), [".GBY"]);
    desk.drag((0, 1), (0, 1));
    desk.drag((0, 1), (0, 2));
    desk.bench.put_down();
    desk.drag((0, 2), (0, 2));
    assert_eq!(desk.drag((0, 2), (0, 0)), ["G..Y"]);
    assert_eq!(desk.with(Workbench::put_back), ["..GY"]);
}

#[test]
fn the_whole_board_can_be_dragged_over_an_edge_and_back() {
    let mut desk = Desk::new(Game::SameGame, &["RGB"]);
    desk.drag((0, 0), (0, 2));
    assert_eq!(desk.drag((0, 0), (0, 2)), ["..R"]);
    assert_eq!(desk.bench.floating().unwrap().overhang(), 2);
    assert_eq!(desk.with(|bench, sheet| bench.nudge(sheet, (0, 1))), ["..R"]);
    assert_eq!(desk.drag((0, 2), (0, 0)), ["RGB"]);
}

#[test]
fn bubbles_keep_their_shape_a_row_lower_and_in_a_mirror() {
    let mut desk = Desk::new(Game::Bubble, &[".RG..", ".BY."]);
    desk.drag((0, 1), (1, 2));
    assert_eq!(desk.with(|bench, sheet| bench.flip(sheet, Axis::Across)), ["..GR.", ".YB."]);
    assert_eq!(desk.with(|bench, sheet| bench.flip(sheet, Axis::Across)), [".RG..", ".BY."]);
    assert_eq!(desk.drag((0, 1), (1, 1)), [".....", ".RG.", "..BY."]);
    assert_eq!(desk.copy(), "RG\n BY\n");
}

#[test]
fn letters_are_pasted_however_they_are_typed_and_digits_are_left_to_the_reader() {
    let mut desk = Desk::new(Game::SameGame, &["RRR", "RRR"]);
    assert_eq!(desk.paste("w w\r\n\r\n#.\r\n", Some(Cell::new(0, 1))), ["RWW", "R#R"]);
    let sheet = Sheet::of(desk.design.level());
    for text in ["repop1:abc", "1 2\n2 1\n", ""] {
        assert_eq!(desk.bench.paste(&sheet, Game::SameGame, text, None), None);
    }
    let mut desk = Desk::new(Game::SameGame, &["12.."]);
    desk.drag((0, 0), (0, 1));
    let ice = desk.copy();
    assert_eq!(desk.paste(&ice, Some(Cell::new(0, 2))), ["1212"]);
}
