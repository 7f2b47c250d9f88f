//! Functions that only this platform has, and whose arguments the driver checks as HIP would.

use super::*;
use crate::front::{Out, entry};
use crate::memset_node::MemsetNode;

pub(super) fn install(table: &mut Table) {
    table.hipMemRangeGetAttribute = entry(cuMemRangeGetAttribute);
    table.hipMemRangeGetAttributes = entry(cuMemRangeGetAttributes);
    table.hipStreamAttachMemAsync = entry(cuStreamAttachMemAsync);

    table.hipStreamGetCaptureInfo_v2 = entry(cuStreamGetCaptureInfo_v2);
    table.hipStreamUpdateCaptureDependencies = entry(cuStreamUpdateCaptureDependencies);
    table.hipGraphUpload = entry(cuGraphUpload);
    table.hipGraphDebugDotPrint = entry(cuGraphDebugDotPrint);
    table.hipGraphNodeFindInClone = entry(cuGraphNodeFindInClone);
    table.hipGraphNodeSetEnabled = entry(cuGraphNodeSetEnabled);
    table.hipGraphNodeGetEnabled = entry(cuGraphNodeGetEnabled);

    table.hipGraphKernelNodeGetParams = entry(kernel_of);
    table.hipGraphMemsetNodeGetParams = entry(|node, out: Out<_>| {
        let MemsetNode { dst, pitch, value, elementSize, width, height } =
            output(|out| cuGraphMemsetNodeGetParams(node, out))?;
        out.set(hipMemsetParams { dst, elementSize, height, pitch, value, width })
    });
    table.hipGraphHostNodeGetParams = entry(cuGraphHostNodeGetParams);
    table.hipGraphChildGraphNodeGetGraph = entry(cuGraphChildGraphNodeGetGraph);
    table.hipGraphEventRecordNodeGetEvent = entry(cuGraphEventRecordNodeGetEvent);
    table.hipGraphEventWaitNodeGetEvent = entry(cuGraphEventWaitNodeGetEvent);

    table.hipGraphAddMemAllocNode = entry(cuGraphAddMemAllocNode);
    table.hipGraphAddMemFreeNode = entry(cuGraphAddMemFreeNode);
    table.hipGraphMemAllocNodeGetParams = entry(cuGraphMemAllocNodeGetParams);
    table.hipGraphMemFreeNodeGetParams = entry(cuGraphMemFreeNodeGetParams);
    table.hipDeviceGetGraphMemAttribute = entry(cuDeviceGetGraphMemAttribute);
    table.hipDeviceSetGraphMemAttribute = entry(cuDeviceSetGraphMemAttribute);
    table.hipDeviceGraphMemTrim = entry(cuDeviceGraphMemTrim);

    table.hipUserObjectCreate = entry(cuUserObjectCreate);
    table.hipUserObjectRetain = entry(cuUserObjectRetain);
    table.hipUserObjectRelease = entry(cuUserObjectRelease);
    table.hipGraphRetainUserObject = entry(cuGraphRetainUserObject);
    table.hipGraphReleaseUserObject = entry(cuGraphReleaseUserObject);
}

/// `func` is the module's function even if the node was given a host address. Setters take either.
fn kernel_of(node: hipGraphNode_t, out: Out<hipKernelNodeParams>) -> Result {
    let it = output(|out| cuGraphKernelNodeGetParams_v2(node, out))?;
    let [gridDim, blockDim] = [it.grid, it.block].map(|[x, y, z]| dim3 { x, y, z });
    // The driver's `extra` list does not end as HIP's does.
    if !it.extra.is_null() && it.pointers.is_null() {
        return Err(hipErrorNotSupported);
    }
    out.set(hipKernelNodeParams {
        func: it.function.cast(),
        gridDim,
        blockDim,
        sharedMemBytes: it.shared_bytes,
        kernelParams: it.pointers,
        extra: null_mut(),
    })
}
