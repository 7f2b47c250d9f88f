// What AMD declares here comes with the runtime header.
#pragma once

#include <hip/hip_runtime.h>
