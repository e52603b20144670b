//! The rules, as `js/position.js` calls them.

use ninefold::unstable::hosting::openings_json;
use ninefold::{BoardState, OpeningTree, Outcome, Player, Position, Record, Rules, Square};
use wasm_bindgen::prelude::*;

/// The rule set of one line of text, and then the FEN of each of its positions.
#[wasm_bindgen(js_name = readLine)]
pub fn read_line(text: &str) -> Result<Vec<String>, JsError> {
    let record: Record = text.parse()?;
    let fens = record.positions().into_iter().map(|position| position.to_string());
    Ok([record.rules()?.to_string()].into_iter().chain(fens).collect())
}

/// The one position that is in the module's memory.
#[wasm_bindgen]
#[derive(Default)]
pub struct Cursor(Position);

#[wasm_bindgen]
impl Cursor {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Cursor {
        Cursor::default()
    }

    pub fn set(&mut self, fen: &str) -> Result<(), JsError> {
        self.0 = fen.parse()?;
        Ok(())
    }

    pub fn play(&mut self, square: &str) -> Result<(), JsError> {
        let played = self.0.play(square.parse()?);
        played.map_err(|cause| JsError::new(&format!("illegal move '{square}': {cause}")))
    }

    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().map(|square| square.to_string()).collect()
    }

    pub fn outcome(&self, rules: &str) -> Result<Option<String>, JsError> {
        Ok(self.0.outcome(rules.parse::<Rules>()?).map(|outcome| match outcome {
            Outcome::Win(player) => letter(player),
            Outcome::Draw => "draw".to_owned(),
        }))
    }

    #[wasm_bindgen(js_name = markAt, unchecked_return_type = "'x' | 'o' | undefined")]
    pub fn mark_at(&self, square: &str) -> Result<Option<String>, JsError> {
        Ok(self.0.mark_at(square.parse::<Square>()?).map(letter))
    }

    #[wasm_bindgen(unchecked_return_type = "('x' | 'o' | 'draw' | 'open')[]")]
    pub fn boards(&self) -> Vec<String> {
        Vec::from(self.0.boards().map(|board| match board {
            BoardState::Won(player) => letter(player),
            BoardState::Drawn => "draw".to_owned(),
            BoardState::Open => "open".to_owned(),
        }))
    }

    #[wasm_bindgen(getter = sideToMove, unchecked_return_type = "'x' | 'o'")]
    pub fn side_to_move(&self) -> String {
        letter(self.0.side_to_move())
    }

    #[wasm_bindgen(getter = forcedBoard)]
    pub fn forced_board(&self) -> Option<usize> {
        self.0.forced_board()
    }

    #[wasm_bindgen(getter = lastMove)]
    pub fn last_move(&self) -> Option<String> {
        self.0.last_move().map(|square| square.to_string())
    }

    #[wasm_bindgen(getter)]
    pub fn ply(&self) -> usize {
        self.0.ply()
    }

    /// The known moves, as JSON.
    pub fn openings(&self, rules: &str) -> Result<String, JsError> {
        Ok(openings_json(&OpeningTree::built_in(rules.parse()?), &self.0).to_string())
    }

    pub fn fen(&self) -> String {
        self.0.to_string()
    }
}

fn letter(player: Player) -> String {
    match player {
        Player::X => "x",
        Player::O => "o",
    }
    .to_owned()
}
