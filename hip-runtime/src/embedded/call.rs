//! Launches a kernel that was chosen by name, checking its arguments at run time.

use std::any::{TypeId, type_name};
use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr::null_mut;

use super::Kernel;
use crate::{ConstPtr, Error, Launch, MutPtr, Result, Stream};

/// The arguments live on the stack, so that a launch allocates nothing.
const MAX_ARGUMENTS: usize = 64;

/// How a kernel takes one parameter.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "only generated code names these")]
pub enum Parameter {
    Value(Element),
    Reads(Element),
    Writes(Element),
}

/// The type of a value, or of what a pointer points to.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "only generated code names these")]
pub enum Element {
    Opaque,
    Struct(usize, usize),
    Number(fn() -> (TypeId, &'static str)),
}

/// Identifies `T` in an [`Element::Number`].
pub fn named<T: 'static>() -> (TypeId, &'static str) {
    (TypeId::of::<T>(), type_name::<T>())
}

impl Element {
    fn admits<T: 'static>(self) -> bool {
        match self {
            Self::Opaque => true,
            Self::Struct(size, align) => (size, align) == (size_of::<T>(), align_of::<T>()),
            Self::Number(named) => named().0 == TypeId::of::<T>(),
        }
    }
}

impl std::fmt::Display for Parameter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (pointer, element) = match *self {
            Self::Value(element) => ("", element),
            Self::Reads(element) => ("*const ", element),
            Self::Writes(element) => ("*mut ", element),
        };
        match element {
            Element::Opaque => write!(f, "{pointer}void"),
            Element::Struct(size, align) => write!(f, "{pointer}{size} bytes aligned to {align}"),
            Element::Number(named) => write!(f, "{pointer}{}", named().1),
        }
    }
}

/// A launch of at most 64 arguments, from [`Kernel::call`]. They are added in order, and a mismatch
/// is reported by [`launch`](Self::launch).
///
/// ```no_run
/// # use hip_runtime::{Buffer, Launch, Stream, embedded::KernelSet};
/// # fn run(kernels: &KernelSet, stream: &Stream, x: &Buffer<f32>, y: &mut Buffer<f32>) -> hip_runtime::Result<()> {
/// let mut call = kernels.kernel("saxpy")?.call(stream);
/// call.value(&2.0f32).reads(x).writes(y).value(&3u32);
/// // SAFETY: both buffers hold 3 elements.
/// unsafe { call.launch(Launch::linear(3)) }
/// # }
/// ```
pub struct Call<'a> {
    kernel: &'a Kernel,
    stream: &'a Stream,
    count: usize,
    /// A pointer argument itself, or the host address of a value.
    slots: [*mut c_void; MAX_ARGUMENTS],
    error: Option<Error>,
    borrows: PhantomData<&'a mut ()>,
}

impl<'a> Call<'a> {
    pub(super) fn new(kernel: &'a Kernel, stream: &'a Stream) -> Self {
        Self {
            kernel,
            stream,
            count: 0,
            slots: [null_mut(); MAX_ARGUMENTS],
            error: None,
            borrows: PhantomData,
        }
    }

    /// Adds an argument that is passed by value.
    pub fn value<T: Copy + 'static>(&mut self, value: &'a T) -> &mut Self {
        let fits = matches!(self.next(), Some(Parameter::Value(element)) if element.admits::<T>());
        self.push::<T>(fits, "", Ok(std::ptr::from_ref(value).cast_mut()))
    }

    /// Adds an argument for a `const T*`.
    pub fn reads<T: 'static>(&mut self, pointer: impl ConstPtr<T> + 'a) -> &mut Self {
        let fits = matches!(self.next(), Some(Parameter::Reads(element)) if element.admits::<T>());
        self.push::<T>(
            fits,
            "*const ",
            pointer.device_address(self.stream).map(<*const T>::cast_mut),
        )
    }

    /// Adds an argument for a `T*`.
    pub fn writes<T: 'static>(&mut self, pointer: impl MutPtr<T> + 'a) -> &mut Self {
        let fits = matches!(self.next(), Some(Parameter::Writes(element)) if element.admits::<T>());
        self.push::<T>(fits, "*mut ", pointer.device_address(self.stream))
    }

    /// Queues the kernel, if the arguments match its signature.
    ///
    /// # Safety
    ///
    /// As for [`Function::launch`](crate::Function::launch), except that the types are checked.
    pub unsafe fn launch(&mut self, launch: Launch) -> Result<()> {
        self.error.clone().map_or(Ok(()), Err)?;
        if self.count != self.parameters().len() {
            return Err(self.mismatch(format!("{} arguments", self.count)));
        }
        let mut arguments = self.slots;
        for (at, parameter) in self.parameters().iter().enumerate() {
            if !matches!(parameter, Parameter::Value(_)) {
                arguments[at] = (&raw mut self.slots[at]).cast();
            }
        }
        let function = self.kernel.function(self.stream.device())?;
        // SAFETY: each argument points to a live value of its parameter's type, and the caller
        // vouches for the rest.
        unsafe { function.launch(self.stream, launch, &mut arguments[..self.count]) }
    }

    fn parameters(&self) -> &'static [Parameter] {
        self.kernel.parameters.unwrap_or_default()
    }

    fn next(&self) -> Option<Parameter> {
        self.parameters().get(self.count).copied()
    }

    fn push<T>(&mut self, fits: bool, pointer: &str, address: Result<*mut T>) -> &mut Self {
        let position = self.count + 1;
        let error = match address {
            Err(error) => error,
            Ok(_) if !fits => {
                self.mismatch(format!("{pointer}{} as argument {position}", type_name::<T>()))
            }
            Ok(_) if position > MAX_ARGUMENTS => {
                self.mismatch(format!("more than the {MAX_ARGUMENTS} arguments that it can hold"))
            }
            Ok(address) => {
                self.slots[self.count] = address.cast();
                self.count = position;
                return self;
            }
        };
        self.error.get_or_insert(error);
        self
    }

    fn mismatch(&self, given: String) -> Error {
        let expected: Vec<_> = self.parameters().iter().map(Parameter::to_string).collect();
        Error::Signature { kernel: self.kernel.name.into(), expected: expected.join(", "), given }
    }
}
