//! What the built-in opening trees say.

use ninefold::unstable::{diagram, growing};
use ninefold::{OpeningMove, OpeningTree, Position, Rules, Square};

use crate::page::{Block, count};

/// A main line's position is drawn after this many plies.
const DRAWN_PLY: usize = 10;
/// The choices are listed for this many plies of it.
const LISTED_PLIES: usize = 12;

pub fn blocks() -> Vec<Block> {
    let trees = [Rules::Standard, Rules::CodinGame].map(OpeningTree::built_in);
    let mut blocks = vec![sizes(&trees), first_moves(&trees)];
    for tree in &trees {
        blocks.extend([main_line(tree), choices(tree), growth(tree)]);
    }
    blocks
}

/// Rounded twice, as every other view of the tree has it.
fn chance(known: &OpeningMove) -> String {
    format!("{:.1}", (known.wdl.expected_score() * 1000.0).round() / 10.0)
}

pub fn after(mut position: Position, moves: &[Square]) -> Position {
    moves.iter().for_each(|&square| position.play(square).expect("a known move is legal"));
    position
}

fn sizes(trees: &[OpeningTree; 2]) -> Block {
    let row = |tree: &OpeningTree| {
        let header = growing::header(tree);
        let [positions, nodes, playouts] =
            [tree.positions(&Position::start()).into(), header.nodes, header.playouts.into()]
                .map(count);
        format!("`{}` | {positions} | {nodes} | {playouts}", tree.rules())
    };
    Block::table(
        "trees",
        "Rules | Positions | Nodes for each | Games played to test it",
        &trees.each_ref().map(row),
    )
}

fn first_moves(trees: &[OpeningTree; 2]) -> Block {
    let [standard, codingame] = trees.each_ref().map(|tree| tree.moves(&Position::start()));
    let place = |index: usize| if index == 4 { "Centre" } else { ["Corner", "Edge"][index % 2] };
    let row = |known: &OpeningMove| {
        let (board, cell) = (known.square.board(), known.square.cell());
        let other = codingame.iter().find(|other| other.square == known.square);
        let sends = if board == cell { "The same board" } else { place(cell) };
        format!(
            "`{}` | {} | {sends} | {} | {}",
            known.square,
            place(board),
            chance(known),
            other.map(chance).unwrap_or_default()
        )
    };
    let rows = Vec::from_iter(standard.iter().map(row));
    Block::table("first moves", "Move | Board | Sends O to | `standard` | `codingame`", &rows)
}

fn main_line(tree: &OpeningTree) -> Block {
    let line = tree.moves(&Position::start()).swap_remove(0).line;
    let drawn = after(Position::start(), &line[..DRAWN_PLY.min(line.len())]);
    let moves = Vec::from_iter(line.iter().map(Square::to_string)).join(" ");
    let picture = diagram(&drawn, tree.rules()).join("\n");
    Block::verbatim(format_args!("{} line", tree.rules()), &format!("{moves}\n\n{picture}"))
}

fn choices(tree: &OpeningTree) -> Block {
    let line = tree.moves(&Position::start()).swap_remove(0).line;
    let row = |ply: usize| {
        let position = after(Position::start(), &line[..ply]);
        let moves = tree.moves(&position);
        let text = |known: &OpeningMove| {
            format!(
                "`{}{}` {}",
                known.square,
                if known.is_only_move { "!" } else { "" },
                chance(known)
            )
        };
        let others = Vec::from_iter(moves[1..].iter().map(text)).join(", ");
        format!("{} | {} | {} | {others}", ply + 1, position.side_to_move(), text(&moves[0]))
    };
    let rows = Vec::from_iter((1..LISTED_PLIES.min(line.len())).map(row));
    Block::table(
        format_args!("{} choices", tree.rules()),
        "Ply | Mover | Main line | Other known moves",
        &rows,
    )
}

fn growth(tree: &OpeningTree) -> Block {
    let history = &growing::header(tree).history;
    let sizes = Vec::from_iter(history.iter().map(|&(positions, _)| count(positions.into())));
    let value = |&(_, score): &(u32, i16)| {
        format!("{:.1}", 100.0 * growing::chances(tree, score).expected_score())
    };
    let row = format!(
        "X's score under `{}` | {}",
        tree.rules(),
        Vec::from_iter(history.iter().map(value)).join(" | ")
    );
    Block::table(
        format_args!("{} growth", tree.rules()),
        &format!("Positions | {}", sizes.join(" | ")),
        &[row],
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_strategy_page_has_the_figures_of_the_built_in_trees() {
        let page = include_str!("../../../docs/strategy.md").replace("\r\n", "\n");
        for block in super::blocks() {
            let is_current = block.put_in(&page).is_some_and(|updated| updated == page);
            assert!(is_current, "'{}' is stale: run `ninefold-measure theory`", block.name);
        }
    }
}
