//! The other machines of a run. The server's trace holds theirs, and the one list of messages between them all.

use std::collections::VecDeque;

use super::Trace;
use crate::scenario::MachineName;
use crate::trace::network::{Delivery, MachineId, MachineInfo, Miss, NetworkFault, NetworkRecord, StuckWait};

// Fixed estimates, as in `limit.rs`.
const DELIVERY_BYTES: u64 = 128;
const FAULT_BYTES: u64 = 96;

/// It is empty in a ZQuest run, and in the trace of any machine but the server.
#[derive(Clone, Debug, Default)]
pub(super) struct Machines {
    /// By id.
    infos: Vec<MachineInfo>,
    /// The machine with id 1 comes first.
    others: Vec<Other>,
    /// Each with its step. They are dropped with the server's early frames.
    deliveries: VecDeque<(u32, Delivery)>,
    /// Each with its step.
    misses: Vec<(u32, Miss)>,
    /// By id.
    faults: Vec<TracedFault>,
    /// Each list holds from its step until the next.
    stuck: Vec<(u32, Vec<StuckWait>)>,
    /// What the others' traces cannot drop.
    lasting_bytes: u64,
}

#[derive(Clone, Debug)]
struct Other {
    trace: Trace,
    /// The step in which each of its frames ran.
    steps: Vec<u32>,
}

#[derive(Clone, Debug)]
struct TracedFault {
    fault: NetworkFault,
    step: u32,
    withdrawn_in: Option<u32>,
}

impl Machines {
    /// `room` is what the others' turns and logs may take, and `like` the trace whose limits theirs have.
    pub fn push(&mut self, step: u32, record: NetworkRecord, room: u64, like: impl Fn() -> Trace) {
        for info in record.joined {
            self.others.extend((info.id != MachineId::SERVER).then(|| Other { trace: like(), steps: Vec::new() }));
            self.infos.push(info);
        }
        record.left.into_iter().for_each(|machine| self.infos[machine.index()].left_in = Some(step));
        let share = room / self.others.len().max(1) as u64;
        for frame in record.frames {
            let other = &mut self.others[frame.machine.index() - 1];
            self.lasting_bytes -= other.trace.lasting_bytes();
            other.trace.detail_room = share;
            other.trace.push(frame.record);
            other.steps.push(step);
            self.lasting_bytes += other.trace.lasting_bytes();
        }
        self.deliveries.extend(record.deliveries.into_iter().map(|delivery| (step, delivery)));
        self.misses.extend(record.misses.into_iter().map(|miss| (step, miss)));
        self.faults.extend(record.faults.into_iter().map(|fault| TracedFault { fault, step, withdrawn_in: None }));
        record.withdrawn.into_iter().for_each(|id| self.faults[id as usize].withdrawn_in = Some(step));
        record.stuck.into_iter().for_each(|waits| self.note_stuck(step, waits));
    }

    fn note_stuck(&mut self, step: u32, waits: Vec<StuckWait>) {
        if self.stuck.last().is_none_or(|(_, known)| *known != waits) {
            self.stuck.push((step, waits));
        }
    }

    pub fn truncate(&mut self, last: u32) {
        self.infos.retain(|info| info.joined_in <= last);
        self.infos.iter_mut().for_each(|info| info.left_in = info.left_in.filter(|step| *step <= last));
        self.others.truncate(self.infos.len().saturating_sub(1));
        for Other { trace, steps } in &mut self.others {
            steps.truncate(steps.partition_point(|step| *step <= last));
            trace.truncate(steps.len().saturating_sub(1) as u32);
        }
        self.lasting_bytes = self.others.iter().map(|other| other.trace.lasting_bytes()).sum();
        self.deliveries.truncate(self.deliveries.partition_point(|(step, _)| *step <= last));
        self.misses.retain(|(step, _)| *step <= last);
        self.stuck.retain(|(step, _)| *step <= last);
        self.faults.retain(|fault| fault.step <= last);
        self.faults.iter_mut().for_each(|fault| fault.withdrawn_in = fault.withdrawn_in.filter(|step| *step <= last));
    }

