//! The descriptor API that hipDNN and cuDNN share. Their calls match; their numbers do not.

use std::ffi::{c_char, c_void};
use std::ptr::{null, null_mut};
use std::rc::Rc;

use dnn_graph::abi::DeviceBuffer;
use dnn_graph::{Error, ErrorKind, Result, error};
use hip_runtime::Stream;
use hip_runtime::sys::{self, Platform};
use libloading::Library;

use super::{Kept, c_text, symbol};
use crate::NativeCall;
use crate::engine::{Executable, Prepared};

pub(super) type Raw = *mut c_void;

/// The attribute types whose numbers both libraries agree on.
pub(super) const HANDLE: i32 = 0;
pub(super) const BOOLEAN: i32 = 2;
pub(super) const INT64: i32 = 3;
pub(super) const FLOAT: i32 = 4;
pub(super) const DOUBLE: i32 = 5;
const POINTER: i32 = 6;

/// One library's numbers.
pub(super) struct Dialect {
    /// Of every symbol.
    pub(super) prefix: &'static str,
    pub(super) unsupported: std::ops::Range<i32>,
    pub(super) descriptor_type: i32,
    pub(super) mode_type: i32,
    /// Kinds of descriptor.
    pub(super) config: i32,
    pub(super) heuristic: i32,
    pub(super) plan: i32,
    pub(super) pack: i32,
    /// The first attribute of each kind; the others follow in the same order in both.
    pub(super) heuristic_attributes: i32,
    pub(super) plan_attributes: i32,
    pub(super) pack_attributes: i32,
    /// hipDNN has dropped the attribute that cuDNN requires.
    pub(super) plan_takes_handle: bool,
}

/// A library's handle for one stream.
pub(super) struct Backend {
    dialect: &'static Dialect,
    pub(super) library: Kept,
    pub(super) handle: Raw,
    pub(super) stream: Stream,
    destroy_handle: unsafe extern "C" fn(Raw) -> i32,
    status_name: unsafe extern "C" fn(i32) -> *const c_char,
    last_error: unsafe extern "C" fn(*mut c_char, usize),
    create: unsafe extern "C" fn(i32, *mut Raw) -> i32,
    destroy: unsafe extern "C" fn(Raw) -> i32,
    set: unsafe extern "C" fn(Raw, i32, i32, i64, *const c_void) -> i32,
    get: unsafe extern "C" fn(Raw, i32, i32, i64, *mut i64, *mut c_void) -> i32,
    finalize: unsafe extern "C" fn(Raw) -> i32,
    execute: unsafe extern "C" fn(Raw, Raw, Raw) -> i32,
}

/// Opens a vendor's library; `Unsupported` if this is not its platform or it is not installed.
pub(super) fn open_library(stream: &Stream, platform: Platform, names: &[&str]) -> Result<Library> {
    if stream.device().platform() != platform {
        return Err(error!(Unsupported, "{} needs the {platform} platform", names[0]));
    }
    sys::open_library(platform, names).map_err(|cause| {
        Error::new(
            if cause.code() == sys::hipErrorFileNotFound {
                ErrorKind::Unsupported
            } else {
                ErrorKind::Provider
            },
            cause,
        )
    })
}

impl Backend {
    /// # Safety
    /// `library` must be the one that `dialect` describes.
    pub(super) unsafe fn open(
        library: Kept,
        dialect: &'static Dialect,
        stream: &Stream,
    ) -> Result<Rc<Self>> {
        let name = |rest: &str| format!("{}{rest}", dialect.prefix);
        // SAFETY: each symbol is given its declared type. The backend keeps the stream alive.
        unsafe {
            let mut backend = Self {
                dialect,
                handle: null_mut(),
                stream: stream.clone(),
                destroy_handle: symbol(&library, &name("Destroy"))?,
                status_name: symbol(&library, &name("GetErrorString"))?,
                last_error: symbol(&library, &name("GetLastErrorString"))?,
                create: symbol(&library, &name("BackendCreateDescriptor"))?,
                destroy: symbol(&library, &name("BackendDestroyDescriptor"))?,
                set: symbol(&library, &name("BackendSetAttribute"))?,
                get: symbol(&library, &name("BackendGetAttribute"))?,
                finalize: symbol(&library, &name("BackendFinalize"))?,
                execute: symbol(&library, &name("BackendExecute"))?,
                library,
            };
            let library = &backend.library;
            let status = symbol::<unsafe extern "C" fn(*mut Raw) -> i32>(library, &name("Create"))?(
                &mut backend.handle,
            );
            backend.check(status)?;
            let set_stream =
                symbol::<unsafe extern "C" fn(Raw, Raw) -> i32>(library, &name("SetStream"))?;
            backend.check(set_stream(backend.handle, stream.as_raw().cast()))?;
            Ok(Rc::new(backend))
        }
    }

