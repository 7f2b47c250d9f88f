//! Kernels that `hip-build` compiled into the program.
//!
//! [`include_kernels!`](crate::include_kernels) brings in one typed function for each kernel, and a
//! [`KernelSet`] called `KERNELS` for the rest: the code as bytes, and kernels chosen by name. Each
//! file's code is loaded onto a device when one of its kernels is first launched there.

mod call;
mod compatibility;
mod per_device;

use crate::{Device, Error, Function, Module, Pod, Result, Stream, Variable};
pub use call::Call;
#[doc(hidden)]
pub use call::{Element, Parameter, named};
use per_device::PerDevice;

/// Includes the launchers that `hip_build::Build::compile(name)` generated.
///
/// ```ignore
/// // Needs a build script that calls `compile("kernels")`.
/// mod kernels {
///     hip_runtime::include_kernels!("kernels");
/// }
/// ```
#[macro_export]
macro_rules! include_kernels {
    ($name:literal) => {
        include!(concat!(
            env!(
                concat!("HIP_KERNELS_", $name),
                concat!("build.rs must call `hip_build::Build::compile(\"", $name, "\")`")
            ),
            "/kernels.rs"
        ));
    };
}

/// Everything that one `compile` call embedded.
pub struct KernelSet {
    name: &'static str,
    targets: &'static [&'static str],
    images: &'static [Image],
    entries: &'static [Kernel],
}

/// The code of one source file for one target.
pub struct Image {
    target: &'static str,
    source: &'static str,
    bytes: &'static [u8],
    modules: PerDevice<Module>,
}

/// One kernel of a [`KernelSet`], on whichever targets have it.
pub struct Kernel {
    set: &'static KernelSet,
    name: &'static str,
    /// `None` for a device variable.
    parameters: Option<&'static [Parameter]>,
    /// The index of each image that has it, with its symbol there.
    places: &'static [(usize, &'static str)],
    functions: PerDevice<Function>,
}

impl KernelSet {
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        targets: &'static [&'static str],
        images: &'static [Image],
        entries: &'static [Kernel],
    ) -> Self {
        Self { name, targets, images, entries }
    }

    #[doc(hidden)]
    #[inline]
    pub fn entry(&self, index: usize) -> &'static Kernel {
        &self.entries[index]
    }

    /// What the set was built for, such as `["sm_90", "cpu", "compute_90"]`.
    pub fn targets(&self) -> &'static [&'static str] {
        self.targets
    }

    /// The target whose code `device` runs, or an error that lists what was built.
    pub fn target_for(&self, device: &Device) -> Result<&'static str> {
        compatibility::best(self.targets, device.architecture()).ok_or_else(|| Error::NoCode {
            kernels: self.name.into(),
            built: self.targets.iter().map(|&target| target.into()).collect(),
            found: device.architecture().into(),
        })
    }

    /// The embedded code, for every file and target.
    pub fn images(&self) -> &'static [Image] {
        self.images
    }

    /// Every kernel.
    pub fn kernels(&self) -> impl Iterator<Item = &'static Kernel> + use<> {
        self.entries.iter().filter(|entry| entry.parameters.is_some())
    }

    /// The kernel whose launcher has this path in the set, such as `saxpy` or `blas::gemm_f32`.
    pub fn kernel(&self, name: &str) -> Result<&'static Kernel> {
        let position =
            self.entries.binary_search_by(|entry| entry.name.split("::").cmp(name.split("::")));
        let found =
            position.ok().map(|at| self.entry(at)).filter(|entry| entry.parameters.is_some());
        found.ok_or_else(|| Error::NotFound { kind: "kernel", name: name.into() })
    }
}

impl Image {
    #[doc(hidden)]
    pub const fn new(target: &'static str, source: &'static str, bytes: &'static [u8]) -> Self {
        Self { target, source, bytes, modules: PerDevice::new() }
    }

    /// Such as `gfx942`, `sm_90`, `compute_90` (PTX) or `cpu`.
    pub fn target(&self) -> &'static str {
        self.target
    }

    /// The file that it was compiled from, or `linked` for files that call each other.
    pub fn source(&self) -> &'static str {
        self.source
    }

    /// An AMD code object, a cubin, PTX text or a shared object.
    pub fn bytes(&self) -> &'static [u8] {
        self.bytes
    }

    fn module(&self, device: &Device) -> Result<&Module> {
        // SAFETY: hip-build made these bytes, from the program's own sources.
        self.modules.get_or_try_init(device, || unsafe { Module::load(device, self.bytes) })
    }
}

impl Kernel {
    #[doc(hidden)]
    pub const fn new(
        set: &'static KernelSet,
        name: &'static str,
        parameters: Option<&'static [Parameter]>,
        places: &'static [(usize, &'static str)],
    ) -> Self {
        Self { set, name, parameters, places, functions: PerDevice::new() }
    }

    /// The path of its launcher in the set.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Each image that holds the kernel, with its symbol there.
    pub fn symbols(&self) -> impl Iterator<Item = (&'static Image, &'static str)> + use<> {
        let images = self.set.images;
        self.places.iter().map(move |&(image, symbol)| (&images[image], symbol))
    }

    /// The kernel on `device`, loaded on first use: for its attributes, or for an unchecked launch.
    #[inline]
    pub fn function(&self, device: &Device) -> Result<&Function> {
        self.functions.get_or_try_init(device, || {
            let (module, symbol) = self.locate(device)?;
            module.function(symbol)
        })
    }

    /// Starts a launch on `stream` whose arguments are checked at run time.
    pub fn call<'a>(&'a self, stream: &'a Stream) -> Call<'a> {
        Call::new(self, stream)
    }

    #[doc(hidden)]
    pub fn variable<T: Pod>(&self, device: &Device) -> Result<Variable<T>> {
        let (module, symbol) = self.locate(device)?;
        module.variable(symbol)
    }

    fn locate(&self, device: &Device) -> Result<(&'static Module, &'static str)> {
        let target = self.set.target_for(device)?;
        let (image, symbol) =
            self.symbols().find(|(image, _)| image.target == target).ok_or_else(|| {
                Error::KernelAbsent { kernel: self.name.into(), architecture: target.into() }
            })?;
        Ok((image.module(device)?, symbol))
    }
}
