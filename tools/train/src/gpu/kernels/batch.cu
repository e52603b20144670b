// Drawing a batch from the window, sorted by bucket.

__device__ u32 bucket_sizes[BUCKETS];

__device__ inline Sample turned(const Sample &sample, int symmetry) {
    const u8 *places = tables.turned_places[symmetry];
    Sample image = sample;
    image.options = 0;
    for (int index = 0; index < 9; index++) {
        image.patterns[places[index]] = tables.turned_patterns[symmetry][sample.patterns[index]];
        image.options |= (sample.options >> index & 1) << places[index];
    }
    image.square = u8(9 * places[sample.square / 9] + places[sample.square % 9]);
    if (int forced = sample.bucket % FORCINGS; forced != FREE_MOVE) {
        image.bucket += places[forced] - forced;
    }
    return image;
}

// `batch` has room for all `count` samples in each bucket.
extern "C" __global__ void draw(u64 count, Sample *batch, u64 seed, const Sample *window, u64 size, float late) {
    if (grid_thread() >= count) {
        return;
    }
    Random random(seed, grid_thread());
    Sample sample = window[random.below(size)];
    while (random.share() > powf(late, (clamp(sample.ply, 20, 44) - 20) / 24)) {
        sample = window[random.below(size)];
    }
    sample = turned(sample, int(random.below(8)));
    batch[sample.bucket * count + atomicAdd(&bucket_sizes[sample.bucket], 1)] = sample;
}
