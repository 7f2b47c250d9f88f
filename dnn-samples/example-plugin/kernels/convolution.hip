// Each pair is height, then width.
struct Shape {
    int outputs, channels, filters;
    int image[2], window[2], response[2], padding[2], stride[2];
};

// Dense NCHW cross-correlation, with one thread for each output.
extern "C" __global__ void conv_forward_naive_kernel(const float* x, const float* w, float* y, Shape s) {
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= s.outputs) return;
    const int plane = index / (s.response[0] * s.response[1]);
    const int n = plane / s.filters, k = plane % s.filters;
    const int top = index / s.response[1] % s.response[0] * s.stride[0] - s.padding[0];
    const int left = index % s.response[1] * s.stride[1] - s.padding[1];

    float sum = 0;
    for (int c = 0; c < s.channels; ++c) {
        const float* image = x + (n * s.channels + c) * s.image[0] * s.image[1];
        const float* filter = w + (k * s.channels + c) * s.window[0] * s.window[1];
        for (int i = 0; i < s.window[0]; ++i) {
            for (int j = 0; j < s.window[1]; ++j) {
                const int row = top + i, column = left + j;
                if (row < 0 || row >= s.image[0] || column < 0 || column >= s.image[1]) continue;
                sum += image[row * s.image[1] + column] * filter[i * s.window[1] + j];
            }
        }
    }
    y[index] = sum;
}
