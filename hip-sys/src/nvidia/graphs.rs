//! Graphs and stream capture.

use super::*;

impl Graphs for Nvidia {
    fn begin_capture(stream: hipStream_t, mode: hipStreamCaptureMode) -> Result {
        cuStreamBeginCapture_v2(stream, mode)
    }

    fn end_capture(stream: hipStream_t) -> Result<hipGraph_t> {
        output(|out| cuStreamEndCapture(stream, out))
    }

    fn exchange_capture_mode(mut mode: hipStreamCaptureMode) -> Result<hipStreamCaptureMode> {
        cuThreadExchangeStreamCaptureMode(&mut mode).map(|()| mode)
    }

    fn create_graph() -> Result<hipGraph_t> {
        output(|out| cuGraphCreate(out, 0))
    }

    fn clone_graph(graph: hipGraph_t) -> Result<hipGraph_t> {
        output(|out| cuGraphClone(out, graph))
    }

    fn destroy_graph(graph: hipGraph_t) -> Result {
        cuGraphDestroy(graph)
    }

    fn add_node(
        graph: hipGraph_t,
        after: &[hipGraphNode_t],
        work: &Node,
    ) -> Result<hipGraphNode_t> {
        let count = after.len();
        let after = if count == 0 { std::ptr::null() } else { after.as_ptr() };
        output(|out| match *work {
            Node::Empty => cuGraphAddEmptyNode(out, graph, after, count),
            Node::Kernel(it) => {
                with_kernel(it, |it| cuGraphAddKernelNode_v2(out, graph, after, count, it))
            }
            Node::Copy(it) => {
                cuGraphAddMemcpyNode(out, graph, after, count, &(&it).into(), context::current()?)
            }
            Node::Fill(it) => {
                cuGraphAddMemsetNode(out, graph, after, count, &it.into(), context::current()?)
            }
            Node::Host(it) => cuGraphAddHostNode(out, graph, after, count, &host(it)),
            Node::Child(it) => cuGraphAddChildGraphNode(out, graph, after, count, it),
            Node::RecordEvent(it) => cuGraphAddEventRecordNode(out, graph, after, count, it),
            Node::WaitEvent(it) => cuGraphAddEventWaitNode(out, graph, after, count, it),
        })
    }

    fn add_edge(graph: hipGraph_t, from: hipGraphNode_t, to: hipGraphNode_t) -> Result {
        cuGraphAddDependencies(graph, &from, &to, 1)
    }

    fn nodes(graph: hipGraph_t) -> Result<Vec<hipGraphNode_t>> {
        list(|out, count| cuGraphGetNodes(graph, out, count))
    }

    fn node_type(node: hipGraphNode_t) -> Result<hipGraphNodeType> {
        match output(|out| cuGraphNodeGetType(node, out))? {
            CU_GRAPH_NODE_TYPE_BATCH_MEM_OP => Ok(hipGraphNodeTypeBatchMemOp),
            same @ ..CU_GRAPH_NODE_TYPE_BATCH_MEM_OP => Ok(hipGraphNodeType(same)),
            _ => Err(hipErrorNotSupported),
        }
    }

    fn dependencies(node: hipGraphNode_t) -> Result<Vec<hipGraphNode_t>> {
        list(|out, count| cuGraphNodeGetDependencies(node, out, count))
    }

    fn instantiate(graph: hipGraph_t, flags: u64) -> Result<hipGraphExec_t> {
        output(|out| cuGraphInstantiateWithFlags(out, graph, flags))
    }

    #[inline]
    fn launch_graph(executable: hipGraphExec_t, stream: hipStream_t) -> Result {
        cuGraphLaunch(executable, stream)
    }

    fn destroy_executable(executable: hipGraphExec_t) -> Result {
        cuGraphExecDestroy(executable)
    }
}

impl GraphEditing for Nvidia {
    fn remove_edge(graph: hipGraph_t, from: hipGraphNode_t, to: hipGraphNode_t) -> Result {
        cuGraphRemoveDependencies(graph, &from, &to, 1)
    }

    fn destroy_node(node: hipGraphNode_t) -> Result {
        cuGraphDestroyNode(node)
    }

    fn dependents(node: hipGraphNode_t) -> Result<Vec<hipGraphNode_t>> {
        list(|out, count| cuGraphNodeGetDependentNodes(node, out, count))
    }

    fn set_node(node: hipGraphNode_t, work: &Node) -> Result {
        match *work {
            Node::Kernel(it) => with_kernel(it, |it| cuGraphKernelNodeSetParams_v2(node, it)),
            Node::Copy(it) => cuGraphMemcpyNodeSetParams(node, &(&it).into()),
            Node::Fill(it) => cuGraphMemsetNodeSetParams(node, &it.into()),
            Node::Host(it) => cuGraphHostNodeSetParams(node, &host(it)),
            Node::RecordEvent(it) => cuGraphEventRecordNodeSetEvent(node, it),
            Node::WaitEvent(it) => cuGraphEventWaitNodeSetEvent(node, it),
            Node::Empty | Node::Child(_) => Err(hipErrorInvalidValue),
        }
    }

    fn set_executable_node(graph: hipGraphExec_t, node: hipGraphNode_t, work: &Node) -> Result {
        match *work {
            Node::Kernel(it) => {
                with_kernel(it, |it| cuGraphExecKernelNodeSetParams_v2(graph, node, it))
            }
            Node::Copy(it) => {
                cuGraphExecMemcpyNodeSetParams(graph, node, &(&it).into(), context::current()?)
            }
            Node::Fill(it) => {
                cuGraphExecMemsetNodeSetParams(graph, node, &it.into(), context::current()?)
            }
            Node::Host(it) => cuGraphExecHostNodeSetParams(graph, node, &host(it)),
            Node::Child(it) => cuGraphExecChildGraphNodeSetParams(graph, node, it),
            Node::RecordEvent(it) => cuGraphExecEventRecordNodeSetEvent(graph, node, it),
            Node::WaitEvent(it) => cuGraphExecEventWaitNodeSetEvent(graph, node, it),
            Node::Empty => Err(hipErrorInvalidValue),
        }
    }

    fn update_executable(
        executable: hipGraphExec_t,
        graph: hipGraph_t,
    ) -> Result<hipGraphExecUpdateResult> {
        let mut verdict = UpdateVerdict::default();
        match cuGraphExecUpdate_v2(executable, graph, &mut verdict) {
            Ok(()) | Err(hipErrorGraphExecUpdateFailure) => Ok(match verdict.result {
                same @ ..=7 => hipGraphExecUpdateResult(same),
                _ => hipGraphExecUpdateErrorParametersChanged,
            }),
            Err(error) => Err(error),
        }
    }
}

fn with_kernel(launch: Launch, call: impl FnOnce(&KernelNode) -> Result) -> Result {
    let Launch { function, grid, block, shared_bytes, .. } = launch;
    let (kernel, context) = Default::default();
    modules::with_arguments(launch.arguments, |pointers, extra| {
        call(&KernelNode { function, grid, block, shared_bytes, pointers, extra, kernel, context })
    })
}

fn host(call: HostCall) -> hipHostNodeParams {
    hipHostNodeParams { fn_: Some(call.function), userData: call.data }
}

/// Asks for the count, then for the nodes.
fn list(get: impl Fn(*mut hipGraphNode_t, *mut usize) -> Result) -> Result<Vec<hipGraphNode_t>> {
    let mut count = output(|count| get(null_mut(), count))?;
    let mut nodes = vec![null_mut(); count];
    if count > 0 {
        get(nodes.as_mut_ptr(), &mut count)?;
    }
    Ok(nodes)
}
