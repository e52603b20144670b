// A small principal variation search for a warp. It has the engine's pruning and reductions, with
// no table and no histories. Depths are in plies, and regrets and margins in margin units.

constexpr int INFINITE = WIN + 1;
constexpr int NO_SQUARE = 81;
constexpr float HORIZON = 0.5f;
// No line has more steps, or it could overflow the stack.
constexpr int DEEPEST = 24;

struct Result {
    int score;
    int square;
    int nodes;
};

// Only the root has these.
struct Hints {
    int first = NO_SQUARE;
    int banned = NO_SQUARE;
};

__device__ inline bool is_proof(int score) { return abs(score) > GREATEST_GUESS; }

// The options of a node, by regret: cells, or in a free move boards. A thread holds one.
struct Queue {
    static constexpr int ABSENT = 1 << 30;
    static constexpr float STEPS = 64;
    int key;

    __device__ Queue(int options, float merit, int first) {
        bool is_option = viewer() == 1 && (options >> place() & 1) != 0;
        int steps = is_option ? __float2int_rn(merit * STEPS) : -ABSENT;
        int best = __reduce_max_sync(WHOLE_WARP, steps);
        key = !is_option ? ABSENT : (place() == first ? 0 : best - steps + 1) << 4 | place();
    }

    __device__ bool take(int &option, float &regret) {
        int least = __reduce_min_sync(WHOLE_WARP, key);
        key = key == least ? ABSENT : key;
        option = least & 15;
        regret = float(least >> 4) / STEPS;
        return least != ABSENT;
    }
};

__device__ inline Queue order(const Node &node, bool is_quiescent, Hints hints) {
    int cells = is_quiescent ? node.winning_cells : node.cells;
    cells &= ~(hints.banned / 9 == place() ? 1 << hints.banned % 9 : 0);
    if (!node.is_free()) {
        int first = hints.first / 9 == node.forced ? hints.first % 9 : FREE_MOVE;
        return {held_by(node.forced, cells), 1.3f * node.logit, first};
    }
    int boards = held_by(0, boards_where(cells != 0)), score = 0;
    for (int rest = is_quiescent ? 0 : boards; rest != 0; rest &= rest - 1) {
        int board = __ffs(rest) - 1, eval = node.within(board).eval;
        score = place() == board ? eval : score;
    }
    return {boards, 0.72f * float(score) / node.margin_unit, hints.first / 9};
}

// Narrow and sharp lines go deeper.
__device__ inline float cost_of_move(const Node &node) {
    int breadth = __popc(held_by(node.forced, node.cells));
    float cost = 1 + 0.066f * float(breadth - 6) + 0.01f * float(node.ply - 30) - 0.22f * log2f(node.margin_unit / 40);
    return node.is_free() || breadth == 1 ? 0 : fmaxf(cost, 0.25f);
}

__device__ inline float late_move_reduction(float depth, int tried, float regret, float deficit) {
    float amount = -2.7f + 0.375f * log2f(depth) * log2f(float(tried + 1)) + clamp(4.6f * deficit, -4.7f, 4.7f) + 0.375f * regret;
    amount = fminf(amount, depth - 2);
    return depth < 2.5f || amount < 0.5f ? 0 : amount;
}

// Whether the evaluation stands for a search.
__device__ inline bool is_leaf(const Node &node, float depth, int alpha, int beta) {
    if (node.is_settled() || node.floor >= beta || node.ceiling <= alpha || node.height >= DEEPEST) {
        return true;
    }
    if (depth >= HORIZON) {
        float margin = node.margin_unit * (0.44f * depth - 0.16f);
        return beta == alpha + 1 && !is_proof(beta) && float(node.eval - beta) >= margin;
    }
    int playable = node.is_free() ? ALL_NINE : 1 << node.forced;
    bool is_quiet = (held_by(0, boards_where(node.winning_cells != 0)) & playable) == 0;
    return is_quiet || node.eval >= beta || float(alpha - node.eval) >= 2.2f * node.margin_unit;
}

// Searches a node that is no leaf. Below the horizon it tries only the moves that win a board.
__device__ __noinline__ Result search(Node node, float depth, int alpha, int beta, Hints hints) {
    bool is_quiescent = depth < HORIZON, is_root = beta == INFINITE && alpha == -INFINITE;
    Result best{is_quiescent ? node.eval : -INFINITE, NO_SQUARE, 0};
    alpha = max(alpha, best.score);
    Queue queue = order(node, is_quiescent, hints);
    float child_depth = depth - cost_of_move(node), regret;
    for (int option, tried = 0; best.score < min(beta, node.ceiling) && queue.take(option, regret); tried++) {
        int bound = node.eval + int(node.margin_unit * (0.77f + 0.375f * depth - regret));
        if (!is_quiescent && !is_root && !is_proof(best.score) && !is_proof(alpha) && bound <= alpha) {
            best.score = max(best.score, best.score + (bound - best.score) * 27 / 32);
            break;
        }
        Node child = node.is_free() ? node.within(option) : node.after(option);
        int sign = node.is_free() ? 1 : -1;
        best.nodes++;

        // After the first move: reduced and narrow, then narrow, then in full, while it beats alpha.
        bool is_late = tried > 0 && !is_quiescent;
        int upper = is_late ? alpha + 1 : beta;
        float deficit = float(alpha - sign * child.eval) / (node.margin_unit + 2);
        float reduction = is_late ? late_move_reduction(depth, tried, regret, deficit) : 0;
        Result result;
        while (true) {
            int low = sign > 0 ? alpha : -upper, high = sign > 0 ? upper : -alpha;
            result = {child.eval, NO_SQUARE, 0};
            if (!is_leaf(child, child_depth - reduction, low, high)) {
                result = search(child, child_depth - reduction, low, high, sign > 0 ? hints : Hints{});
            }
            best.nodes += result.nodes;
            if (sign * result.score <= alpha || (reduction == 0 && (upper == beta || sign * result.score >= beta))) {
                break;
            }
            upper = reduction > 0 ? upper : beta;
            reduction = 0;
        }
        best.score = max(best.score, sign * result.score);
        if (best.score > alpha) {
            alpha = best.score;
            best.square = sign > 0 ? result.square : 9 * node.forced + option;
        }
    }
    return best;
}

// Deepens until it has passed `nodes`. It finds no square only if the banned one is all there is.
__device__ inline Result think(const Node &root, int nodes, int banned) {
    Result result{0, NO_SQUARE, 0};
    for (int depth = 2, spent = 0; spent < nodes && depth <= DEEPEST && !is_proof(result.score); depth += 2) {
        result = search(root, float(depth), -INFINITE, INFINITE, {result.square, banned});
        result.nodes = spent += result.nodes;
    }
    return result;
}
