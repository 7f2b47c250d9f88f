//! Changing graphs after they are built.

use super::*;

pub(crate) fn install<B: Backend + GraphEditing>(table: &mut Table) {
    macro_rules! install_setters {
        ($($_add:ident $set:ident $update:ident ($($name:ident: $type:ty),*) => $work:expr;)*) => {$(
            table.$set = entry(|node, $($name: $type),*| B::set_node(given(node)?, &$work));
            table.$update = entry(|executable, node, $($name: $type),*| {
                B::set_executable_node(given(executable)?, given(node)?, &$work)
            });
        )*};
    }
    graphs::for_each_node_kind!(install_setters, B);
    table.hipGraphExecChildGraphNodeSetParams = entry(|executable, node, child| {
        B::set_executable_node(given(executable)?, given(node)?, &Node::Child(given(child)?))
    });

    table.hipGraphRemoveDependencies =
        entry(|graph, from, to, count| graphs::each_edge(graph, from, to, count, B::remove_edge));
    table.hipGraphDestroyNode = entry(|node| B::destroy_node(given(node)?));
    table.hipGraphNodeGetDependentNodes =
        entry(|node, out, count| graphs::list(&B::dependents(given(node)?)?, out, &count));
    table.hipGraphExecUpdate =
        entry(|executable, graph, culprit: Out<hipGraphNode_t>, out: Out<_>| {
            let verdict = B::update_executable(given(executable)?, given(graph)?)?;
            culprit.set(null_mut()).and(out.set(verdict))?;
            ensure(verdict == hipGraphExecUpdateSuccess, hipErrorGraphExecUpdateFailure)
        });
}
