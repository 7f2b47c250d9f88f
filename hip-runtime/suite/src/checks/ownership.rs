//! Safe code that would race, or use freed memory, if the crate left out a wait or a check.

use std::mem::forget;

use hip_harness::Outcome;

use crate::fixtures::{
    add, add_from_new_module, assert_fails, ignore_under_address_sanitizer, stall, stream,
};

const LEN: usize = 1 << 16;

pub(crate) fn another_stream_is_refused() -> Outcome {
    let (owner, other) = (stream()?, stream()?);
    let (mut buffer, mut pinned) = (owner.zeros::<u32>(1)?, owner.pinned(1)?);
    let mut own = other.zeros(1)?;
    for result in [
        add(&other, &mut buffer, 1),
        other.write(&mut buffer, &[1]),
        other.read(&mut [0], buffer.slice(..)?),
        other.download(&buffer).map(drop),
        other.fill_bytes(&mut buffer, 1),
        other.copy(&mut buffer, &own),
        other.copy(&mut own, &buffer),
        other.write_async(&mut own, &pinned),
        other.read_async(&mut pinned, &own),
        other.capture(|other| add(other, &mut buffer, 1)).map(drop),
    ] {
        assert_fails(result, "belongs to another stream");
    }
    assert_eq!(owner.clone().download(&buffer)?, [0]);
    Ok(())
}

pub(crate) fn hand_over_follows_queued_work() -> Outcome {
    let (producer, consumer) = (stream()?, stream()?);
    let mut buffer = producer.zeros(LEN)?;
    stall(&producer)?;
    add(&producer, &mut buffer, 1)?;
    buffer.move_to(&consumer)?;
    assert_fails(producer.download(&buffer), "belongs to another stream");
    drop(producer);
    assert_eq!(consumer.download(&buffer)?, [1; LEN]);
    Ok(())
}

pub(crate) fn a_copy_to_another_stream_is_a_snapshot() -> Outcome {
    let streams = [stream()?, stream()?];
    let [source, target] = &streams;
    for stalled in &streams {
        let mut buffer = source.zeros(LEN)?;
        stall(stalled)?;
        add(source, &mut buffer, 1)?;
        let copy = buffer.copy_to(target)?;
        add(source, &mut buffer, 1)?;
        drop(buffer);
        assert_eq!(target.download(&copy)?, [1; LEN]);
    }
    Ok(())
}

pub(crate) fn a_dropped_buffer_outlasts_queued_work() -> Outcome {
    let (slow, fast) = (stream()?, stream()?);
    let (source, mut target) = (slow.upload(&[7u32; LEN])?, slow.zeros(LEN)?);
    stall(&slow)?;
    slow.copy(&mut target, &source)?;
    drop(source);
    // These would take the freed memory, if it were free already.
    let _others = [fast.upload(&[9u32; LEN])?, fast.upload(&[9u32; LEN])?];
    assert_eq!(slow.download(&target)?, [7; LEN]);
    Ok(())
}

pub(crate) fn a_dropped_module_outlasts_its_kernels() -> Outcome {
    let stream = stream()?;
    let mut buffer = stream.zeros(LEN)?;
    stall(&stream)?;
    add_from_new_module(&stream, &mut buffer, 3)?;
    assert_eq!(stream.download(&buffer)?, [3; LEN]);
    Ok(())
}

pub(crate) fn pinned_memory_waits_for_its_copies() -> Outcome {
    let (stream, other) = (stream()?, stream()?);
    let (mut buffer, mut pinned) = (stream.upload(&[1u32; LEN])?, stream.pinned(LEN)?);
    stall(&stream)?;
    stream.read_async(&mut pinned, &buffer)?;
    pinned.move_to(&other)?;
    assert_eq!(pinned.as_slice()?, [1; LEN]);
    pinned.move_to(&stream)?;

    pinned.as_mut_slice()?.fill(2);
    stall(&stream)?;
    stream.write_async(&mut buffer, &pinned)?;
    pinned.as_mut_slice()?.fill(3);
    assert_eq!(stream.download(&buffer)?, [2; LEN]);

    stall(&stream)?;
    stream.write_async(&mut buffer, &pinned)?;
    drop(pinned);
    other.pinned::<u32>(LEN)?.as_mut_slice()?.fill(4);
    assert_eq!(stream.download(&buffer)?, [3; LEN]);
    Ok(())
}

/// HIP stages ordinary memory before it returns, but not a slice that happens to be pinned.
pub(crate) fn a_borrowed_pinned_source_is_copied_at_once() -> Outcome {
    let (stream, other) = (stream()?, stream()?);
    let (mut buffer, mut pinned) = (stream.zeros::<u32>(LEN)?, other.pinned(LEN)?);
    let host = pinned.as_mut_slice()?;
    host.fill(1);
    stall(&stream)?;
    stream.write(&mut buffer, host)?;
    host.fill(2);
    stall(&stream)?;
    stream.read(host, &buffer)?;
    assert_eq!(host, [1; LEN]);
    Ok(())
}

pub(crate) fn forgetting_only_leaks() -> Outcome {
    ignore_under_address_sanitizer("the leak that this makes is reported")?;
    let (stream, other) = (stream()?, stream()?);
    let (mut buffer, mut pinned) = (stream.zeros(LEN)?, stream.pinned::<u32>(LEN)?);
    let mut recorded = stream.zeros(LEN)?;
    pinned.as_mut_slice()?.fill(5);
    let graph = stream.capture(|stream| stream.copy(&mut recorded, &buffer))?;
    stall(&stream)?;
    stream.write_async(&mut buffer, &pinned)?;
    graph.launch()?;
    forget((pinned, graph, buffer));

    assert_fails(recorded.move_to(&other), "a graph uses this buffer");
    let owner = recorded.stream().clone();
    forget(stream);
    assert_eq!(owner.download(&recorded)?, [5; LEN]);
    Ok(())
}
