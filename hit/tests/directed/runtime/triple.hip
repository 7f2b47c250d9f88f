/* HIT_START
 * BUILD_CMD: %t.code %hc --genco %S/%s -o %t.code
 * HIT_END
 */
extern "C" __global__ void triple(int* value) { *value *= 3; }