    #[inline]
    pub(super) fn check(&self, status: i32) -> Result<()> {
        if status == 0 { Ok(()) } else { Err(self.failure(status)) }
    }

    #[cold]
    fn failure(&self, status: i32) -> Error {
        let mut detail = [0; 1024];
        // SAFETY: the library writes a C string of at most the stated size, and names any status.
        let (detail, name) = unsafe {
            (self.last_error)(detail.as_mut_ptr(), detail.len() - 1);
            (c_text(detail.as_ptr()), c_text((self.status_name)(status)))
        };
        let kind = if self.dialect.unsupported.contains(&status) {
            ErrorKind::Unsupported
        } else {
            ErrorKind::Provider
        };
        Error::new(kind, format_args!("{name}: {}", detail.lines().next().unwrap_or("no details")))
    }

    pub(super) fn descriptor(self: &Rc<Self>, kind: i32) -> Result<Descriptor> {
        let mut raw = null_mut();
        // SAFETY: `raw` is a place for the result.
        self.check(unsafe { (self.create)(kind, &mut raw) })?;
        // SAFETY: it was just created.
        Ok(unsafe { self.adopt(raw) })
    }

    /// # Safety
    /// `raw` must be a descriptor of this library that nothing else will destroy.
    pub(super) unsafe fn adopt(self: &Rc<Self>, raw: Raw) -> Descriptor {
        Descriptor { backend: self.clone(), raw, parts: Vec::new() }
    }

    /// The engine configurations that the heuristic `mode` proposes for `graph`.
    pub(super) fn proposals(
        self: &Rc<Self>,
        graph: &Rc<Descriptor>,
        mode: i32,
    ) -> Result<Vec<Descriptor>> {
        let Dialect { heuristic_attributes: first, mode_type, .. } = *self.dialect;
        let heuristic = self
            .descriptor(self.dialect.heuristic)?
            .code(first, mode_type, mode)?
            .part(first + 1, graph)?
            .finalize()?;
        heuristic.fill(
            first + 2,
            self.dialect.config,
            heuristic.count(first + 2, self.dialect.descriptor_type)?,
        )
    }

    pub(super) fn plan(self: &Rc<Self>, config: &Rc<Descriptor>) -> Result<BackendPlan> {
        let first = self.dialect.plan_attributes;
        let mut plan = self.descriptor(self.dialect.plan)?;
        if self.dialect.plan_takes_handle {
            plan = plan.handle(first)?;
        }
        let plan = plan.part(first + 1, config)?.finalize()?;
        Ok(BackendPlan { workspace_bytes: plan.integer(first + 2)? as usize, plan })
    }
}

impl Drop for Backend {
    fn drop(&mut self) {
        if !self.handle.is_null() {
            // SAFETY: every descriptor holds the backend, so none is left.
            unsafe { (self.destroy_handle)(self.handle) };
        }
    }
}

/// An object of the library, which keeps alive those that it refers to.
pub(super) struct Descriptor {
    pub(super) backend: Rc<Backend>,
    raw: Raw,
    parts: Vec<Rc<Descriptor>>,
}

impl Descriptor {
    /// # Safety
    /// `T` must be the C type that `kind` stands for.
    pub(super) unsafe fn set<T>(self, attribute: i32, kind: i32, values: &[T]) -> Result<Self> {
        let start = if values.is_empty() { null() } else { values.as_ptr().cast() };
        // SAFETY: the library copies as many values as there are, of the type that it is told.
        let status =
            unsafe { (self.backend.set)(self.raw, attribute, kind, values.len() as i64, start) };
        self.backend
            .check(status)
            .map_err(|error| error.within(format_args!("attribute {attribute}")))
            .map(|()| self)
    }

    /// Sets an attribute whose type `kind` is a C enum.
    pub(super) fn code(self, attribute: i32, kind: i32, code: i32) -> Result<Self> {
        // SAFETY: a C enum is an `int`.
        unsafe { self.set(attribute, kind, &[code]) }
    }

    pub(super) fn integers(self, attribute: i32, values: &[i64]) -> Result<Self> {
        // SAFETY: the types match.
        unsafe { self.set(attribute, INT64, values) }
    }

    pub(super) fn real(self, attribute: i32, value: f64) -> Result<Self> {
        // SAFETY: the types match.
        unsafe { self.set(attribute, DOUBLE, &[value]) }
    }

    /// Sets an attribute to the library's handle.
    pub(super) fn handle(self, attribute: i32) -> Result<Self> {
        let handle = self.backend.handle;
        // SAFETY: the types match.
        unsafe { self.set(attribute, HANDLE, &[handle]) }
    }

