// The network's weights, laid out as the engine's are, with one head.

constexpr int LANES = 2 * WIDTH;
constexpr int FORCINGS = FREE_MOVE + 1;
constexpr int BUCKETS = PHASES * FORCINGS;

struct L1Weights {
    float accumulator_bias[LANES];
    float weights[LANES][L1];
    float bias[L1];
    float policy[POLICY][LANES];
    float policy_bias[POLICY];
};

struct StackWeights {
    L1Weights l1_buckets[FORCINGS];
    float l2[2 * L1][L2];
    float l2_bias[L2];
    float outputs[OUTPUTS][L2];
    float output_bias[OUTPUTS];
};

struct alignas(16) Weights {
    float encoder[FEATURES][ENCODER];
    float encoder_bias[ENCODER];
    float embedding[ENCODER][EMBEDDING];
    float boards[9][EMBEDDING][WIDTH];
    float forced[EMBEDDING][LANES];
    float lines[LINE_FEATURES][LANES];
    StackWeights stacks[PHASES];
};

struct alignas(16) Rows {
    float boards[9][PATTERNS][WIDTH];
    float forced[PATTERNS][LANES];
};

__device__ Weights weights, gradient;
// A running mean of the weights plays the games, since it is free of the steps' noise.
__device__ Weights player;
__device__ Rows rows, row_errors;

extern "C" __global__ void rectify(u64 count, float *units) {
    if (u64 index = grid_thread(); index < count) {
        units[index] = fmaxf(units[index], 0);
    }
}

extern "C" __global__ void rectify_errors(u64 count, const float *units, float *errors) {
    if (u64 index = grid_thread(); index < count && units[index] <= 0) {
        errors[index] = 0;
    }
}
