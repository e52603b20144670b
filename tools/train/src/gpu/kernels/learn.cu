// From the rows to the loss and back. A block takes a tile of samples from one bucket.

constexpr int TILE = 64;
constexpr int TILE_THREADS = 256;
// L1's outputs, and then the policy's with padding.
constexpr int FIRST_OUTPUTS = L1 + 16;
// This spreads a column over the banks of shared memory.
constexpr int PADDING = 4;

// On the way back, each layer's errors take the place of its activations.
struct Tile {
    Sample samples[TILE];
    u64 features[TILE][2];
    float lanes[TILE][LANES + PADDING];
    float first[TILE][FIRST_OUTPUTS + PADDING];
    float second[TILE][L2 + PADDING];
    float output_errors[TILE][OUTPUTS];
    int size;

    __device__ float feature(int sample, int owner, int index) const {
        u32 word = reinterpret_cast<const u32 *>(&features[sample][owner])[index / 32];
        return (word >> index % 32 & 1) != 0 ? 1.0f : 0.0f;
    }

    __device__ float square(int sample, int lane) const { return lanes[sample][lane] * lanes[sample][lane]; }

    __device__ float part(int sample, int input) const {
        return clamp(input < L1 ? first[sample][input] : -first[sample][input - L1], 0, ACTIVATION_CAP);
    }
};

// The sums of the value's loss and of the policy's.
__device__ float losses[2];

// Calls `visit` with the address of each row that makes up one of a sample's lanes.
template <typename Visit> __device__ inline void for_each_row(Rows &from, const Sample &sample, int lane, Visit visit) {
    int forced = sample.bucket % FORCINGS;
    visit(from.forced[forced == FREE_MOVE ? 0 : sample.patterns[forced]][lane]);
#pragma unroll
    for (int board = 0; board < 9; board++) {
        visit(from.boards[board][sample.patterns[board] ^ lane / WIDTH][lane % WIDTH]);
    }
}

// Hands `take` the sum over the tile of each of `count` things.
template <typename Item, typename Take> __device__ inline void sum_samples(int count, Item item, Take take) {
    for (int index = threadIdx.x; index < count; index += blockDim.x) {
        float sum = 0;
        for (int sample = 0; sample < TILE; sample++) {
            sum += item(sample, index);
        }
        take(index, sum);
    }
}

__device__ inline void forward(Tile &tile, const StackWeights &stack, const L1Weights &l1) {
    for (int sample = threadIdx.x / WARP; sample < TILE; sample += blockDim.x / WARP) {
        u64 features = View(tile.samples[sample].patterns[min(place(), 8)] ^ viewer()).lines;
        if (place() == 0) {
            tile.features[sample][viewer()] = features;
        }
#pragma unroll
        for (int start = 0; start < LANES; start += WARP) {
            int lane = start + warp_thread();
            float sum = l1.accumulator_bias[lane];
            for_each_row(rows, tile.samples[sample], lane, [&](float item) { sum += item; });
            tile.lanes[sample][lane] = sum;
        }
    }
    __syncthreads();
    multiply<TILE, LANES, 2 * LINE_FEATURES>(
        [&](int sample, int input) { return tile.feature(sample, input / LINE_FEATURES, input % LINE_FEATURES); },
        [&](int input, int lane) { return weights.lines[input % LINE_FEATURES][(lane + input / LINE_FEATURES * WIDTH) % LANES]; },
        [&](int sample, int lane, float sum) { tile.lanes[sample][lane] = __saturatef(tile.lanes[sample][lane] + sum); });
    multiply<TILE, FIRST_OUTPUTS, LANES>(
        [&](int sample, int lane) { return tile.square(sample, lane); },
        [&](int lane, int output) { return output < L1 ? l1.weights[lane][output] : l1.policy[min(output - L1, POLICY - 1)][lane]; },
        [&](int sample, int output, float sum) {
            tile.first[sample][output] = sum + (output < L1 ? l1.bias[output] : l1.policy_bias[min(output - L1, POLICY - 1)]);
        });
    multiply<TILE, L2, 2 * L1>(
        [&](int sample, int input) { return tile.part(sample, input); },
        [&](int input, int unit) { return stack.l2[input][unit]; },
        [&](int sample, int unit, float sum) { tile.second[sample][unit] = clamp(sum + stack.l2_bias[unit], 0, ACTIVATION_CAP); });
}

