//! Telling a listener how a search is going.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::Report;
use super::root_move::RootMove;
use super::shared::Shared;
use super::worker::Worker;
use crate::game::Square;

/// A listener hears something this often, which leaves room to be late and still within a second.
const PULSE_INTERVAL: Duration = Duration::from_millis(800);
/// Before so many nodes, an iteration ends too soon for anyone to want news from inside it.
const QUIET_NODES: u64 = 50_000;
/// News that changes no best move waits until the nodes have grown by one part in so many.
const NEWS_SPACING: u64 = 8;

/// What a search says while it runs.
pub(crate) enum Update {
    Lines(Report),
    /// There is nothing new but the nodes and the time so far.
    Pulse(u64, Duration),
}

pub(super) type Listener<'a> = &'a mut dyn FnMut(Update);

#[derive(Default)]
pub(super) struct Progress<'a> {
    listener: Option<Listener<'a>>,
    /// The time of the last update.
    time: Duration,
    /// The nodes and the best move of the last report.
    nodes: u64,
    best: Option<Square>,
}

impl<'a> Progress<'a> {
    pub fn new(listener: Option<Listener<'a>>) -> Progress<'a> {
        Progress { listener, ..Progress::default() }
    }

    /// Sends a pulse, if one is due. `pending` nodes have not yet been handed in.
    pub fn pulse(&mut self, shared: &Shared<'_>, pending: u64) {
        let Some(listener) = &mut self.listener else { return };
        let time = shared.start.elapsed();
        if time >= self.time + PULSE_INTERVAL {
            self.time = time;
            listener(Update::Pulse(shared.nodes.load(Relaxed) + pending, time));
        }
    }
}

impl Worker<'_> {
    /// Reports the moves as they stand. It searches the same whether or not anyone listens.
    pub(super) fn report(&mut self, moves: &mut [RootMove]) {
        if self.is_helper {
            return;
        }
        (self.progress.nodes, self.progress.best) = (self.nodes, Some(moves[0].square));
        self.complete_mate_lines(moves);
        let nodes = self.hand_in_nodes();
        if let Some(listener) = &mut self.progress.listener {
            let report = Report::new(self.shared, moves, nodes, self.furthest_ply);
            self.progress.time = report.time;
            listener(Update::Lines(report));
        }
    }

    /// Reports from inside an iteration, if the best move has changed or the last report is old.
    pub(super) fn report_news(&mut self, moves: &mut [RootMove]) {
        let Progress { nodes, best, .. } = self.progress;
        let is_due = best != Some(moves[0].square) || self.nodes >= nodes + nodes / NEWS_SPACING;
        if is_due && self.nodes >= QUIET_NODES && !self.stopped {
            self.report(moves);
        }
    }
}
