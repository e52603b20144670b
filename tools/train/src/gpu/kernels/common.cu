// What all the kernels share.

using u8 = unsigned char;
using i16 = short;
using u16 = unsigned short;
using u32 = unsigned int;
using u64 = unsigned long long;

constexpr int WARP = 32;
constexpr u32 WHOLE_WARP = 0xffffffff;

__device__ inline int warp_thread() { return threadIdx.x % WARP; }

__device__ inline u64 grid_thread() { return u64(blockIdx.x) * blockDim.x + threadIdx.x; }

// The value that another thread of the warp holds.
template <typename T> __device__ inline T held_by(int thread, T value) {
    return __shfl_sync(WHOLE_WARP, value, thread);
}

__device__ inline float warp_sum(float value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2) {
        value += __shfl_xor_sync(WHOLE_WARP, value, distance);
    }
    return value;
}

__device__ inline float clamp(float value, float least, float most) {
    return fminf(fmaxf(value, least), most);
}

__device__ inline float sigmoid(float logit) { return 1 / (1 + expf(-logit)); }

// SplitMix64.
struct Random {
    u64 state;

    __device__ Random(u64 seed, u64 stream) : state(seed) {
        state = next() + stream;
        state = next();
    }

    __device__ u64 next() {
        u64 bits = state += 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return bits ^ bits >> 31;
    }

    __device__ u64 below(u64 limit) { return __umul64hi(next(), limit); }

    __device__ float share() { return float(next() >> 40) / (1 << 24); }

    // One of the set bits.
    __device__ int member(int set) {
        for (int skipped = int(below(__popc(set))); skipped > 0; skipped--) {
            set &= set - 1;
        }
        return __ffs(set) - 1;
    }
};