// Squared error, and a quantile loss for the risk.
__device__ inline float value_loss(const Sample &sample, const float *units, const StackWeights &stack, float weight, float *errors) {
    float logit = stack.output_bias[0], log_risk = stack.output_bias[1];
    for (int unit = 0; unit < L2; unit++) {
        logit += units[unit] * stack.outputs[0][unit];
        log_risk += units[unit] * stack.outputs[1][unit];
    }
    float said = sigmoid(logit), error = said - sample.expected;
    float shortfall = clamp(logit * SCORE_PER_LOGIT - sample.searched, LEAST_SHORTFALL, GREATEST_SHORTFALL);
    errors[0] = weight * 2 * error * said * (1 - said);
    errors[1] = weight * RISK_WEIGHT * (log_risk > log2f(shortfall) ? RISK_CHANCE : RISK_CHANCE - 1);
    return weight * error * error;
}

// The cross-entropy of a softmax over the options. The logits become their errors.
__device__ inline float policy_loss(const Sample &sample, float weight, float *logits) {
    int best = sample.square % 9;
    float best_logit = logits[best], total = 0;
    for (int cell = 0; cell < FIRST_OUTPUTS - L1; cell++) {
        total += logits[cell] = (sample.options >> cell & 1) != 0 ? expf(fminf(logits[cell] - best_logit, 30)) : 0;
    }
    if (sample.options == 0) {
        return 0;
    }
    for (int cell = 0; cell < POLICY; cell++) {
        logits[cell] = weight * POLICY_WEIGHT * (logits[cell] / total - (cell == best));
    }
    return weight * logf(total);
}

__device__ inline void judge(Tile &tile, const StackWeights &stack, float share) {
    if (int index = threadIdx.x; index < TILE) {
        const Sample &sample = tile.samples[index];
        float weight = index < tile.size ? share : 0;
        float value = warp_sum(value_loss(sample, tile.second[index], stack, weight, tile.output_errors[index]));
        float policy = warp_sum(policy_loss(sample, weight, tile.first[index] + L1));
        if (warp_thread() == 0) {
            atomicAdd(&losses[0], value);
            atomicAdd(&losses[1], policy);
        }
    }
    __syncthreads();
}

__device__ inline void add_slope(float &total, float slope) {
    if (slope != 0) {
        atomicAdd(&total, slope);
    }
}

__device__ inline void back_to_first(Tile &tile, const StackWeights &stack, StackWeights &slopes) {
    sum_samples(
        OUTPUTS * (L2 + 1),
        [&](int sample, int index) {
            int unit = index / OUTPUTS;
            return tile.output_errors[sample][index % OUTPUTS] * (unit < L2 ? tile.second[sample][unit] : 1);
        },
        [&](int index, float sum) {
            int unit = index / OUTPUTS, output = index % OUTPUTS;
            add_slope(unit < L2 ? slopes.outputs[output][unit] : slopes.output_bias[output], sum);
        });
    __syncthreads();
    for (int index = threadIdx.x; index < TILE * L2; index += blockDim.x) {
        const float *errors = tile.output_errors[index / L2];
        float &unit = tile.second[index / L2][index % L2];
        float error = errors[0] * stack.outputs[0][index % L2] + errors[1] * stack.outputs[1][index % L2];
        unit = unit > 0 && unit < ACTIVATION_CAP ? error : 0;
    }
    __syncthreads();
    auto unit_error = [&](int sample, int unit) { return tile.second[sample][unit]; };
    sum_samples(L2, unit_error, [&](int unit, float sum) { add_slope(slopes.l2_bias[unit], sum); });
    multiply<2 * L1, L2, TILE>([&](int input, int sample) { return tile.part(sample, input); }, unit_error,
                               [&](int input, int unit, float sum) { add_slope(slopes.l2[input][unit], sum); });
    for (int index = threadIdx.x; index < TILE * L1; index += blockDim.x) {
        float &output = tile.first[index / L1][index % L1], error = 0;
        const float *factors = stack.l2[index % L1 + (output > 0 ? 0 : L1)];
        for (int step = 0; step < L2; step++) {
            error += unit_error(index / L1, step) * factors[step];
        }
        output = fabsf(output) >= ACTIVATION_CAP ? 0 : output > 0 ? error : -error;
    }
    __syncthreads();
}

