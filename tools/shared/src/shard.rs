//! One machine's part of a job.

use std::str::FromStr;

/// Part `index` of `count`, counted from 1. It owns every `count`-th item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// The whole job.
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// Whether the item numbered `item`, from 0, is in this part.
    pub fn owns(self, item: u64) -> bool {
        item % self.count == self.index - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let parse = || {
            let (index, count) = text.split_once('/')?;
            let shard = Shard { index: index.parse().ok()?, count: count.parse().ok()? };
            (1..=shard.count).contains(&shard.index).then_some(shard)
        };
        parse().ok_or("expected I/N, with I from 1 to N")
    }
}
