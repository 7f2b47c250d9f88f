//! Instantiated graphs. One launch is one entry of the queue, however many nodes it has.

use std::mem;
use std::sync::Arc;

use super::topology::{Graph, NodeId, Plan};
use crate::backend::Result;
use crate::cpu::stream::{Command, Fence, Stream, Work};
use crate::*;

pub(super) struct Executable {
    plan: Plan,
    /// Launches of one executable never overlap, even on different streams.
    last_launch: Option<Fence>,
}

impl Executable {
    pub(super) fn new(graph: &Graph) -> Result<Self> {
        Ok(Self { plan: graph.plan()?, last_launch: None })
    }

    pub(super) fn launch(&mut self, stream: &Arc<Stream>) -> Result {
        let work = Work::Sequence(self.plan.steps.clone());
        if stream.capture().is_some() {
            return stream.enqueue(work);
        }
        if let Some(fence) = self.last_launch.take().filter(|fence| !fence.is_reached()) {
            stream.submit(Command::After(fence))?;
        }
        stream.enqueue(work)?;
        self.last_launch = Some(stream.fence());
        Ok(())
    }

    /// Launches that are queued already keep the old work.
    pub(super) fn set(&mut self, node: NodeId, work: Work) -> Result {
        let step = self.plan.nodes.iter().position(|&id| id == node).ok_or(hipErrorInvalidValue)?;
        super::replace_work(&mut Arc::make_mut(&mut self.plan.steps)[step], work)
    }

    pub(super) fn update(&mut self, graph: &Graph) -> Result<hipGraphExecUpdateResult> {
        let plan = graph.plan()?;
        let same_type = |(old, new)| mem::discriminant::<Work>(old) == mem::discriminant(new);
        Ok(if plan.edges != self.plan.edges {
            hipGraphExecUpdateErrorTopologyChanged
        } else if !self.plan.steps.iter().zip(plan.steps.iter()).all(same_type) {
            hipGraphExecUpdateErrorNodeTypeChanged
        } else {
            self.plan.steps = plan.steps;
            hipGraphExecUpdateSuccess
        })
    }
}
