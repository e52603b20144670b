// A position, spread over a warp. In each half of the warp, nine threads hold a board each: the
// first half as the side to move sees them, and the second as the opponent does.

constexpr int HALF_WARP = WARP / 2;
constexpr int ALL_NINE = 0777;

struct alignas(8) Board {
    u16 empty;
    // The cells that win it, for the player who sees it and for the other.
    u16 winning[2];
    bool is_won;
    bool is_winnable;
};

// All that the kernels know of the rules.
struct Tables {
    // By the boards that are won and those that are winnable, if one mark won each of the latter.
    u64 lines[512][512];
    Board boards[PATTERNS];
    u16 after[PATTERNS][9];
    u16 turned_patterns[8][PATTERNS];
    u8 turned_places[8][9];
    // Whether a game with no line goes to whoever won more boards.
    int counts_boards;
};

__device__ Tables tables;

__device__ inline int viewer() { return warp_thread() / HALF_WARP; }

__device__ inline int place() { return warp_thread() % HALF_WARP; }

// The boards of this thread's half for which something holds.
__device__ inline int boards_where(bool holds) {
    return __ballot_sync(WHOLE_WARP, holds) >> HALF_WARP * viewer() & ALL_NINE;
}

template <typename T> __device__ inline T of_other_viewer(T value) {
    return __shfl_xor_sync(WHOLE_WARP, value, HALF_WARP);
}

// What follows from the patterns, for this thread's viewer.
struct View {
    Board board;
    int open, won, winnable, threatened;
    // `docs/network.md` lists the bits.
    u64 lines;

    __device__ explicit View(int pattern) : board(tables.boards[pattern]) {
        open = boards_where(board.empty != 0);
        won = boards_where(board.is_won);
        winnable = boards_where(board.is_winnable);
        threatened = boards_where(board.winning[0] != 0);
        u64 lacking = u64(ALL_NINE & ~threatened) * (1ull << 37 | 1ull << 55) | u64(ALL_NINE & ~open) << 46;
        lines = tables.lines[won][winnable] & ~lacking;
    }

    // The boards in which one mark wins the game.
    __device__ int deciding() const { return int(lines >> 37) & ALL_NINE; }

    // The best result that is still possible: 1, 0 or -1.
    __device__ int best_case() const {
        int lead = __popc(won | winnable) - of_other_viewer(__popc(won));
        bool has_live_line = (lines >> 19 & 1) == 0;
        return has_live_line ? 1 : tables.counts_boards * ((lead > 0) - (lead < 0));
    }

    // The cells of this thread's board that are not known to lose at once.
    __device__ int safe_cells() const {
        int targets = of_other_viewer(deciding()) & ~(1 << place());
        return board.empty & ~(targets != 0 ? targets | ~open : 0);
    }

    __device__ int phase() const { return min(9 - __popc(open), PHASES - 1); }
};
