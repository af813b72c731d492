//! A table of results for people, whether it goes to a terminal, a chat or a picture.

use unicode_width::UnicodeWidthStr;

/// A table of results, all of whose text is safe to print.
#[derive(Clone, Debug, Default)]
pub struct Scoreboard {
    /// The heading of the whole table.
    pub title: String,
    /// Each column's heading and kind of content.
    pub columns: Vec<(String, Content)>,
    /// The rows, each with a cell for every column.
    pub rows: Vec<Vec<String>>,
}

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// The number that the rows are ranked by.
    Merit,
    /// Any other number.
    Number,
    /// Plain text, such as a name.
    Words,
    /// Warnings about a row, which are highlighted.
    Remarks,
}

impl Content {
    /// Whether the column is aligned to the right.
    pub fn is_number(self) -> bool {
        matches!(self, Self::Merit | Self::Number)
    }
}

impl Scoreboard {
    /// A table with no columns yet.
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Adds a column, unless it would be blank.
    pub fn with(
        mut self,
        heading: &str,
        content: Content,
        cells: impl Iterator<Item = String>,
    ) -> Self {
        let cells: Vec<String> = cells.collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.columns.push((heading.to_owned(), content));
            self.rows.resize(cells.len(), Vec::new());
            self.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        }
        self
    }

    /// The columns' headings.
    pub fn headings(&self) -> Vec<String> {
        self.columns.iter().map(|(heading, _)| heading.clone()).collect()
    }

    /// The headings and the rows, lined up for a fixed-width font, with the remarks as `styled`.
    pub fn lines(&self, styled: impl Fn(&str) -> String) -> Vec<String> {
        if self.rows.is_empty() {
            return vec!["No entries".to_owned()];
        }
        let headings = self.headings();
        let grid = || std::iter::once(&headings).chain(&self.rows);
        // The width on screen, which for many scripts is not the count of characters.
        let widest = |col: usize| grid().map(|cells| cells[col].width()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..headings.len()).map(widest).collect();
        let cell = |(col, cell): (usize, &String)| {
            let pad = " ".repeat(widths[col] - cell.width());
            match self.columns[col].1 {
                Content::Merit | Content::Number => pad + cell,
                Content::Remarks if !cell.is_empty() => styled(cell),
                Content::Words | Content::Remarks => format!("{cell}{pad}"),
            }
        };
        let line = |cells: &Vec<String>| {
            cells.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        grid().map(line).collect()
    }
}

/// Text to paste into a chat. Chat programs draw no Markdown tables, but they all keep a code block
/// lined up, and take nothing in it for a link, a mention or formatting.
pub fn markdown(boards: &[Scoreboard]) -> String {
    let block = |board: &Scoreboard| {
        let text = format!("{}\n{}", board.title, board.lines(str::to_owned).join("\n"));
        // Three backticks in a name would end the block.
        format!("```\n{}\n```\n", text.replace("``", "`\u{200b}`"))
    };
    boards.iter().map(block).collect::<Vec<_>>().join("\n")
}
