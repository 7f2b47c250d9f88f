//! Capturing and replaying work.

use std::panic::{AssertUnwindSafe, catch_unwind};

use hip_harness::Outcome;
use hip_runtime::{Error, Event, Pool};

use crate::fixtures::{add, add_from_new_module, assert_fails, new_module, stream};

pub(crate) fn replays_see_new_contents() -> Outcome {
    let stream = stream()?;
    let (mut input, mut output) = (stream.zeros(2)?, stream.zeros(3)?);
    let graph = stream.capture(|stream| {
        stream.fill_bytes(&mut output, 0)?;
        stream.copy(output.slice_mut(1..)?, &input)?;
        (1..=100).try_for_each(|step| add(stream, &mut output, step))
    })?;
    assert_eq!(stream.download(&output)?, [0; 3], "capturing runs nothing");
    for round in 0..3 {
        stream.write(&mut input, &[round, 2 * round])?;
        graph.launch()?;
        assert_eq!(stream.download(&output)?, [5050, 5050 + round, 5050 + 2 * round]);
    }
    Ok(())
}

pub(crate) fn a_graph_keeps_its_buffers_and_modules() -> Outcome {
    let stream = stream()?;
    let pool = Pool::new(stream.device())?;
    let (mut counter, mut output) = (pool.zeros(&stream, 256)?, stream.zeros(256)?);
    let graph = stream.capture(|stream| {
        add_from_new_module(stream, &mut counter, 1)?;
        stream.copy(&mut output, &counter)
    })?;
    drop(counter);
    stream.synchronize()?;
    assert_eq!(pool.usage()?.used, 1024);

    graph.launch()?;
    graph.launch()?;
    drop(graph);
    assert_eq!(stream.download(&output)?, [2; 256]);
    assert_eq!(pool.usage()?.used, 0);
    Ok(())
}

pub(crate) fn a_recorded_buffer_stays_on_its_stream() -> Outcome {
    let (stream, other) = (stream()?, stream()?);
    let pool = Pool::new(stream.device())?;
    let mut buffer = pool.zeros(&stream, 256)?;
    let graph = stream.capture(|stream| add(stream, &mut buffer, 1))?;
    assert_fails(buffer.move_to(&other), "a graph uses this buffer");
    graph.launch()?;
    drop(graph);
    buffer.move_to(&other)?;
    assert_eq!(other.download(&buffer)?, [1; 256]);
    assert_eq!(pool.usage()?.used, 1024);
    drop(buffer);
    other.synchronize()?;
    assert_eq!(pool.usage()?.used, 0);
    Ok(())
}

pub(crate) fn what_cannot_be_recorded_is_refused() -> Outcome {
    let stream = stream()?;
    let (mut buffer, mut pinned) = (stream.zeros(1)?, stream.pinned(1)?);
    let (event, module) = (Event::new(stream.device())?, new_module(stream.device())?);
    let graph = stream.capture(|stream| {
        for result in [
            stream.zeros::<u32>(1).map(drop),
            stream.pinned::<u32>(1).map(drop),
            stream.write(&mut buffer, &[1]),
            stream.download(&buffer).map(drop),
            stream.write_async(&mut buffer, &pinned),
            stream.read_async(&mut pinned, &buffer),
            module.variable("total")?.write(stream, &1u32),
            stream.record(&event),
            stream.wait(&event),
            stream.on_completion(|| {}),
            stream.synchronize(),
            stream.device().synchronize(),
            stream.capture(|_| Ok(())).map(drop),
            buffer.move_to(stream),
            pinned.move_to(stream),
        ] {
            assert_fails(result, "while capturing a graph");
        }
        add(stream, &mut buffer, 4)
    })?;
    graph.launch()?;
    assert_eq!(stream.download(&buffer)?, [4]);
    Ok(())
}

pub(crate) fn an_abandoned_capture_leaves_no_trace() -> Outcome {
    let (stream, other) = (stream()?, stream()?);
    let mut buffer = stream.zeros(1)?;
    let failing = stream.capture(|stream| add(stream, &mut buffer, 1).and(Err(Error::InGraph)));
    assert!(matches!(failing, Err(Error::InGraph)));

    let panicking = AssertUnwindSafe(|| {
        stream.capture(|stream| add(stream, &mut buffer, 1).map(|()| panic!("on purpose")))
    });
    assert!(catch_unwind(panicking).is_err());

    let mut escaped = Vec::new();
    let leaking = stream.capture(|stream| {
        escaped.push(stream.clone());
        Ok(())
    });
    assert_fails(leaking, "keep a clone of the recording stream");
    add(&escaped[0], &mut buffer, 1)?;
    drop(escaped);

    stream.device().synchronize()?;
    buffer.move_to(&other)?;
    assert_eq!(other.download(&buffer)?, [0]);
    Ok(())
}

pub(crate) fn other_threads_are_not_recorded() -> Outcome {
    let stream = stream()?;
    let (mut recorded, mut direct) = (stream.zeros(1)?, stream.zeros(1)?);
    let graph = stream.capture(|recording| {
        add(recording, &mut recorded, 1)?;
        let meanwhile = || {
            drop(stream.pinned::<u32>(1)?);
            add_from_new_module(&stream, &mut direct, 10)?;
            stream.download(&direct.copy_to(&stream)?)
        };
        assert_eq!(std::thread::scope(|scope| scope.spawn(meanwhile).join()).unwrap()?, [10]);
        add(recording, &mut recorded, 1)
    })?;
    graph.launch()?;
    assert_eq!([stream.download(&recorded)?, stream.download(&direct)?], [[2], [10]]);
    Ok(())
}
