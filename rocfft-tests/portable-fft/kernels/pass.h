// What the host tells a kernel about one pass. `src/pass.rs` has the same structs, documented.
#pragma once

using u64 = unsigned long long;

enum Format { INTERLEAVED, PLANAR, REAL };
enum Fusion { PLAIN, FOLD, CONVOLUTION };

struct Side {
    u64 format, half, conjugate, weighted, limit, mirror, stride, line_strides[4];
};

struct Lines {
    u64 rank, counts[4], part_dimension, parts, done, fine_bits;
    Side input, output;
};

struct Stage {
    unsigned radix, span, leg, twiddles;
};

struct Phase {
    unsigned across, direct;
};

struct Tile {
    unsigned length, lines, workers, pitch, padded_row, compute_across, fusion, stage_count;
    Phase load, store;
    Stage stages[8];
};

struct Pass {
    Lines lines;
    Tile tile;
};

struct Arguments {
    void *input[2], *output[2];
    const void *twiddles, *coarse_roots, *fine_roots, *input_weights, *output_weights, *fused;
    const unsigned short* order;
    u64 first_line, line_count;
    double scale;
};
