//! Dates in words. `strftime` would add much to the size of every page.

use jiff::civil::Date;

const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

pub fn weekday(date: Date) -> &'static str {
    WEEKDAYS[date.weekday().to_monday_zero_offset() as usize]
}

/// As in "30 Dec", with this kind of `space`.
pub fn day(date: Date, space: char) -> String {
    format!("{}{space}{}", date.day(), MONTHS[date.month() as usize - 1])
}

#[cfg(test)]
mod tests {
    use jiff::ToSpan;

    use super::*;

    #[test]
    fn they_are_the_words_of_strftime() {
        for date in jiff::civil::date(2027, 1, 1).series(1.day()).take(365) {
            let words = format!("{} {}", weekday(date), day(date, ' '));
            assert_eq!(words, date.strftime("%a %-d %b").to_string());
        }
    }
}
