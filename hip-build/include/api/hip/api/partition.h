/* Execution contexts on a part of a device. */
#pragma once

#define HIP_RESOURCE_ABI_BYTES 40

typedef enum hipDevResourceType {
    hipDevResourceTypeInvalid = 0,
    hipDevResourceTypeSm = 1,
    hipDevResourceTypeWorkqueueConfig = 1000,
    hipDevResourceTypeWorkqueue = 10000,
} hipDevResourceType;

typedef enum hipDevSmResourceGroup_flags {
    hipDevSmResourceGroupDefault = 0,
    hipDevSmResourceGroupBackfill = 1,
} hipDevSmResourceGroup_flags;

typedef enum hipDevSmResourceSplitByCount_flags {
    hipDevSmResourceSplitIgnoreSmCoscheduling = 1,
    hipDevSmResourceSplitMaxPotentialClusterSize = 2,
} hipDevSmResourceSplitByCount_flags;

typedef enum hipDevWorkqueueConfigScope {
    hipDevWorkqueueConfigScopeDeviceCtx = 0,
    hipDevWorkqueueConfigScopeGreenCtxBalanced = 1,
} hipDevWorkqueueConfigScope;

typedef struct hipDevSmResource {
    unsigned smCount;
    unsigned minSmPartitionSize;
    unsigned smCoscheduledAlignment;
    unsigned flags;
} hipDevSmResource;

typedef struct hipDevWorkqueueConfigResource {
    int device;
    unsigned wqConcurrencyLimit;
    hipDevWorkqueueConfigScope sharingScope;
} hipDevWorkqueueConfigResource;

typedef struct hipDevWorkqueueResource {
    unsigned char reserved[40];
} hipDevWorkqueueResource;

typedef struct hipDevResource {
    hipDevResourceType type;
    unsigned char _internal_padding[92];
    union {
        hipDevSmResource sm;
        hipDevWorkqueueConfigResource wqConfig;
        hipDevWorkqueueResource wq;
        unsigned char _oversize[40];
    };
    struct hipDevResource* nextResource;
} hipDevResource;

typedef struct hipDevSmResourceGroupParams {
    unsigned smCount;
    unsigned coscheduledSmCount;
    unsigned preferredCoscheduledSmCount;
    unsigned flags;
    unsigned reserved[12];
} hipDevSmResourceGroupParams;

hipError_t hipDeviceGetDevResource(
    hipDevice_t device, hipDevResource* resource, hipDevResourceType type);
hipError_t hipDevSmResourceSplitByCount(
    hipDevResource* result, unsigned* nbGroups, const hipDevResource* input,
    hipDevResource* remainder, unsigned flags, unsigned minCount);
hipError_t hipDevSmResourceSplit(
    hipDevResource* result, unsigned nbGroups, const hipDevResource* input,
    hipDevResource* remainder, unsigned flags, hipDevSmResourceGroupParams* groupParams);
hipError_t hipDevResourceGenerateDesc(
    hipDevResourceDesc_t* phDesc, hipDevResource* resources, unsigned nbResources);
hipError_t hipGreenCtxCreate(
    hipExecutionCtx_t* ctx, hipDevResourceDesc_t desc, int device, unsigned flags);
hipError_t hipExecutionCtxDestroy(hipExecutionCtx_t ctx);
hipError_t hipDeviceGetExecutionCtx(hipExecutionCtx_t* ctx, int device);
hipError_t hipExecutionCtxStreamCreate(
    hipStream_t* stream, hipExecutionCtx_t greenctx, unsigned flags, int priority);
hipError_t hipExecutionCtxGetDevResource(
    hipExecutionCtx_t ctx, hipDevResource* resource, hipDevResourceType type);
hipError_t hipExecutionCtxGetDevice(int* device, hipExecutionCtx_t ctx);
hipError_t hipExecutionCtxGetId(hipExecutionCtx_t ctx, unsigned long long* ctxId);
hipError_t hipStreamGetDevResource(
    hipStream_t hStream, hipDevResource* resource, hipDevResourceType type);
hipError_t hipExecutionCtxRecordEvent(hipExecutionCtx_t ctx, hipEvent_t event);
hipError_t hipExecutionCtxSynchronize(hipExecutionCtx_t ctx);
hipError_t hipExecutionCtxWaitEvent(hipExecutionCtx_t ctx, hipEvent_t event);
