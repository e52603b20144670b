//! The rules, as plain calls. The doc comments become those of the TypeScript declarations.

use ninefold::{BoardState, Outcome, Player, Record, Rules, Square};
use wasm_bindgen::prelude::*;

/// A position. Moves are squares from `a1` (bottom left) to `i9`.
#[wasm_bindgen]
pub struct Position(ninefold::Position, Rules);

#[wasm_bindgen]
impl Position {
    /// Reads a position in any notation, such as `e5 d6` or a FEN. With no text, it is the start.
    /// @throws If the text cannot be read. The message names the cause.
    #[wasm_bindgen(constructor)]
    pub fn new(text: Option<String>) -> Result<Position, JsError> {
        let record: Record = text.unwrap_or_default().parse()?;
        Ok(Position(record.end(), record.rules()?))
    }

    /// Makes a move.
    /// @throws If the move is not legal. The position is then as it was.
    pub fn play(&mut self, square: &str) -> Result<(), JsError> {
        let played = self.0.play(square.parse()?);
        played.map_err(|cause| JsError::new(&format!("illegal move '{square}': {cause}")))
    }

    /// The legal moves. A finished game has none.
    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().map(|square| square.to_string()).collect()
    }

    /// The winner, or `draw`, once the game is over. The rules are the text's own unless given.
    #[wasm_bindgen(unchecked_return_type = "'x' | 'o' | 'draw' | undefined")]
    pub fn outcome(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "Rules")] rules: Option<String>,
    ) -> Result<Option<String>, JsError> {
        let rules = rules.map_or(Ok(self.1), |name| name.parse())?;
        Ok(self.0.outcome(rules).map(|outcome| match outcome {
            Outcome::Win(player) => letter(player),
            Outcome::Draw => "draw".to_owned(),
        }))
    }

    /// Whose mark is on a square.
    #[wasm_bindgen(js_name = markAt, unchecked_return_type = "'x' | 'o' | undefined")]
    pub fn mark_at(&self, square: &str) -> Result<Option<String>, JsError> {
        Ok(self.0.mark_at(square.parse::<Square>()?).map(letter))
    }

    /// The nine small boards in reading order: who won each, or `draw`, or `open`.
    #[wasm_bindgen(unchecked_return_type = "('x' | 'o' | 'draw' | 'open')[]")]
    pub fn boards(&self) -> Vec<String> {
        Vec::from(self.0.boards().map(|board| match board {
            BoardState::Won(player) => letter(player),
            BoardState::Drawn => "draw".to_owned(),
            BoardState::Open => "open".to_owned(),
        }))
    }

    /// Whose turn it is.
    #[wasm_bindgen(getter = sideToMove, unchecked_return_type = "'x' | 'o'")]
    pub fn side_to_move(&self) -> String {
        letter(self.0.side_to_move())
    }

    /// The board where the move must be played, from 0 in reading order, unless the move is free.
    #[wasm_bindgen(getter = forcedBoard)]
    pub fn forced_board(&self) -> Option<usize> {
        self.0.forced_board()
    }

    /// The last move, if it is known.
    #[wasm_bindgen(getter = lastMove)]
    pub fn last_move(&self) -> Option<String> {
        self.0.last_move().map(|square| square.to_string())
    }

    /// How many moves have been played.
    #[wasm_bindgen(getter)]
    pub fn ply(&self) -> usize {
        self.0.ply()
    }

    /// A copy, which can be played on without changing this one.
    #[wasm_bindgen(js_name = clone)]
    pub fn copy(&self) -> Position {
        Position(self.0, self.1)
    }

    /// The FEN, as the engine's `position fen` takes it.
    #[wasm_bindgen(js_name = toString)]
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
