//! Programs that must not compile. Each has a twin that does, and differs only in the step under
//! test, so that it cannot fail for another reason.

macro_rules! rejected {
    ($($name:ident: { $($before:tt)* } not { $($bad:tt)* } but { $($good:tt)* })*) => {$(
        #[doc = rejected!(@program "compile_fail", $($before)* $($bad)*)]
        #[doc = rejected!(@program "no_run", $($before)* $($good)*)]
        mod $name {}
    )*};
    (@program $kind:literal, $($body:tt)*) => {
        concat!(
            "```", $kind, "\n",
            "use hip_runtime::*;\n",
            "let stream = Device::new(0)?.stream()?;\n",
            "let mut buffer = stream.zeros::<u32>(4)?;\n",
            "let mut pinned = stream.pinned::<u32>(4)?;\n",
            stringify!($($body)*),
            "\nOk::<(), Error>(())\n```",
        )
    };
}

rejected! {
    slice_after_free: { let slice = buffer.slice(1..)?; }
    not { drop(buffer); stream.download(slice)?; }
    but { stream.download(slice)?; drop(buffer); }

    slice_after_hand_over: { let (other, slice) = (stream.device().stream()?, buffer.as_slice()); }
    not { buffer.move_to(&other)?; stream.download(slice)?; }
    but { stream.download(slice)?; buffer.move_to(&other)?; }

    overlapping_copy: {}
    not { stream.copy(buffer.slice_mut(1..)?, buffer.slice(..3)?)?; }
    but { let (front, back) = buffer.split_at_mut(2)?; stream.copy(back, front)?; }

    write_through_shared_borrow: {}
    not { stream.write(&buffer, &[0; 4])?; }
    but { stream.write(&mut buffer, &[0; 4])?; }

    shared_borrow_for_mutable_pointer: {}
    not { MutPtr::device_address(&&buffer, &stream)?; }
    but { MutPtr::device_address(&&mut buffer, &stream)?; }

    mismatched_elements: {}
    not { stream.write(&mut buffer, &[0.0f32; 4])?; }
    but { stream.write(&mut buffer, &[0u32; 4])?; }

    elements_with_invalid_patterns: {}
    not { stream.zeros::<bool>(1)?; }
    but { stream.zeros::<u8>(1)?; }

    uninitialized_memory_in_safe_code: {}
    not { stream.uninit::<u32>(1)?; }
    but { unsafe { stream.uninit::<u32>(1)? }; }

    pinned_read_under_a_download: { let view = pinned.as_slice()?; }
    not { stream.read_async(&mut pinned, &buffer)?; dbg!(view); }
    but { dbg!(view); stream.read_async(&mut pinned, &buffer)?; }

    pinned_write_under_an_upload: { let view = pinned.as_mut_slice()?; }
    not { stream.write_async(&mut buffer, &pinned)?; view[0] = 1; }
    but { view[0] = 1; stream.write_async(&mut buffer, &pinned)?; }

    callback_that_borrows: { let local = 1; }
    not { stream.on_completion(|| println!("{local}"))?; }
    but { stream.on_completion(move || println!("{local}"))?; }

    recording_stream_after_its_capture: { let mut kept = None; }
    not { stream.capture(|recording| Ok::<_, Error>(kept = Some(recording)))?; }
    but { stream.capture(|_| Ok::<_, Error>(kept = Some(&stream)))?; }

    graph_on_two_threads: { let graph = stream.capture(|stream| stream.fill_bytes(&mut buffer, 1))?; }
    not { std::thread::scope(|scope| drop(scope.spawn(|| graph.launch()))); }
    but { std::thread::scope(|scope| drop(scope.spawn(move || graph.launch()))); }
}
