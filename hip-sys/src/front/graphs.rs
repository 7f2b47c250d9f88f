//! Capturing, building and running graphs.

use super::entry::set_optional;
use super::*;

pub(crate) fn install<B: Backend + Graphs>(table: &mut Table) {
    table.hipStreamBeginCapture = entry(|stream: hipStream_t, mode| {
        check_mode(mode)?;
        ensure(stream > hipStreamLegacy, hipErrorStreamCaptureUnsupported)?;
        B::begin_capture(stream, mode)
    });
    table.hipStreamEndCapture = entry(|stream, out: Out<_>| {
        out.set(null_mut())?;
        out.set(B::end_capture(stream)?)
    });
    table.hipThreadExchangeStreamCaptureMode = entry(|mode: Out<_>| {
        check_mode(mode.get())?;
        mode.set(B::exchange_capture_mode(mode.get())?)
    });

    table.hipGraphCreate = entry(|out: Out<_>, flags: c_uint| {
        valid(flags == 0)?;
        out.set(B::create_graph()?)
    });
    table.hipGraphClone = entry(|out: Out<_>, graph| out.set(B::clone_graph(given(graph)?)?));
    table.hipGraphDestroy = entry(|graph| B::destroy_graph(given(graph)?));
    table.hipGraphAddDependencies =
        entry(|graph, from, to, count| each_edge(graph, from, to, count, B::add_edge));
    install_nodes::<B>(table);

    table.hipGraphGetNodes =
        entry(|graph, out, count| list(&B::nodes(given(graph)?)?, out, &count));
    table.hipGraphGetRootNodes = entry(roots::<B>);
    table.hipGraphGetEdges = entry(edges::<B>);
    table.hipGraphNodeGetDependencies =
        entry(|node, out, count| list(&B::dependencies(given(node)?)?, out, &count));
    table.hipGraphNodeGetType = entry(|node, out: Out<_>| out.set(B::node_type(given(node)?)?));

    table.hipGraphInstantiateWithFlags = entry(instantiate::<B>);
    table.hipGraphInstantiate = entry(|out, graph, culprit, log, log_size: usize| {
        set_optional(culprit, null_mut::<hipGraphNode>())?;
        if log_size > 0 {
            set_optional::<c_char>(log, 0)?;
        }
        instantiate::<B>(out, graph, 0)
    });
    table.hipGraphLaunch = entry(|executable, stream| B::launch_graph(given(executable)?, stream));
    table.hipGraphExecDestroy = entry(|executable| B::destroy_executable(given(executable)?));
}

/// Calls `$callback!` with the functions that add and change each kind of node, their own
/// parameters, and the [`Node`] that those describe.
macro_rules! for_each_node_kind {
    ($callback:ident, $B:ident) => {
        $callback! {
            hipGraphAddKernelNode hipGraphKernelNodeSetParams hipGraphExecKernelNodeSetParams
            (it: &_) => graphs::kernel::<$B>(it)?;

            hipGraphAddMemcpyNode hipGraphMemcpyNodeSetParams hipGraphExecMemcpyNodeSetParams
            (it: &_) => Node::Copy(pitched::checked::<$B>(pitched::from_runtime::<$B>(it)?)?);

            hipGraphAddMemcpyNode1D hipGraphMemcpyNodeSetParams1D hipGraphExecMemcpyNodeSetParams1D
            (to: _, from: _, size: _, kind: _) => graphs::copy::<$B>(to, from, size, kind)?;

            hipGraphAddMemcpyNodeToSymbol hipGraphMemcpyNodeSetParamsToSymbol
            hipGraphExecMemcpyNodeSetParamsToSymbol (symbol: _, from: _, size: _, at: _, kind: _) =>
                graphs::copy::<$B>(symbols::target(symbol, size, at, kind)?, from, size, kind)?;

            hipGraphAddMemcpyNodeFromSymbol hipGraphMemcpyNodeSetParamsFromSymbol
            hipGraphExecMemcpyNodeSetParamsFromSymbol (to: _, symbol: _, size: _, at: _, kind: _) =>
                graphs::copy::<$B>(to, symbols::source(symbol, size, at, kind)?, size, kind)?;

            hipGraphAddMemsetNode hipGraphMemsetNodeSetParams hipGraphExecMemsetNodeSetParams
            (it: &_) => graphs::fill(it)?;

            hipGraphAddHostNode hipGraphHostNodeSetParams hipGraphExecHostNodeSetParams
            (it: &hipHostNodeParams) => Node::Host(streams::host_call(it.fn_, it.userData)?);

            hipGraphAddEventRecordNode hipGraphEventRecordNodeSetEvent
            hipGraphExecEventRecordNodeSetEvent (event: _) => Node::RecordEvent(given(event)?);

            hipGraphAddEventWaitNode hipGraphEventWaitNodeSetEvent
            hipGraphExecEventWaitNodeSetEvent (event: _) => Node::WaitEvent(given(event)?);
        }
    };
}

