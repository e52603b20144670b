// Matrix products within a block, on the tensor cores.

// Adds a 16 × 8 matrix times an 8 × 8 one to `sums`. Each thread of a warp holds a few items of each.
__device__ inline void multiply_add(const float (&left)[4], const float (&right)[2], float (&sums)[4]) {
    asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(__float_as_uint(left[0])), "r"(__float_as_uint(left[1])), "r"(__float_as_uint(left[2])),
          "r"(__float_as_uint(left[3])), "r"(__float_as_uint(right[0])), "r"(__float_as_uint(right[1])));
}

// Hands `take` each item of the M × N product of `left` and `right`, which give an item for a row and a column.
template <int M, int N, int K, typename Left, typename Right, typename Take>
__device__ inline void multiply(Left left, Right right, Take take) {
    // A larger tile reads less for each product, but leaves warps idle if the matrix is small.
    constexpr int SIDE = M % 32 == 0 && N % 32 == 0 && M * N >= 8 * 32 * 32 ? 32 : 16;
    constexpr int DOWN = SIDE / 16, ACROSS = SIDE / 8;
    int group = warp_thread() / 4, member = warp_thread() % 4;
    for (int tile = threadIdx.x / WARP; tile < M * N / (SIDE * SIDE); tile += blockDim.x / WARP) {
        int top = tile % (M / SIDE) * SIDE, side = tile / (M / SIDE) * SIDE;
        float sums[DOWN][ACROSS][4] = {};
#pragma unroll 4
        for (int start = 0; start < K; start += 8) {
            float lefts[DOWN][4], rights[ACROSS][2];
#pragma unroll
            for (int item = 0; item < 4 * DOWN; item++) {
                lefts[item / 4][item % 4] = left(top + item / 4 * 16 + item % 2 * 8 + group, start + (item & 2) * 2 + member);
            }
#pragma unroll
            for (int item = 0; item < 2 * ACROSS; item++) {
                rights[item / 2][item % 2] = right(start + item % 2 * 4 + member, side + item / 2 * 8 + group);
            }
#pragma unroll
            for (int part = 0; part < DOWN * ACROSS; part++) {
                multiply_add(lefts[part / ACROSS], rights[part % ACROSS], sums[part / ACROSS][part % ACROSS]);
            }
        }
#pragma unroll
        for (int item = 0; item < 4 * DOWN * ACROSS; item++) {
            int down = item / 4 / ACROSS, across = item / 4 % ACROSS;
            take(top + down * 16 + (item & 2) * 4 + group, side + across * 8 + 2 * member + item % 2, sums[down][across][item % 4]);
        }
    }
    __syncthreads();
}
