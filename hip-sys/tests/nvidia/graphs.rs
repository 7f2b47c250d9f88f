//! The graph functions that the CPU platform lacks.

use super::*;
use std::sync::mpsc;
use std::time::Duration;

fn new_graph() -> hipGraph_t {
    get(|out| unsafe { hipGraphCreate(out, 0) })
}

fn instantiate(graph: hipGraph_t) -> hipGraphExec_t {
    get(|out| unsafe { hipGraphInstantiateWithFlags(out, graph, 0) })
}

fn replay(executable: hipGraphExec_t) {
    ok(unsafe { hipGraphLaunch(executable, null_mut()) });
    ok(unsafe { hipDeviceSynchronize() });
}

fn sevens(dst: *mut c_void) -> hipMemsetParams {
    hipMemsetParams { dst, elementSize: 1, width: 4, height: 1, pitch: 4, value: 7 }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn nodes_are_read_back_and_disabled() {
    let _turn = gpu();
    let (graph, memory, mut flags) = (new_graph(), zeros(4), zeros(1024));
    let mut arguments = [(&raw mut flags).cast()];
    let launch = hipKernelNodeParams {
        func: kernel(c"mark_multiprocessor").cast(),
        gridDim: dim3 { x: 2, y: 3, z: 4 },
        blockDim: dim3 { x: 5, y: 6, z: 7 },
        kernelParams: arguments.as_mut_ptr(),
        ..Default::default()
    };
    unsafe {
        let node = get(|out| hipGraphAddKernelNode(out, graph, null(), 0, &launch));
        let found = get(|out| hipGraphKernelNodeGetParams(node, out));
        assert_eq!((found.func, found.gridDim.z, found.blockDim.y), (launch.func, 4, 6));
        assert_eq!(*(*found.kernelParams).cast::<*mut c_void>(), flags);
        ok(hipGraphKernelNodeSetParams(node, &found));

        let fill = get(|out| hipGraphAddMemsetNode(out, graph, null(), 0, &sevens(memory)));
        let clone = get(|out| hipGraphClone(out, graph));
        let twin = get(|out| hipGraphNodeFindInClone(out, fill, clone));
        let found = get(|out| hipGraphMemsetNodeGetParams(twin, out));
        assert_eq!((found.dst, found.value, found.width), (memory, 7, 4));

        let executable = instantiate(graph);
        ok(hipGraphUpload(executable, null_mut()));
        for (enabled, byte) in [(0, 0), (1, 7)] {
            ok(hipGraphNodeSetEnabled(executable, fill, enabled));
            assert_eq!(get(|out| hipGraphNodeGetEnabled(executable, fill, out)), enabled);
            replay(executable);
            assert_eq!(read::<u8, 4>(memory), [byte; 4]);
        }
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_graph_allocates_and_frees() {
    let _turn = gpu();
    let (graph, result) = (new_graph(), zeros(4));
    let mut block = hipMemAllocNodeParams { bytesize: 4, ..Default::default() };
    block.poolProps.allocType = hipMemAllocationTypePinned;
    block.poolProps.location.type_ = hipMemLocationTypeDevice;
    unsafe {
        let node = get(|out| hipGraphAddMemAllocNode(out, graph, null(), 0, &mut block));
        let at = block.dptr;
        assert_eq!(get(|out| hipGraphMemAllocNodeGetParams(node, out)).dptr, at);
        let node = get(|out| hipGraphAddMemsetNode(out, graph, &node, 1, &sevens(at)));
        let node = get(|out| {
            hipGraphAddMemcpyNode1D(out, graph, &node, 1, result, at, 4, hipMemcpyDefault)
        });
        get(|out| hipGraphAddMemFreeNode(out, graph, &node, 1, at));
        replay(instantiate(graph));
        assert_eq!(read::<u8, 4>(result), [7; 4]);
        assert!(
            get(|out: *mut u64| hipDeviceGetGraphMemAttribute(
                0,
                hipGraphMemAttrUsedMemHigh,
                out.cast()
            )) >= 4
        );
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU with 6 GiB free"]
fn a_copy_node_may_be_wider_than_the_largest_pitch() {
    let _turn = gpu();
    let size = (1 << 31) + 4096;
    let (graph, to, from) = (new_graph(), zeros(size), zeros(size));
    unsafe {
        ok(hipMemset(from, 7, size));
        get(|out| hipGraphAddMemcpyNode1D(out, graph, null(), 0, to, from, size, hipMemcpyDefault));
        replay(instantiate(graph));
        assert_eq!(read::<u8, 4>(to.byte_add(size - 4)), [7; 4]);
        ok(hipFree(to));
        ok(hipFree(from));
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_capture_can_be_steered() {
    let _turn = gpu();
    let memory = zeros(8);
    unsafe {
        let stream = get(|out| hipStreamCreate(out));
        ok(hipStreamBeginCapture(stream, hipStreamCaptureModeThreadLocal));
        ok(hipMemsetAsync(memory, 1, 4, stream));
        let (mut status, mut last) = (hipStreamCaptureStatusNone, null());
        let count = get(|out| {
            hipStreamGetCaptureInfo_v2(stream, &mut status, null_mut(), null_mut(), &mut last, out)
        });
        assert_eq!((status, count), (hipStreamCaptureStatusActive, 1));
        ok(hipStreamUpdateCaptureDependencies(
            stream,
            null_mut(),
            0,
            hipStreamSetCaptureDependencies.0,
        ));
        ok(hipMemsetAsync(memory.byte_add(4), 2, 4, stream));
        let graph = get(|out| hipStreamEndCapture(stream, out));
        assert_eq!(get(|out| hipGraphGetRootNodes(graph, null_mut(), out)), 2);
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_user_object_lives_as_long_as_its_graph() {
    unsafe extern "C" fn destroy(sender: *mut c_void) {
        drop(unsafe { Box::from_raw(sender.cast::<mpsc::Sender<()>>()) });
    }

    let _turn = gpu();
    let (graph, (sender, receiver)) = (new_graph(), mpsc::channel::<()>());
    let (data, flags) = (Box::into_raw(Box::new(sender)).cast(), hipUserObjectNoDestructorSync.0);
    unsafe {
        let object = get(|out| hipUserObjectCreate(out, data, Some(destroy), 1, flags));
        ok(hipGraphRetainUserObject(graph, object, 1, 0));
        ok(hipUserObjectRelease(object, 1));
        assert_eq!(receiver.try_recv(), Err(mpsc::TryRecvError::Empty));
        ok(hipGraphDestroy(graph));
    }
    assert_eq!(
        receiver.recv_timeout(Duration::from_secs(5)),
        Err(mpsc::RecvTimeoutError::Disconnected)
    );
}