    pub fn drop_through(&mut self, last: u32) {
        while self.deliveries.pop_front_if(|(step, _)| *step <= last).is_some() {}
    }

    pub fn are_several(&self) -> bool {
        !self.others.is_empty()
    }

    pub fn lasting_bytes(&self) -> u64 {
        self.lasting_bytes + (self.faults.len() + self.misses.len()) as u64 * FAULT_BYTES
    }

    pub fn delivery_bytes(&self) -> u64 {
        self.deliveries.len() as u64 * DELIVERY_BYTES
    }

    pub fn detail_bytes_of_others(&self) -> u64 {
        self.others.iter().map(|other| other.trace.detail_bytes()).sum()
    }
}

impl Trace {
    /// Each machine's own trace, by id. The first is this one, which is all that a run on one machine has.
    pub fn machines(&self) -> impl Iterator<Item = (MachineId, &Self)> {
        let others = (1..).map(MachineId).zip(self.machines.others.iter().map(|other| &other.trace));
        [(MachineId::SERVER, self)].into_iter().chain(others)
    }

    pub fn machine(&self, id: MachineId) -> Option<&Self> {
        id.index().checked_sub(1).map_or(Some(self), |index| Some(&self.machines.others.get(index)?.trace))
    }

    /// By id. A ZQuest run has none.
    pub fn machine_infos(&self) -> &[MachineInfo] {
        &self.machines.infos
    }

    pub fn machine_name(&self, id: MachineId) -> Option<MachineName> {
        self.machines.infos.get(id.index()).map(|info| info.name)
    }

    pub fn has_several_machines(&self) -> bool {
        self.machines.are_several()
    }

    /// The server's frame during which a machine ran one of its own.
    pub fn step_of(&self, machine: MachineId, frame: u32) -> u32 {
        self.steps_of(machine).and_then(|steps| steps.get(frame as usize)).copied().unwrap_or(frame)
    }

    /// The last frame that a machine had run by the end of a step. `None` if it had not joined.
    pub fn frame_at(&self, machine: MachineId, step: u32) -> Option<u32> {
        if machine == MachineId::SERVER {
            return Some(step.min(self.last_frame()));
        }
        (self.steps_of(machine)?.partition_point(|ran_in| *ran_in <= step) as u32).checked_sub(1)
    }

    /// The messages that have been handled, in that order, each with its step.
    pub fn deliveries(&self) -> &VecDeque<(u32, Delivery)> {
        &self.machines.deliveries
    }

    /// The reads that found no value, on all machines, in order.
    pub fn misses(&self) -> impl DoubleEndedIterator<Item = &Miss> {
        self.machines.misses.iter().map(|(_, miss)| miss)
    }

    /// Those that stood at the end of a step.
    pub fn network_faults(&self, step: u32) -> impl Iterator<Item = &NetworkFault> {
        let stands = move |it: &&TracedFault| it.step <= step && it.withdrawn_in.is_none_or(|later| later > step);
        self.machines.faults.iter().filter(stands).map(|traced| &traced.fault)
    }

    /// Those that were known at the end of a step.
    pub fn stuck_waits(&self, step: u32) -> &[StuckWait] {
        self.machines.stuck.iter().rfind(|(since, _)| *since <= step).map_or(&[], |(_, waits)| waits)
    }

    /// The outcome of a review that was made after the last step.
    pub fn amend_stuck_waits(&mut self, waits: Vec<StuckWait>) {
        self.machines.note_stuck(self.last_frame(), waits);
    }

    fn steps_of(&self, machine: MachineId) -> Option<&[u32]> {
        Some(&self.machines.others.get(machine.index().checked_sub(1)?)?.steps)
    }
}
