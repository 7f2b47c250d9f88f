//! The C API at its edges. The accuracy suite checks what it computes.

use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut};

use portable_fft::{API, last_error};
use rocfft_api::{
    ArrayType, Brick, Description, ExecutionInfo, Field, Placement, Plan, Precision, Status,
    TransformType,
};

/// A description, and the arguments of a plan: 8 x 4 complex numbers unless a test says otherwise.
struct Request {
    description: Description,
    placement: Placement,
    kind: TransformType,
    precision: Precision,
    lengths: Vec<usize>,
    batch: usize,
}

impl Request {
    fn new() -> Self {
        let mut description = Description::NULL;
        // SAFETY: the handle is writable.
        assert_eq!(unsafe { (API.plan_description_create)(&mut description) }, Status::SUCCESS);
        Self {
            description,
            placement: Placement::INPLACE,
            kind: TransformType::COMPLEX_FORWARD,
            precision: Precision::SINGLE,
            lengths: vec![8, 4],
            batch: 1,
        }
    }

    fn layout(&self, types: [ArrayType; 2], strides: &[usize], distance: usize) {
        let (set, count, strides) =
            (API.plan_description_set_data_layout, strides.len(), strides.as_ptr());
        let (handle, [from, to]) = (self.description, types);
        // SAFETY: the handle is live, and the strides are so many.
        let status = unsafe {
            set(handle, from, to, null(), null(), count, strides, distance, 0, null(), 0)
        };
        assert_eq!(status, Status::SUCCESS);
    }

    fn callback(&self, symbol: &CStr, code: &[u8]) -> Status {
        let set = API.plan_description_set_load_callback.unwrap();
        // SAFETY: the handle is live, and the code is so long.
        unsafe { set(self.description, symbol.as_ptr(), code.as_ptr().cast(), code.len(), 0) }
    }

    /// Gives the input one brick for each range of rows.
    fn rows(&mut self, device: i32, ranges: &[(usize, usize)]) {
        self.placement = Placement::NOTINPLACE;
        let (mut field, mut brick) = (Field::NULL, Brick::NULL);
        let succeeds = |status| assert_eq!(status, Status::SUCCESS);
        // SAFETY: the handles are live, and each list has three entries.
        unsafe {
            succeeds(API.field_create.unwrap()(&mut field));
            for &(first, end) in ranges {
                let lists = [[0, first, 0], [8, end, 1], [1, 8, 32]];
                let [lower, upper, strides] = lists.each_ref().map(|list| list.as_ptr());
                succeeds(API.brick_create.unwrap()(&mut brick, lower, upper, strides, 3, device));
                succeeds(API.field_add_brick.unwrap()(field, brick));
                succeeds(API.brick_destroy.unwrap()(brick));
            }
            succeeds(API.plan_description_add_infield.unwrap()(self.description, field));
            succeeds(API.field_destroy.unwrap()(field));
        }
    }

    fn plan(self) -> Result<Plan, Status> {
        let Self { description, placement, kind, precision, lengths, batch } = self;
        let (mut plan, rank, lengths) = (Plan::NULL, lengths.len(), lengths.as_ptr());
        // SAFETY: the handle is live, and the lengths are so many.
        unsafe {
            let status = (API.plan_create)(
                &mut plan,
                placement,
                kind,
                precision,
                rank,
                lengths,
                batch,
                description,
            );
            assert_eq!((API.plan_description_destroy)(description), Status::SUCCESS);
            if status == Status::SUCCESS { Ok(plan) } else { Err(status) }
        }
    }
}

#[track_caller]
fn refused(status: Status, cause: &str, change: impl FnOnce(&mut Request)) {
    let mut request = Request::new();
    change(&mut request);
    assert_eq!(request.plan(), Err(status));
    assert!(last_error().contains(cause), "{}", last_error());
}

#[test]
fn bad_shapes() {
    refused(Status::INVALID_DIMENSIONS, "rank", |it| it.lengths.clear());
    refused(Status::INVALID_DIMENSIONS, "rank", |it| it.lengths = vec![2; 4]);
    refused(Status::INVALID_DIMENSIONS, "[8, 0]", |it| it.lengths[1] = 0);
    refused(Status::INVALID_DIMENSIONS, "2^40", |it| it.lengths = vec![usize::MAX; 3]);
    refused(Status::INVALID_ARG_VALUE, "batch", |it| it.batch = 0);
    refused(Status::INVALID_ARG_VALUE, "precision", |it| it.precision = Precision(9));
    refused(Status::INVALID_ARG_VALUE, "placement", |it| it.placement = Placement(9));
    refused(Status::INVALID_ARG_VALUE, "transform type", |it| it.kind = TransformType(9));
}

#[test]
fn a_length_beyond_memory() {
    refused(Status::FAILURE, "memory", |it| it.lengths = vec![(1 << 40) - 87]);
}

