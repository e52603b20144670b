//! Changing a searcher's options.

use super::Searcher;
use crate::eval::{Network, SimdPath};
use crate::game::Rules;
use crate::memory::OutOfMemory;
use crate::openings::OpeningTree;
use crate::search::levels::{FULL_STRENGTH, Strength};

impl Searcher {
    /// The most threads that a search uses.
    pub const MAX_THREADS: usize = 256;

    /// Replaces the transposition table with an empty one. On failure the old one stays.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        self.tables.resize(megabytes)
    }

    /// Sets how many threads search, from 1 to [`Searcher::MAX_THREADS`], if there is room for them.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), OutOfMemory> {
        self.tables.set_threads(threads.clamp(1, Searcher::MAX_THREADS))
    }

    /// Sets how many of the best moves get a line of their own.
    pub fn set_multi_pv(&mut self, lines: usize) {
        self.settings.lines = lines.max(1);
    }

    /// Sets the rules. Changing them starts a new game.
    pub fn set_rules(&mut self, rules: Rules) {
        if std::mem::replace(&mut self.settings.rules, rules) != rules {
            self.new_game();
        }
    }

    /// Sets the network, and starts a new game.
    pub fn set_network(&mut self, network: Network) {
        self.settings.network = network;
        self.new_game();
    }

    /// Sets whether moves that mirror each other share one line. By default each has its own.
    pub fn set_distinct_moves(&mut self, on: bool) {
        self.settings.distinct_moves = on;
    }

    /// Sets the strength, from 1 to 10. Below 10, the default, a move takes a few milliseconds at
    /// most, and varies from game to game.
    ///
    /// With more than one line, it weakens only [`Report::best_move`](crate::Report::best_move).
    pub fn set_level(&mut self, level: u8) {
        self.settings.strength = Strength::Level(level);
    }

    /// Sets the strength as a rating from 800 to 2,500, in place of a level.
    pub fn set_elo(&mut self, rating: u16) {
        self.settings.strength = Strength::Elo(rating);
    }

    /// Does `work` at full strength and with these settings alone, and then puts back the user's.
    pub(crate) fn as_analyst<T>(&mut self, rules: Rules, work: impl FnOnce(&mut Self) -> T) -> T {
        let own = self.settings.clone();
        self.set_level(FULL_STRENGTH);
        self.set_multi_pv(1);
        self.set_distinct_moves(true);
        self.set_rules(rules);
        let result = work(self);
        self.set_rules(own.rules);
        self.settings = own;
        result
    }

    /// Loads the network now, and not when a clock may be running.
    pub(crate) fn prepare(&self) {
        self.settings.network.prepare(self.settings.rules);
    }

    pub(crate) fn rules(&self) -> Rules {
        self.settings.rules
    }

    /// Makes the book and the levels below 10 play the same in every game, or with `None` vary again.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.settings.seed = seed;
    }

    /// Sets how hard it plays for a win under `standard`, from 0 to 200. The default is 30.
    ///
    /// It applies only to searches that play: those with a time limit and one line.
    pub fn set_contempt(&mut self, percent: u8) {
        self.settings.contempt = percent.min(200);
    }

    /// Sets whether searches that play may answer at once from the opening tree, as they
    /// do by default. One that is also limited by depth, nodes or mate never does.
    pub fn set_own_book(&mut self, on: bool) {
        self.settings.own_book = on;
    }

    /// Sets the opening tree to play from under its rule set. With `None` it is the built-in one.
    pub fn set_opening_tree(&mut self, tree: Option<OpeningTree>) {
        self.settings.opening_tree = tree;
    }

    pub(crate) fn set_simd(&mut self, path: SimdPath) {
        self.settings.simd = path;
    }

    pub(crate) fn simd(&self) -> SimdPath {
        self.settings.simd
    }

    pub(crate) fn network(&self) -> &Network {
        &self.settings.network
    }
}
