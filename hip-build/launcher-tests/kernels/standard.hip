#include <cfloat>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

template <class T> __device__ std::enable_if_t<std::is_floating_point_v<T>, T> root(T x) { return std::sqrt(x); }

static_assert(std::is_same<std::conditional_t<std::is_signed<int8_t>::value, int, void>, int>::value);
static_assert(std::is_unsigned_v<std::uint64_t> && std::is_integral_v<const bool>);

__global__ void library(std::int64_t* integers, double* reals) {
    integers[0] = std::numeric_limits<std::int64_t>::min();
    integers[1] = std::numeric_limits<std::uint16_t>::max();
    integers[2] = INT32_MIN;
    integers[3] = std::isinf(-INFINITY) && std::isnan(std::numeric_limits<float>::quiet_NaN());
    reals[0] = root(reals[0]);
    reals[1] = std::numeric_limits<float>::lowest();
    reals[2] = DBL_EPSILON;
    reals[3] = M_PI;
}
