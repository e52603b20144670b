//! Passing on what the engine reports.

use super::state::Session;
use crate::engine::Event;
use crate::protocol::ugi::reply;
use crate::solver::Value;

impl Session {
    pub fn report(&mut self, event: Event) {
        let show_wdl = self.engine.options().show_wdl;
        match event {
            Event::Progress(report) => {
                self.output.lines(reply::info(&report, self.flavour, show_wdl))
            }
            Event::SearchDone(report) => {
                self.output.lines(report.has_no_mate.then_some("info string mate none"));
                self.output.lines(reply::info(&report, self.flavour, show_wdl));
                self.held = Some(report.line_to_play().to_vec());
            }
            Event::Pulse(nodes, time) => self.output.line(reply::pulse(nodes, time)),
            Event::Value(value) => {
                self.output.line(format_args!("info string value {}", Value::name(value)))
            }
            Event::ReviewDone(verdicts) => {
                self.output
                    .lines(verdicts.iter().map(|verdict| format!("review {}", verdict.json())));
                self.output.line("reviewok");
                self.finish_job();
            }
            Event::PerftMove(square, count) => self.output.line(format_args!("{square}: {count}")),
            Event::PerftDone(total) => {
                match total {
                    Some(total) => self.output.line(format_args!("Nodes searched: {total}")),
                    None => self.output.line("info string perft stopped"),
                }
                self.finish_job();
            }
            Event::BenchDone(result) => {
                match result {
                    Ok(bench) => self.output.lines(reply::bench(&bench)),
                    Err(cause) => self.error(format_args!("'bench': {cause}")),
                }
                self.finish_job();
            }
        }
    }
}
