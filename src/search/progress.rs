//! Reporting every depth, although the search strides over most of them.

use super::Report;

/// A depth that was skipped is answered by the deeper search, as it would be from the table.
pub(super) struct Progress<'a> {
    listener: &'a mut dyn FnMut(Report),
    /// The last depth that was reported.
    depth: u32,
}

impl<'a> Progress<'a> {
    pub fn new(listener: &'a mut dyn FnMut(Report)) -> Progress<'a> {
        Progress { listener, depth: 0 }
    }

    /// Reports each new depth up to that of `report`.
    pub fn tell(&mut self, report: Report) {
        self.lead_up_to(&report);
        (self.listener)(report);
    }

    /// Reports each new depth before that of `report`.
    pub fn lead_up_to(&mut self, report: &Report) {
        let reached = report.lines.first().map_or(0, |line| line.depth);
        for depth in self.depth + 1..reached {
            let mut shallower = report.clone();
            shallower.lines.iter_mut().for_each(|line| line.depth = depth);
            (self.listener)(shallower);
        }
        self.depth = self.depth.max(reached);
    }
}
