// SOAP's work on each number. The host turns the matrices to and from their bases in between.

constexpr float MOMENTUM = 0.9f;

struct Parameter {
    // Its place among the weights.
    u32 index;
    float pace;
    // 1 if it decays, or else 0.
    float decays;
    float limit;
    // The engine rounds it to a multiple of this, unless that is zero.
    float step;
};

__device__ inline float &item(Weights &all, const Parameter &parameter) {
    return reinterpret_cast<float *>(&all)[parameter.index];
}

// Moves the gradient to `slopes`, where matrices of one shape stand together.
extern "C" __global__ void gather(u64 count, const Parameter *parameters, float *slopes) {
    if (u64 index = grid_thread(); index < count) {
        slopes[index] = item(gradient, parameters[index]);
        item(gradient, parameters[index]) = 0;
    }
}

// Adam's step: each slope becomes its momentum over the root of its running mean square.
extern "C" __global__ void normalise(u64 count, float *slopes, float *momentum, float *variance, float unbiased) {
    if (u64 index = grid_thread(); index < count) {
        float slope = slopes[index];
        momentum[index] += (1 - MOMENTUM) * (slope - momentum[index]);
        variance[index] += (1 - VARIANCE_DECAY) * (slope * slope - variance[index]);
        slopes[index] = clamp(momentum[index] / (sqrtf(variance[index] / unbiased) + 1e-12f), -3, 3);
    }
}

extern "C" __global__ void descend(u64 count, const Parameter *parameters, const float *directions, float rate, float decay, int is_rounded) {
    constexpr float PLAYER_LAG = 200;
    if (u64 index = grid_thread(); index < count) {
        Parameter parameter = parameters[index];
        float value = item(weights, parameter) * (1 - rate * decay * parameter.decays);
        value = clamp(value - rate * parameter.pace * directions[index], -parameter.limit, parameter.limit);
        if (is_rounded && parameter.step > 0) {
            value = rintf(value / parameter.step) * parameter.step;
        }
        item(weights, parameter) = value;
        item(player, parameter) += (value - item(player, parameter)) / PLAYER_LAG;
    }
}

// Finishes a step of orthogonal iteration, given each basis times its covariance. A block takes a matrix.
extern "C" __global__ void __launch_bounds__(1024) orthogonalise(int size, float *bases, const float *products, const float *covariances) {
    u64 start = u64(blockIdx.x) * size * size;
    float *basis = bases + start, trace = 1e-30f;
    for (int index = 0; index < size; index++) {
        trace += covariances[start + index * (size + 1)];
    }
    // A little of the old basis keeps the rows independent where the gradient is always zero.
    for (int index = threadIdx.x; index < size * size; index += blockDim.x) {
        basis[index] = products[start + index] / trace + 1e-5f * basis[index];
    }
    auto dot = [&](const float *first, const float *second) {
        float sum = 0;
        for (int index = warp_thread(); index < size; index += WARP) {
            sum += first[index] * second[index];
        }
        return warp_sum(sum);
    };
    int warp = threadIdx.x / WARP, warps = blockDim.x / WARP;
    // Gram-Schmidt needs a second pass to stay accurate in single precision.
    for (int step = 0; step < 2 * size; step++) {
        __syncthreads();
        float *done = basis + step % size * size, square = dot(done, done);
        for (float *row = done + (1 + warp) * size; row < basis + size * size; row += warps * size) {
            float overlap = dot(row, done) / square;
            for (int index = warp_thread(); index < size; index += WARP) {
                row[index] -= overlap * done[index];
            }
        }
        __syncthreads();
        for (int index = threadIdx.x; index < size; index += blockDim.x) {
            done[index] *= rsqrtf(square);
        }
    }
}
