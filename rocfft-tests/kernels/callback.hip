// A load or a store callback, compiled at run time. src/library/callback.rs defines the macros:
// an ELEMENT is PARTS numbers of type REAL, computed as WORKING; a LOAD reads them as STORED.

#ifndef STORED
#define STORED REAL
#endif

#ifdef LOAD
extern "C" __device__ ELEMENT load_callback(ELEMENT* buffer, size_t offset, void* data, void*) {
#else
extern "C" __device__ void store_callback(ELEMENT* buffer, size_t offset, ELEMENT element, void* data,
                                          void*) {
#endif
    // Mirrors `Data` in src/library/callback.rs.
    struct Data {
        const void* base;
        double gain, bias;
    };
    const Data given = *static_cast<const Data*>(data);
    // The library must pass the pointer that it was given; any other spoils the result.
    const WORKING gain = buffer == given.base ? WORKING(given.gain) : 0, bias = WORKING(given.bias);
    REAL parts[PARTS];
#ifdef LOAD
    const STORED* stored = reinterpret_cast<const STORED*>(buffer) + offset * PARTS;
    for (int i = 0; i < PARTS; ++i) parts[i] = REAL(WORKING(stored[i]) * gain + bias);
    ELEMENT element;
    memcpy(&element, parts, sizeof parts);
    return element;
#else
    memcpy(parts, &element, sizeof parts);
    REAL* stored = reinterpret_cast<REAL*>(buffer) + offset * PARTS;
    for (int i = 0; i < PARTS; ++i) stored[i] = REAL(WORKING(parts[i]) * gain + bias);
#endif
}

#undef ELEMENT
#undef PARTS
#undef REAL
#undef WORKING
#undef STORED
#undef LOAD
