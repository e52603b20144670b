// A game and its variations.

export class Step {
  /** The first continues the line, and the others are variations. @type {Step[]} */
  children = [];
  /** @type {View | null} */
  view = null;
  /** @type {MoveReview | null} */
  review = null;

  /** @param {Step | null} parent @param {string} move */
  constructor(parent = null, move = "") {
    this.parent = parent;
    this.move = move;
  }

  /** @param {string} move @param {boolean} asMainLine @returns {Step} */
  play(move, asMainLine = false) {
    const child = this.children.find((known) => known.move === move) ?? new Step(this, move);
    if (asMainLine) this.children = [child, ...this.children.filter((other) => other !== child)];
    else if (!this.children.includes(child)) this.children.push(child);
    return child;
  }

  /** The steps from the first move to this one. @returns {Step[]} */
  path() {
    return this.parent ? [...this.parent.path(), this] : [];
  }

  /** @returns {Step} */
  end() {
    return this.children[0]?.end() ?? this;
  }

  /** @param {string[]} moves */
  static line(moves) {
    const root = new Step();
    moves.reduce((step, move) => step.play(move), root);
    return root;
  }
}