pub(super) use for_each_node_kind;

fn install_nodes<B: Backend + Graphs>(table: &mut Table) {
    macro_rules! install_adders {
        ($($add:ident $_set:ident $_update:ident ($($name:ident: $type:ty),*) => $work:expr;)*) => {$(
            table.$add = entry(|out, graph, after, count, $($name: $type),*| {
                add::<B>(out, graph, after, count, $work)
            });
        )*};
    }
    for_each_node_kind!(install_adders, B);
    table.hipGraphAddEmptyNode =
        entry(|out, graph, after, count| add::<B>(out, graph, after, count, Node::Empty));
    table.hipGraphAddChildGraphNode = entry(|out, graph, after, count, child| {
        add::<B>(out, graph, after, count, Node::Child(given(child)?))
    });
}

fn check_mode(mode: hipStreamCaptureMode) -> Result {
    valid(mode.0 <= hipStreamCaptureModeRelaxed.0)
}

fn add<B: Graphs>(
    out: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    after: *const hipGraphNode_t,
    count: usize,
    work: Node,
) -> Result {
    let after = items(after, count)?;
    valid(!after.contains(&null_mut()))?;
    out.set(B::add_node(given(graph)?, after, &work)?)
}

pub(super) fn kernel<B: Backend>(it: &hipKernelNodeParams) -> Result<Node> {
    let function = symbols::function_or_handle(it.func)?;
    let (grid, block) = (launches::shape(it.gridDim), launches::shape(it.blockDim));
    let arguments = launches::arguments(it.kernelParams, it.extra)?;
    launches::from_module::<B>(function, grid, block, it.sharedMemBytes, arguments)
        .map(Node::Kernel)
}

pub(super) fn copy<B: Backend>(
    to: *mut c_void,
    from: *mut c_void,
    size: usize,
    kind: hipMemcpyKind,
) -> Result<Node> {
    copies::check_kind(kind)?;
    let (to, from) = (pitched::linear(to, size), pitched::linear(from, size));
    pitched::checked::<B>(BoxCopy { to, from, extent: [size, 1, 1] }).map(Node::Copy)
}

/// The pitch of a single row means nothing.
pub(super) fn fill(it: &hipMemsetParams) -> Result<Node> {
    let pitch =
        if it.height == 1 { it.width.saturating_mul(it.elementSize as usize) } else { it.pitch };
    let fill = hipMemsetParams { pitch, ..*it };
    fills::check(&fill).map(|()| Node::Fill(fill))
}

pub(super) fn each_edge(
    graph: hipGraph_t,
    from: *const hipGraphNode_t,
    to: *const hipGraphNode_t,
    count: usize,
    change: fn(hipGraph_t, hipGraphNode_t, hipGraphNode_t) -> Result,
) -> Result {
    given(graph)?;
    items(from, count)?.iter().zip(items(to, count)?).try_for_each(|(&from, &to)| {
        valid(from != to)?;
        change(graph, given(from)?, given(to)?)
    })
}

/// Without an array, gives the count. Otherwise fills as much as `count` allows, padding with null.
pub(super) fn list(
    nodes: &[hipGraphNode_t],
    out: Option<Out<hipGraphNode_t>>,
    count: &Out<usize>,
) -> Result {
    let Some(out) = out else { return count.set(nodes.len()) };
    let mut padded = nodes.to_vec();
    padded.resize(count.get(), null_mut());
    out.set_all(&padded).and(count.set(padded.len().min(nodes.len())))
}

fn roots<B: Graphs>(
    graph: hipGraph_t,
    out: Option<Out<hipGraphNode_t>>,
    count: Out<usize>,
) -> Result {
    let mut roots = Vec::new();
    for node in B::nodes(given(graph)?)? {
        if B::dependencies(node)?.is_empty() {
            roots.push(node);
        }
    }
    list(&roots, out, &count)
}

fn edges<B: Graphs>(
    graph: hipGraph_t,
    from: Option<Out<hipGraphNode_t>>,
    to: Option<Out<hipGraphNode_t>>,
    count: Out<usize>,
) -> Result {
    valid(from.is_some() == to.is_some())?;
    let mut ends = (Vec::new(), Vec::new());
    for node in B::nodes(given(graph)?)? {
        ends.extend(B::dependencies(node)?.into_iter().map(|before| (before, node)));
    }
    list(&ends.0, from, &count).and(list(&ends.1, to, &count))
}

fn instantiate<B: Graphs>(out: Out<hipGraphExec_t>, graph: hipGraph_t, flags: u64) -> Result {
    let known =
        hipGraphInstantiateFlagAutoFreeOnLaunch.0 | hipGraphInstantiateFlagUseNodePriority.0;
    valid(flags & !u64::from(known) == 0)?;
    out.set(B::instantiate(given(graph)?, flags)?)
}
