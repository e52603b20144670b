//! Putting figures into the docs. A block stands between the lines `<!-- NAME -->` and `<!-- end -->`.

use std::fmt::Display;
use std::fs;

use anyhow::{Result, ensure};

use crate::lab::ROOT;

const PAGES: [&str; 3] = ["README.md", "docs/performance.md", "docs/strategy.md"];
const END: &str = "<!-- end -->";

pub struct Block {
    pub name: String,
    pub text: String,
}

impl Block {
    /// The cells of `header`, and of each row, are parted by ` | `.
    pub fn table(name: impl Display, header: &str, rows: &[String]) -> Block {
        let rule = "|---".repeat(header.split(" | ").count());
        let rows: String = rows.iter().map(|row| format!("| {row} |\n")).collect();
        Block { name: name.to_string(), text: format!("| {header} |\n{rule}|\n{rows}") }
    }

    pub fn verbatim(name: impl Display, text: &str) -> Block {
        Block { name: name.to_string(), text: format!("```text\n{}\n```\n", text.trim_end()) }
    }

    /// `page` with this block in it, if it has a place for it.
    pub fn put_in(&self, page: &str) -> Option<String> {
        let start = format!("<!-- {} -->\n", self.name);
        let (before, rest) = page.split_once(&start)?;
        Some(format!("{before}{start}{}{END}{}", self.text, rest.split_once(END)?.1))
    }
}

pub fn publish(block: &Block) -> Result<()> {
    ninefold_shared::print(&block.text)?;
    let mut is_placed = false;
    for path in PAGES.map(|page| ROOT.join(page)) {
        if let Some(page) = block.put_in(&fs::read_to_string(&path)?) {
            ninefold_shared::write_whole(&path, page.as_bytes())?;
            is_placed = true;
        }
    }
    ensure!(is_placed, "no page has a place for '{}'", block.name);
    Ok(())
}

/// With commas between its thousands.
pub fn count(number: u64) -> String {
    match number {
        ..1_000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1_000), number % 1_000),
    }
}

/// A percentage and its 95% Wilson interval.
pub fn share(hits: usize, trials: usize) -> String {
    let (hits, trials, z) = (hits as f64, trials as f64, 1.96_f64);
    let centre = (hits + z * z / 2.0) / (trials + z * z);
    let reach = z * (hits * (trials - hits) / trials + z * z / 4.0).sqrt() / (trials + z * z);
    let [share, low, high] =
        [hits / trials, centre - reach, centre + reach].map(|it| 100.0 * it.abs());
    format!("{share:.0}% ({low:.0} to {high:.0})")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_replaces_only_its_own_text() {
        let page = "a\n<!-- one -->\nold\n<!-- end -->\n<!-- two -->\nkept\n<!-- end -->\n";
        let block =
            Block::table("one", "x | y", &[format!("{} | {}", count(1_002_003), share(12, 44))]);
        let table = "| x | y |\n|---|---|\n| 1,002,003 | 27% (16 to 42) |\n";
        assert_eq!(block.put_in(page).unwrap(), page.replace("old\n", table));
        assert_eq!(block.put_in("nothing"), None);
    }
}