    pub(super) fn part(self, attribute: i32, part: &Rc<Self>) -> Result<Self> {
        self.parts(attribute, std::slice::from_ref(part))
    }

    pub(super) fn parts(mut self, attribute: i32, parts: &[Rc<Self>]) -> Result<Self> {
        self.parts.extend_from_slice(parts);
        let (kind, raws): (_, Vec<_>) =
            (self.backend.dialect.descriptor_type, parts.iter().map(|part| part.raw).collect());
        // SAFETY: the types match, and the parts now outlive `self`.
        unsafe { self.set(attribute, kind, &raws) }
    }

    pub(super) fn finalize(self) -> Result<Rc<Self>> {
        // SAFETY: the descriptor is live.
        self.backend.check(unsafe { (self.backend.finalize)(self.raw) }).map(|()| Rc::new(self))
    }

    /// Reads into `values`, and returns how many there are.
    ///
    /// # Safety
    /// `T` must be the C type that `kind` stands for.
    pub(super) unsafe fn get<T>(
        &self,
        attribute: i32,
        kind: i32,
        values: &mut [T],
    ) -> Result<usize> {
        let (mut count, start) =
            (0, if values.is_empty() { null_mut() } else { values.as_mut_ptr().cast() });
        // SAFETY: the library writes no more values than it is asked for.
        let status = unsafe {
            (self.backend.get)(self.raw, attribute, kind, values.len() as i64, &mut count, start)
        };
        self.backend
            .check(status)
            .map_err(|error| error.within(format_args!("attribute {attribute}")))?;
        Ok(count.max(0) as usize)
    }

    pub(super) fn count(&self, attribute: i32, kind: i32) -> Result<usize> {
        // SAFETY: nothing is written.
        unsafe { self.get::<()>(attribute, kind, &mut []) }
    }

    pub(super) fn integer(&self, attribute: i32) -> Result<i64> {
        let mut value = [0];
        // SAFETY: the types match.
        unsafe { self.get(attribute, INT64, &mut value) }.map(|_| value[0])
    }

    /// Has the library fill in up to `count` new descriptors of `kind`.
    pub(super) fn fill(
        self: &Rc<Self>,
        attribute: i32,
        kind: i32,
        count: usize,
    ) -> Result<Vec<Self>> {
        let mut filled =
            (0..count).map(|_| self.backend.descriptor(kind)).collect::<Result<Vec<_>>>()?;
        let mut raws: Vec<_> = filled.iter().map(|descriptor| descriptor.raw).collect();
        // SAFETY: the types match.
        filled.truncate(unsafe {
            self.get(attribute, self.backend.dialect.descriptor_type, &mut raws)
        }?);
        filled.iter_mut().for_each(|descriptor| descriptor.parts.push(self.clone()));
        Ok(filled)
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        // SAFETY: the descriptor is live, and those that refer to it are gone.
        unsafe { (self.backend.destroy)(self.raw) };
    }
}

pub(super) struct BackendPlan {
    plan: Rc<Descriptor>,
    workspace_bytes: usize,
}

impl Executable for BackendPlan {
    fn workspace_bytes(&self) -> usize {
        self.workspace_bytes
    }

    unsafe fn prepare(
        &self,
        buffers: Vec<DeviceBuffer>,
        workspace: *mut c_void,
    ) -> Result<Box<dyn Prepared + '_>> {
        let backend = &self.plan.backend;
        let first = backend.dialect.pack_attributes;
        let (ids, pointers): (Vec<_>, Vec<_>) =
            buffers.iter().map(|buffer| (buffer.id.0, buffer.ptr)).unzip();
        let pack = backend.descriptor(backend.dialect.pack)?.integers(first, &ids)?;
        // SAFETY: the types match.
        let pack = unsafe {
            pack.set(first + 1, POINTER, &pointers)?.set(first + 3, POINTER, &[workspace])
        }?
        .finalize()?;
        let call = NativeCall {
            function: backend.execute,
            handle: backend.handle,
            plan: self.plan.raw,
            pack: pack.raw,
        };
        Ok(Box::new(Packed { pack, call }))
    }
}

impl Drop for BackendPlan {
    fn drop(&mut self) {
        // The plan may own kernels that are still queued.
        _ = self.plan.backend.stream.synchronize();
    }
}

struct Packed {
    pack: Rc<Descriptor>,
    call: NativeCall,
}

impl Prepared for Packed {
    fn execute(&self) -> Result<()> {
        let NativeCall { function, handle, plan, pack } = self.call;
        // SAFETY: the descriptors are live, and the caller of `prepare` vouches for the memory.
        self.pack.backend.check(unsafe { function(handle, plan, pack) })
    }

    fn native(&self) -> Option<NativeCall> {
        Some(self.call)
    }
}
