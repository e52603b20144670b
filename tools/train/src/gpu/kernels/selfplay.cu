// Playing games, and labelling their positions. The method is that of the trainer's own self-play.

constexpr int LONGEST_GAME = 81;
constexpr i16 NO_SCORE = -32768;
constexpr int LONGEST_OPENING = 20;
// Games from the true start explore more up to this ply, or most would be the same game.
constexpr int TRUE_START_PLIES = 14;
// So many games at once hide the waits for memory, and leave each thread enough registers.
constexpr int GAMES_PER_PROCESSOR = 24;

struct alignas(16) Sample {
    u16 patterns[9];
    i16 searched;
    float expected;
    // The cells that the policy chooses among, if it should foresee this move.
    u16 options;
    i16 eval;
    u8 square;
    u8 bucket;
    u8 ply;
    bool is_exploring;
};

struct Game {
    Sample moves[LONGEST_GAME];
    u64 length;
};

struct Opening {
    u8 length;
    u8 squares[LONGEST_GAME];
};

__device__ inline int random_move(const Node &node, Random &random) {
    int empty = tables.boards[node.pattern].empty;
    int open = boards_where(empty != 0);
    int board = node.is_free() ? random.member(open) : node.forced;
    return 9 * board + random.member(held_by(board, empty));
}

__device__ inline void record(const Node &node, Result found, int square, Sample &sample) {
    int options = held_by(node.forced, node.cells);
    if (warp_thread() < 9) {
        sample.patterns[place()] = u16(node.pattern);
    }
    if (warp_thread() == 0) {
        sample.is_exploring = square != found.square;
        bool is_choice = !node.is_free() && __popc(options) > 1 && !sample.is_exploring && found.score > -WIN;
        sample.options = u16(is_choice ? options : 0);
        sample.searched = i16(found.score);
        sample.eval = i16(node.eval);
        sample.square = u8(square);
        sample.bucket = u8(node.phase * FORCINGS + node.forced);
        sample.ply = u8(node.ply);
    }
}

// A warp plays a game, up to where the rules alone give its result.
extern "C" __global__ void __launch_bounds__(WARP, GAMES_PER_PROCESSOR)
    play(Game *games, u64 seed, int nodes, float true_starts, const Opening *openings, int opening_count) {
    Game &game = games[blockIdx.x];
    Random random(seed, blockIdx.x);
    const Opening &opening = openings[random.below(opening_count)];
    bool is_true_start = random.share() < true_starts;
    int random_plies = min(1 + int(random.below(LONGEST_OPENING)), 2 + int(random.below(LONGEST_OPENING - 1)));
    Node node = Node::start();
    while (!node.is_settled()) {
        Result found{NO_SCORE, NO_SQUARE, 0};
        int square;
        if (node.ply < (is_true_start ? opening.length : random_plies)) {
            square = is_true_start ? opening.squares[node.ply] : random_move(node, random);
        } else {
            bool is_wide = is_true_start && opening.length == 0 && node.ply > 0 && node.ply < TRUE_START_PLIES;
            float chance = random.share();
            found = think(node, nodes, NO_SQUARE);
            square = found.square;
            if (chance < (is_wide ? 0.12f : 0.02f)) {
                square = random_move(node, random);
            } else if (chance > 1 - (is_wide ? 0.3f : 0.08f)) {
                int second = think(node, (nodes + 3) / 4, square).square;
                square = second == NO_SQUARE ? square : second;
            }
        }
        record(node, found, square, game.moves[node.ply]);
        node.forced = square / 9;
        node = node.after(square % 9);
        node.height = 0;
    }
    game.length = node.ply;
}

// How many have ever been added to the window.
__device__ u64 positions;

// Adds a game's positions to the window, in place of the oldest. Their targets are λ-returns.
extern "C" __global__ void label(u64 count, const Game *games, float lambda, Sample *window, u64 size) {
    if (grid_thread() >= count) {
        return;
    }
    const Game &game = games[grid_thread()];
    int last = int(game.length) - 1, first = last + 1;
    while (first > 0 && game.moves[first - 1].searched != NO_SCORE) {
        first--;
    }
    u64 slot = atomicAdd(&positions, u64(last + 1 - first));
    float later = 0;
    for (int ply = last; ply >= first; ply--) {
        Sample sample = game.moves[ply];
        float searched = sigmoid(sample.searched / SCORE_PER_LOGIT);
        bool stands_alone = ply == last || sample.is_exploring || is_proof(sample.searched);
        later = sample.expected = stands_alone ? searched : (1 - lambda) * searched + lambda * (1 - later);
        window[slot++ % size] = sample;
    }
}
