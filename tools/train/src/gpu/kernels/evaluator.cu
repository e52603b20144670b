// Evaluating one position with a warp. Each thread holds a few lanes of each player's accumulator.

constexpr int SHARE = WIDTH / WARP;
// A thread's activated lanes, as bytes, fill this many words.
constexpr int QUADS = SHARE / 2;
constexpr float ACTIVE_ONE = 127;

struct alignas(SHARE * sizeof(float)) Share {
    float lanes[SHARE];

    // This thread's part of a row of one player's lanes.
    __device__ static Share of(const float *row) {
        return reinterpret_cast<const Share *>(row)[warp_thread()];
    }

    __device__ void add(const float *row, float sign) {
        Share added = of(row);
        for (int lane = 0; lane < SHARE; lane++) {
            lanes[lane] += sign * added.lanes[lane];
        }
    }
};

// The first half of the warp works out L1's outputs, and the second the policy's.
struct alignas(16) Bucket {
    int4 weights[QUADS][WARP / 4][WARP];
    float accumulator_bias[LANES];
    float bias[WARP];
};

__device__ Bucket buckets[BUCKETS];

// Rounds the player's L1 and policy to bytes. A warp takes a bucket.
extern "C" __global__ void pack_buckets() {
    const L1Weights &from = player.stacks[blockIdx.x / FORCINGS].l1_buckets[blockIdx.x % FORCINGS];
    Bucket &to = buckets[blockIdx.x];
    int cell = min(place(), POLICY - 1);
    to.bias[warp_thread()] = viewer() == 0 ? from.bias[place()] : from.policy_bias[cell];
    for (int lane = 0; lane < LANES; lane++) {
        to.accumulator_bias[lane] = from.accumulator_bias[lane];
        float steps = viewer() == 0 ? from.weights[lane][place()] / L1_STEP : from.policy[cell][lane] / POLICY_STEP;
        int holder = lane % WIDTH / SHARE;
        auto *bytes = reinterpret_cast<signed char *>(&to.weights[lane % SHARE / 2][holder / 4][warp_thread()]);
        bytes[holder % 4 * 4 + lane / WIDTH * 2 + lane % 2] = static_cast<signed char>(__float2int_rn(steps));
    }
}

struct Accumulator {
    Share halves[2];
    // The features of this thread's viewer's lines that it has in it.
    u64 features;

    // After a move the halves change places. The patterns are as the mover saw them.
    __device__ Accumulator after_move(int board, int before, int after) const {
        Accumulator next{{halves[1], halves[0]}, of_other_viewer(features)};
        for (int half = 0; half < 2; half++) {
            next.halves[half].add(rows.boards[board][before ^ 1 ^ half], -1);
            next.halves[half].add(rows.boards[board][after ^ 1 ^ half], 1);
        }
        return next;
    }

    __device__ static Accumulator of_start() {
        Accumulator start{};
        for (auto &board : rows.boards) {
            start.halves[0].add(board[0], 1);
        }
        start.halves[1] = start.halves[0];
        return start;
    }

    __device__ void set_features(u64 wanted) {
        for (int owner = 0; owner < 2; owner++) {
            u64 present = held_by(owner * HALF_WARP, wanted);
            for (u64 changed = held_by(owner * HALF_WARP, wanted ^ features); changed != 0; changed &= changed - 1) {
                int feature = __ffsll(changed) - 1;
                float sign = (present >> feature & 1) != 0 ? 1.0f : -1.0f;
                halves[0].add(player.lines[feature] + owner * WIDTH, sign);
                halves[1].add(player.lines[feature] + (1 - owner) * WIDTH, sign);
            }
        }
        features = wanted;
    }
};

struct Output {
    int score;
    float risk;
    // In the second half of the warp, the logit of this thread's cell.
    float logit;
};

// L1's or the policy's output for this thread.
__device__ inline float first_layer(Accumulator sums, const Bucket &bucket, int forced_pattern) {
    // A block is one warp.
    __shared__ int4 active[QUADS][WARP / 4];
    int quads[QUADS] = {};
    for (int half = 0; half < 2; half++) {
        sums.halves[half].add(rows.forced[forced_pattern] + half * WIDTH, 1);
        sums.halves[half].add(bucket.accumulator_bias + half * WIDTH, 1);
        for (int lane = 0; lane < SHARE; lane++) {
            float clamped = __saturatef(sums.halves[half].lanes[lane]);
            quads[lane / 2] |= __float2int_rn(clamped * clamped * ACTIVE_ONE) << 8 * (2 * half + lane % 2);
        }
    }
    __syncwarp();
    for (int quad = 0; quad < QUADS; quad++) {
        reinterpret_cast<int *>(active[quad])[warp_thread()] = quads[quad];
    }
    __syncwarp();
    int sum = 0;
    for (int quad = 0; quad < QUADS; quad++) {
        for (int part = 0; part < WARP / 4; part++) {
            int4 inputs = active[quad][part], factors = bucket.weights[quad][part][warp_thread()];
            sum = __dp4a(inputs.x, factors.x, __dp4a(inputs.y, factors.y, sum));
            sum = __dp4a(inputs.z, factors.z, __dp4a(inputs.w, factors.w, sum));
        }
    }
    return float(sum) * (viewer() == 0 ? L1_STEP : POLICY_STEP) / ACTIVE_ONE + bucket.bias[warp_thread()];
}

__device__ inline Output evaluate(const Accumulator &sums, int phase, int forced, int forced_pattern) {
    static_assert(L1 == HALF_WARP && L2 == WARP, "a thread has a unit of each layer");
    const StackWeights &stack = player.stacks[phase];
    float first = first_layer(sums, buckets[phase * FORCINGS + forced], forced_pattern);
    float capped = clamp(first, -ACTIVATION_CAP, ACTIVATION_CAP), unit = stack.l2_bias[warp_thread()];
    for (int input = 0; input < L1; input++) {
        float part = held_by(input, capped);
        unit += fabsf(part) * stack.l2[part > 0 ? input : L1 + input][warp_thread()];
    }
    unit = clamp(unit, 0, ACTIVATION_CAP);
    auto output = [&](int index) {
        // A warp adds integers in one instruction.
        constexpr float ONE = 1 << 16;
        int term = __float2int_rn(unit * stack.outputs[index][warp_thread()] * ONE);
        return float(__reduce_add_sync(WHOLE_WARP, term)) / ONE + stack.output_bias[index];
    };
    return {__float2int_rn(output(0) * SCORE_PER_LOGIT), exp2f(output(1)), first};
}
