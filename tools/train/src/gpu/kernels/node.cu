// A position in a search, with what is known of it before any move is tried.

constexpr int WIN = 30000;
constexpr int GREATEST_GUESS = 10000;

struct Node {
    // This thread's board, as its viewer sees it.
    int pattern;
    // Its moves that are not known to lose at once, or else all its moves.
    int cells;
    int winning_cells;
    int forced, phase, ply;
    // The steps from the root.
    int height;
    // The true score lies between these.
    int floor, ceiling;
    int eval;
    // Margins are multiples of this.
    float margin_unit;
    float logit;
    Accumulator sums;

    __device__ bool is_settled() const { return floor >= ceiling; }

    __device__ bool is_free() const { return forced == FREE_MOVE; }

    __device__ static Node start() {
        Node node{};
        node.sums = Accumulator::of_start();
        node.complete(FREE_MOVE);
        return node;
    }

    // After a move in the forced board.
    __device__ Node after(int cell) const {
        int before = held_by(forced, pattern), marked = tables.after[before][cell];
        Node child;
        child.pattern = (place() == forced ? marked ^ viewer() : pattern) ^ 1;
        child.ply = ply + 1;
        child.height = height + 1;
        child.sums = sums.after_move(forced, before, marked);
        child.complete(cell);
        return child;
    }

    // A free move is made in two steps, and this is the first.
    __device__ Node within(int board) const {
        Node narrowed = *this;
        narrowed.forced = board;
        narrowed.height++;
        narrowed.judge();
        return narrowed;
    }

    __device__ void complete(int sent_to) {
        View view(pattern);
        int playable = (view.open >> sent_to & 1) != 0 ? 1 << sent_to : view.open;
        forced = __popc(playable) == 1 ? __ffs(playable) - 1 : FREE_MOVE;
        phase = view.phase();
        int best_case = view.best_case();
        bool wins_at_once = (held_by(0, view.deciding()) & playable) != 0;
        ceiling = WIN * held_by(0, best_case);
        eval = floor = wins_at_once ? WIN : -WIN * held_by(HALF_WARP, best_case);
        if (is_settled()) {
            return;
        }
        int safe = view.safe_cells();
        cells = safe != 0 ? safe : view.board.empty;
        winning_cells = view.board.winning[0] & safe;
        sums.set_features(view.lines);
        judge();
    }

    __device__ void judge() {
        int forced_pattern = held_by(forced, pattern);
        Output output = evaluate(sums, phase, forced, is_free() ? 0 : forced_pattern);
        eval = min(max(output.score, max(floor, -GREATEST_GUESS)), min(ceiling, GREATEST_GUESS));
        margin_unit = 2 + 0.14f * float(ply) + 0.33f * fminf(output.risk, 550) + 0.055f * float(min(abs(eval), 400));
        logit = output.logit;
    }
};