#[test]
fn bad_layouts() {
    let (unset, planar) = (ArrayType::UNSET, ArrayType::COMPLEX_PLANAR);
    refused(Status::INVALID_ARRAY_TYPE, "cannot be real", |it| {
        it.layout([ArrayType::REAL, unset], &[], 0)
    });
    refused(Status::INVALID_ARRAY_TYPE, "in place", |it| it.layout([planar, unset], &[], 0));
    refused(Status::INVALID_STRIDES, "stride 0", |it| it.layout([unset; 2], &[1, 0], 0));
    refused(Status::INVALID_STRIDES, "2^40", |it| it.layout([unset; 2], &[1, usize::MAX], 0));
    refused(Status::INVALID_DISTANCE, "2^40", |it| {
        it.batch = 2;
        it.layout([unset; 2], &[], usize::MAX);
    });
}

#[test]
fn bad_bricks() {
    refused(Status::INVALID_ARG_VALUE, "24 of 32", |it| it.rows(0, &[(0, 3)]));
    refused(Status::INVALID_ARG_VALUE, "overlaps", |it| it.rows(0, &[(0, 3), (2, 3)]));
    refused(Status::INVALID_ARG_VALUE, "not within", |it| it.rows(0, &[(1, 5)]));
    refused(Status::FAILURE, "999", |it| it.rows(999, &[(0, 4)]));
}

#[test]
fn bad_callbacks() {
    for symbol in [c"", c"1st", c"two words", c"f();g"] {
        let request = Request::new();
        assert_eq!(request.callback(symbol, b"code"), Status::INVALID_ARG_VALUE);
        // SAFETY: the handle is live.
        assert_eq!(unsafe { (API.plan_description_destroy)(request.description) }, Status::SUCCESS);
    }
    let with = |code: &'static [u8]| {
        move |it: &mut Request| assert_eq!(it.callback(c"load", code), Status::SUCCESS)
    };
    refused(Status::INVALID_ARG_VALUE, "source text", with(b"\x03\x02\x23\x07\xff"));
    refused(Status::FAILURE, "misspelt", with(b"misspelt load();"));
}

#[test]
fn a_callback_as_an_editor_saves_it() {
    let request = Request::new();
    let code = "\u{feff}__device__ float2 load(short* array, size_t at, void*, void*) {\r\n\
                \treturn make_float2(array[at], 0);\r\n} // no newline";
    assert_eq!(request.callback(c"load", code.as_bytes()), Status::SUCCESS);
    let plan = request.plan().unwrap_or_else(|_| panic!("{}", last_error()));
    // SAFETY: the plan is live.
    assert_eq!(unsafe { (API.plan_destroy)(plan) }, Status::SUCCESS);
}

#[test]
fn null_buffers() {
    let plan = Request::new().plan().unwrap();
    let mut null_buffer: *mut c_void = null_mut();
    // SAFETY: every pointer is null or live.
    unsafe {
        for (plan, input) in
            [(Plan::NULL, null_mut()), (plan, null_mut()), (plan, &raw mut null_buffer)]
        {
            let status = (API.execute)(plan, input, null_mut(), ExecutionInfo::NULL);
            assert_eq!(status, Status::INVALID_ARG_VALUE);
        }
        assert_eq!((API.plan_destroy)(plan), Status::SUCCESS);
    }
}

#[test]
fn a_graph_holds_its_own_work_buffer() -> hip_runtime::Result<()> {
    const PRIME: usize = 8191;
    let plan = Request { lengths: vec![PRIME], ..Request::new() }.plan().unwrap();
    let stream = hip_runtime::Device::new(0)?.stream()?;
    let mut data = stream.upload(&[[1.0f32, 0.0]; PRIME])?;
    let (mut address, mut info) = (data.as_mut_ptr().cast(), ExecutionInfo::NULL);
    // SAFETY: the handles are live, and the plan and the data outlive the graph's launches.
    let graph = stream.capture(|recorder| unsafe {
        let statuses = [
            (API.execution_info_create)(&mut info),
            (API.execution_info_set_stream)(info, recorder.as_raw().cast()),
            (API.execute)(plan, &mut address, null_mut(), info),
            (API.execution_info_destroy)(info),
        ];
        assert_eq!(statuses, [Status::SUCCESS; 4], "{}", last_error());
        hip_runtime::Result::Ok(())
    })?;
    assert_eq!(stream.download(&data)?, [[1.0, 0.0]; PRIME]);

    // Two transforms of a constant multiply it by the length.
    graph.launch()?;
    graph.launch()?;
    let is_right = |[re, im]: [f32; 2]| (re - PRIME as f32).hypot(im) < 0.1;
    assert!(stream.download(&data)?.into_iter().all(is_right));
    // SAFETY: the plan is live.
    assert_eq!(unsafe { (API.plan_destroy)(plan) }, Status::SUCCESS);
    Ok(())
}
