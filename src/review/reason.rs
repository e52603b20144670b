//! Saying in plain words why a move is marked. Every statement is read off the two lines.

use super::story::Story;
use super::verdict::{Explanation, Standing};
use crate::game::{BOARD_NAMES, Grid, Outcome, Player, Position, Rules, Square};
use crate::solver::Value;

/// Short of a proof, the search's line is not to be trusted beyond so many plies.
const HORIZON: usize = 20;
/// A line that ends no game is cut after what the reason names, but keeps so many plies.
const LEAST_PLIES: usize = 6;

/// In the order of `Grid::LINES`.
const LINE_NAMES: [&str; 8] = [
    "top row",
    "middle row",
    "bottom row",
    "left column",
    "middle column",
    "right column",
    "diagonal from the top left",
    "diagonal from the top right",
];

/// Words about a line, the last move that they rest on, and the boards that they name.
struct Clause {
    text: String,
    last: usize,
    boards: Grid,
}

/// `lines` start with the move played and the better one, which leave the mover with `standings`.
pub(super) fn explain(
    position: &Position,
    rules: Rules,
    lines: [Vec<Square>; 2],
    [played_standing, better_standing]: [Standing; 2],
) -> Explanation {
    let [played, better] = lines.map(|line| Story::new(position, line, rules));
    let mover = position.side_to_move();
    let teller = |story, other, player| Teller { story, other, player };
    let punishment = teller(&played, &better, !mover).punishment(played_standing, better_standing);
    let reward = teller(&better, &played, mover).reward(better_standing, is_gift(&played));
    let shown = |story: &Story, clause: &Clause| {
        story.moves[..story.moves.len().min(LEAST_PLIES.max(clause.last + 1))].to_vec()
    };
    Explanation {
        refutation: shown(&played, &punishment).split_off(1),
        better_line: shown(&better, &reward),
        reason: format!("{}. {}.", punishment.text, reward.text),
        boards: (punishment.boards | reward.boards).into_iter().collect(),
    }
}

/// Whether the first move hands over a free move, or a board that is taken at once.
fn is_gift(story: &Story) -> bool {
    let opponent = story.after(0).side_to_move();
    story.gives_free_move(0) || story.boards_taken(opponent).any(|(index, _)| index == 1)
}

/// Tells what `player` gets in `story`, and leaves out what they get in the `other` line too.
struct Teller<'a> {
    story: &'a Story,
    other: &'a Story,
    player: Player,
}

