// Random studies, with all that a study can hold.

import { endOf, play, RULES, START, writeFen } from "../../web/js/model/rules.js";
import * as tree from "../../web/js/model/study.js";

export function randomStudy(random) {
  const start = random.chance(30)
    ? writeFen(endOf({ start: null, moves: random.line(START, 1 + random.below(30)) }))
    : null;
  const study = tree.newStudy({ rules: random.pick(RULES), start, moves: [] });
  const paths = [[]];
  for (let count = random.below(12); count > 0; count--) {
    const from = random.pick(paths);
    const line = random.line(endOf({ start, moves: from }), random.pick([1, 2, 5, 81]));
    tree.addLine(study.root, [...from, ...line]);
    paths.push(...line.map((_, index) => [...from, ...line.slice(0, index + 1)]));
  }
  if (random.chance(50)) {
    const moves = random.pick(paths);
    let position = endOf({ start, moves: [] });
    const verdicts = moves.map((move) => {
      const verdict = random.verdict(position);
      position = play(position, move);
      return verdict;
    });
    tree.addReview(study, moves, verdicts);
  }
  for (let count = random.below(10); count > 0; count--) {
    const step = tree.stepAt(study, random.pick(paths));
    step.comment = tree.cleanComment(random.text());
    if (step.move && random.chance(50)) step.glyphs.push(1 + random.below(20));
    tree.setTag(study, random.pick(["White", "Black", "Event", "Date", "Note", "Año", "constructor"]), random.text());
  }
  tree.promote(study, random.pick(paths));
  tree.cut(study, random.pick(paths));
  if (tree.boardResult(study)) return study;
  tree.setResult(study, random.pick([null, "x", "o", "draw"]));
  const moves = tree.lineThrough(study);
  tree.extend(study, [...moves, ...random.line(endOf({ start, moves }), random.below(3))]);
  return study;
}