__device__ inline void back_to_rows(Tile &tile, const L1Weights &l1, L1Weights &slopes) {
    auto first_error = [&](int sample, int output) { return tile.first[sample][output]; };
    sum_samples(L1 + POLICY, first_error, [&](int output, float sum) {
        add_slope(output < L1 ? slopes.bias[output] : slopes.policy_bias[output - L1], sum);
    });
    // The padding's errors are zero, and so are never added.
    multiply<LANES, FIRST_OUTPUTS, TILE>([&](int lane, int sample) { return tile.square(sample, lane); }, first_error,
        [&](int lane, int output, float sum) {
            add_slope(output < L1 ? slopes.weights[lane][output] : slopes.policy[min(output - L1, POLICY - 1)][lane], sum);
        });
    multiply<TILE, LANES, FIRST_OUTPUTS>(first_error,
        [&](int output, int lane) { return output < L1 ? l1.weights[lane][output] : l1.policy[min(output - L1, POLICY - 1)][lane]; },
        [&](int sample, int lane, float sum) {
            float &clamped = tile.lanes[sample][lane];
            clamped = clamped < 1 ? 2 * clamped * sum : 0;
        });
    sum_samples(LANES, [&](int sample, int lane) { return tile.lanes[sample][lane]; },
                [&](int lane, float sum) { add_slope(slopes.accumulator_bias[lane], sum); });
    for (int index = threadIdx.x; index < TILE * LANES; index += blockDim.x) {
        if (float error = tile.lanes[index / LANES][index % LANES]; error != 0) {
            for_each_row(row_errors, tile.samples[index / LANES], index % LANES, [&](float &item) { atomicAdd(&item, error); });
        }
    }
    multiply<LINE_FEATURES, LANES, 2 * TILE>(
        [&](int feature, int view) { return tile.feature(view % TILE, view / TILE, feature); },
        [&](int view, int lane) { return tile.lanes[view % TILE][(lane + view / TILE * WIDTH) % LANES]; },
        [&](int feature, int lane, float sum) { add_slope(gradient.lines[feature][lane], sum); });
}

// Adds the batch's mean loss to `losses`, and its slopes to `gradient` and `row_errors`.
extern "C" __global__ void __launch_bounds__(TILE_THREADS, 3) learn(u64 count, const Sample *batch) {
    extern __shared__ Tile memory[];
    Tile &tile = memory[0];
    int bucket = 0, first = blockIdx.x * TILE;
    for (; bucket < BUCKETS && first >= int(bucket_sizes[bucket]); bucket++) {
        first -= (bucket_sizes[bucket] + TILE - 1) / TILE * TILE;
    }
    if (bucket == BUCKETS) {
        return;
    }
    if (int index = threadIdx.x; index < TILE) {
        // The last tile of a bucket is filled up with samples that have no weight.
        int size = tile.size = min(TILE, int(bucket_sizes[bucket]) - first);
        tile.samples[index] = batch[bucket * count + first + index % size];
    }
    __syncthreads();
    int phase = bucket / FORCINGS, forced = bucket % FORCINGS;
    const StackWeights &stack = weights.stacks[phase];
    forward(tile, stack, stack.l1_buckets[forced]);
    judge(tile, stack, 1 / float(count));
    back_to_first(tile, stack, gradient.stacks[phase]);
    back_to_rows(tile, stack.l1_buckets[forced], gradient.stacks[phase].l1_buckets[forced]);
}