impl Teller<'_> {
    /// What the opponent makes of the first move.
    fn punishment(&self, standing: Standing, missed: Standing) -> Clause {
        let (square, player) = (self.story.moves[0], self.player);
        if self.story.moves.len() == 1 {
            let text = match self.story.outcome() {
                Some(Outcome::Win(_)) => format!("{square} ends the game with {}", self.count()),
                Some(Outcome::Draw) => format!("{square} ends the game in a draw"),
                None => format!("{square} {}", self.destination(0)),
            };
            return Clause { text, last: 0, boards: Grid::EMPTY };
        }
        let drops_win = standing.proven == Some(Value::Draw) && missed.proven == Some(Value::Win);
        let ending = self.win().or_else(|| drops_win.then(|| self.draw()).flatten());
        let taken = self.story.boards_taken(player).find(|&(index, _)| index == 1);
        let (lead, named) = match taken {
            _ if self.story.gives_free_move(0) => {
                (format!("{square} gives {player} a free move. Then"), Grid::EMPTY)
            }
            Some((_, board)) => {
                let boards = Grid::only(board);
                let text =
                    format!("{square} sends {player} to {}, which {player} takes", name(boards));
                if ending.as_ref().is_none_or(|ending| ending.last == 1) {
                    let won = self.story.after(1).is_over() && self.win().is_some();
                    let then =
                        if won { ", and with it the game".to_owned() } else { self.threat(1) };
                    return Clause { text: text + &then, last: 1, boards };
                }
                (text + ". In all,", boards)
            }
            None => (format!("After {square},"), Grid::EMPTY),
        };
        let gain = ending.or_else(|| self.gain()).unwrap_or_else(|| self.reply());
        Clause { text: format!("{lead} {}", gain.text), boards: gain.boards | named, ..gain }
    }

    /// What the mover makes of the first move. Beside a gift, it is enough to show that it is none.
    fn reward(&self, standing: Standing, beside_gift: bool) -> Clause {
        let square = self.story.moves[0];
        let (lead, gain) = match standing.proven {
            Some(Value::Win) => (format!("{square} wins:"), self.win().or_else(|| self.gain())),
            Some(Value::Draw) => (format!("{square} holds the draw:"), self.draw()),
            _ => {
                let shows_no_gift = beside_gift && !is_gift(self.story);
                (format!("After {square},"), self.gain().filter(|_| !shows_no_gift))
            }
        };
        match gain {
            Some(gain) => Clause { text: format!("{lead} {}", gain.text), ..gain },
            None => {
                let (text, boards) = self.first_move();
                let lead = if standing.proven.is_some() {
                    format!("{lead} it")
                } else {
                    square.to_string()
                };
                Clause { text: format!("{lead} {text}"), last: 0, boards }
            }
        }
    }

    fn win(&self) -> Option<Clause> {
        let (story, player) = (self.story, self.player);
        (story.outcome()? == Outcome::Win(player)).then_some(())?;
        let (last, line) = (story.moves.len() - 1, story.line_completed(player));
        let taken: Grid = story.boards_taken(player).map(|(_, board)| board).collect();
        let boards = line.map_or(taken, |line| taken & Grid::LINES[line]);
        let (turn, when) = (self.squeeze(last).map(|it| it.text + ". "), self.when(last));
        let end = match line {
            Some(line) => format!("completes the {} {when}", LINE_NAMES[line]),
            None => format!("the game ends with {}", self.count()),
        };
        let text = match boards {
            Grid::EMPTY => end,
            _ if line.is_some() => format!("{player} takes {} and {end}", name(boards)),
            _ => format!("{player} takes {}, and {end}", name(boards)),
        };
        let text = turn.filter(|_| !boards.is_empty()).unwrap_or_default() + &text;
        Some(Clause { text, last, boards })
    }

    /// How the opponent is left with no way to win.
    fn draw(&self) -> Option<Clause> {
        let (story, player, opponent) = (self.story, self.player, !self.player);
        let last = story.last_chance(opponent)?;
        let spoilt = |index: usize| {
            let (board, before) = (story.moves[index].board(), story.before(index));
            let in_reach = before.won(opponent) | before.winnable(opponent);
            let is_on_live_line = |&line: &Grid| line.contains(board) && line & in_reach == line;
            let is_needed =
                story.rules != Rules::Standard || Grid::LINES.iter().any(is_on_live_line);
            let is_spoilt = !story.after(index).winnable(opponent).contains(board);
            (is_needed && is_spoilt && in_reach.contains(board)).then_some(board)
        };
        let boards: Grid =
            story.turns_of(player).take_while(|&index| index <= last).filter_map(spoilt).collect();
        let lack =
            if story.rules == Rules::Standard { "no line of boards" } else { "no way to win" };
        let text = format!(
            "{player} keeps {opponent} from winning {}, which leaves {opponent} {lack}",
            name(boards)
        );
        (!boards.is_empty()).then_some(Clause { text, last, boards })
    }

    /// The clearest gain short of the game.
    fn gain(&self) -> Option<Clause> {
        self.board().or_else(|| self.squeeze(HORIZON)).or_else(|| self.threats())
    }

    fn board(&self) -> Option<Clause> {
        let (story, player) = (self.story, self.player);
        let is_news = |&(index, board): &(usize, usize)| {
            let mut elsewhere = self.other.boards_taken(player);
            index < HORIZON && !elsewhere.any(|(at, other)| other == board && at <= index + 2)
        };
        let (last, board) = story.boards_taken(player).find(is_news)?;
        let boards = Grid::only(board);
        let threat = self.threat(last);
        let given = story.boards_taken(!player).take_while(|&(index, _)| index <= last + 1);
        let given: Grid = given.map(|(_, board)| board).collect();
        // An exchange of boards is no gain, unless it leads somewhere.
        let price = match given {
            Grid::EMPTY => String::new(),
            _ if threat.is_empty() => return None,
            _ => format!(", though {} gets {}", !player, name(given)),
        };
        let text = format!("{player} takes {} {}{threat}{price}", name(boards), self.when(last));
        Some(Clause { text, last: last + usize::from(!given.is_empty()), boards: boards | given })
    }

    /// The line of boards that the move `index` threatens by taking one, as the end of a sentence.
    fn threat(&self, index: usize) -> String {
        let line = self.story.line_threatened(index);
        line.map(|line| format!(", and then threatens the {}", LINE_NAMES[line]))
            .unwrap_or_default()
    }

    /// The opponent has to give something away, no later than the move `latest`.
    fn squeeze(&self, latest: usize) -> Option<Clause> {
        let (story, player) = (self.story, self.player);
        let mut turns = story.turns_of(!player).filter(|index| (1..latest).contains(index));
        let last = turns.find(|&at| story.gives_free_move(at) && story.has_no_safe_move(at))?;
        let boards = story.before(last).playable();
        let place = match boards.len() {
            1 => format!(" in {}", name(boards)),
            _ => String::new(),
        };
        let text =
            format!("{} runs out of safe moves{place}, and {player} gets a free move", !player);
        Some(Clause { text, last, boards: boards.when(!place.is_empty()) })
    }

    /// Threats in boards that the opponent cannot then safely send `player` to.
    fn threats(&self) -> Option<Clause> {
        let (story, player) = (self.story, self.player);
        let is_news = |&(index, board): &(usize, usize)| {
            let mut elsewhere = self.other.board_threats(player);
            index < HORIZON && !elsewhere.any(|(at, other)| other == board && at <= index + 2)
        };
        let (last, board) = story.board_threats(player).find(is_news)?;
        let (boards, when, opponent) = (Grid::only(board), self.when(last), !player);
        let text = format!(
            "{player} gets two in a row in {} {when}, so that {opponent} cannot safely send {player} there",
            name(boards)
        );
        Some(Clause { text, last, boards })
    }

    fn reply(&self) -> Clause {
        let (reply, player) = (self.story.moves[1], self.player);
        let text = format!("{player} answers {reply}, which {}", self.destination(1));
        Clause { text, last: 1, boards: Grid::EMPTY }
    }

    /// What the first move does by itself.
    fn first_move(&self) -> (String, Grid) {
        let (before, after) = (self.story.before(0), self.story.after(0));
        let (board, opponent) = (Grid::only(self.story.moves[0].board()), !self.player);
        if !(after.won(self.player) & board).is_empty() {
            (format!("takes {}", name(board)), board)
        } else if !(before.threatened(opponent) & !after.threatened(opponent)).is_empty() {
            (format!("blocks {opponent} in {}", name(board)), board)
        } else {
            (self.destination(0), after.forced_board().map_or(Grid::EMPTY, Grid::only))
        }
    }

    fn destination(&self, index: usize) -> String {
        let after = self.story.after(index);
        let (next, boards) = (after.side_to_move(), after.playable());
        match boards.len() {
            0 => "ends the game".to_owned(),
            1 if (after.threatened(next) & boards).is_empty() => {
                format!("sends {next} to {}, which {next} cannot win at once", name(boards))
            }
            1 => format!("sends {next} to {}", name(boards)),
            _ => format!("gives {next} a free move"),
        }
    }

    /// Such as "in three moves", which counts the player's own up to the move `index`.
    fn when(&self, index: usize) -> String {
        const NUMBERS: [&str; 9] =
            ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
        match self.story.turns_of(self.player).take_while(|&turn| turn <= index).count() {
            0 | 1 => "at once".to_owned(),
            count @ 2..=10 => format!("in {} moves", NUMBERS[count - 2]),
            count => format!("in {count} moves"),
        }
    }

    fn count(&self) -> String {
        let [own, other] = [self.player, !self.player].map(|it| self.story.end().won(it).len());
        format!("{} ahead by {own} boards to {other}", self.player)
    }
}

/// Such as "the top, left and centre boards".
fn name(boards: Grid) -> String {
    let names = Vec::from_iter(boards.into_iter().map(|board| BOARD_NAMES[board]));
    match names.split_last() {
        Some((last, [])) => format!("the {last} board"),
        Some((last, others)) => format!("the {} and {last} boards", others.join(", ")),
        None => "no board".to_owned(),
    }
}
