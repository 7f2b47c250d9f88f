//! The compiler driver behind `hip-cc` and `hit`.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::arguments::{Action, Source, mistake};
use super::object::{Compilation, Object};
use super::{Context, Invocation, Setup};
use crate::session::Session;
use crate::{
    Compiler, Env, Error, ErrorKind, Platform, Result, Target, Toolchains, files, headers, jobs,
};

/// The first thread that needs an object fills its slot, and the others wait.
type Slot = OnceLock<Result<Arc<Object>>>;

/// Compiles and links whole HIP programs for one platform, as hipcc does, through the cache.
///
/// Threads may share a driver. It reads each file once, and compiles a source once for all the
/// invocations that give it the same flags.
pub struct Driver {
    session: Session,
    setup: Setup,
    runtime: Option<PathBuf>,
    objects: Mutex<HashMap<String, Arc<Slot>>>,
}

impl Driver {
    /// Picks the platform as [`Selection`](crate::Selection) does. Relative paths start at `base`,
    /// and `work` takes temporary files. `runtime` is the shared library of the `hip-c` crate, which
    /// programs for NVIDIA and the CPU link; the static one lies beside it.
    pub fn new(env: Env, base: PathBuf, work: PathBuf, runtime: Option<PathBuf>) -> Result<Self> {
        let session = Session::new(Toolchains::new(env), base, work)?;
        Ok(Self { setup: Setup::new(&session)?, session, runtime, objects: Mutex::default() })
    }

    /// The platform that it builds for.
    pub fn platform(&self) -> Platform {
        self.setup.platform
    }

    /// The targets that it builds for.
    pub fn targets(&self) -> &[Target] {
        &self.setup.targets
    }

    /// The compiler that it runs.
    pub fn compiler(&self) -> &Compiler {
        &self.setup.compiler
    }

    /// What the user should hear about the choice of platform.
    pub fn warnings(&self) -> &[String] {
        &self.setup.warnings
    }

    /// How many objects a compiler has made so far, and how many came from the cache.
    pub fn object_counts(&self) -> (usize, usize) {
        let objects = self.objects.lock().unwrap_or_else(PoisonError::into_inner);
        let made = objects.values().filter_map(|slot| slot.get()?.as_ref().ok());
        let (cached, compiled): (Vec<_>, Vec<_>) = made.partition(|object| object.cached);
        (compiled.len(), cached.len())
    }

    /// Writes the headers that a plain C or C++ compiler needs on NVIDIA and the CPU into `folder/hip`.
    pub fn write_headers(folder: &Path) -> Result<()> {
        for root in ["api", "host"] {
            for (path, text) in headers::under(root) {
                files::write(&folder.join(path), text)?;
            }
        }
        Ok(())
    }

    /// Does what `invocation` asks, and returns the compiler's warnings.
    pub fn run(&self, invocation: &Invocation) -> Result<String> {
        let sources: Vec<&Source> = invocation.sources().collect();
        let links = invocation.action <= Action::SharedLibrary;
        if invocation.inputs.is_empty() || (sources.is_empty() && !links) {
            return Err(mistake("no input files".into()));
        }
        if !links && sources.len() > 1 && invocation.output.is_some() {
            return Err(mistake(
                "-o names one file, but each source gives its own; leave it out".into(),
            ));
        }
        let base = self.session.inputs.base();
        let output =
            invocation.output.as_ref().and_then(|path| base.join(path).canonicalize().ok());
        if output.is_some()
            && sources.iter().any(|source| base.join(&source.path).canonicalize().ok() == output)
        {
            return Err(mistake("-o names one of the sources, which would be lost".into()));
        }

        let objects =
            jobs::map(self.session.env(), &sources, |source| self.object(invocation, source))?;
        if links {
            let bytes: Vec<_> = objects.iter().map(|object| &object.bytes[..]).collect();
            let linked = self.context().link(
                invocation,
                &bytes,
                self.runtime(invocation.static_runtime)?.as_deref(),
            )?;
            let output = invocation.output.as_deref().unwrap_or(Path::new("a.out"));
            self.deliver(output, &linked, true)?;
            self.write_depfile(invocation, output, &objects)?;
        } else {
            for (source, object) in sources.iter().zip(&objects) {
                self.deliver_object(invocation, source, object)?;
            }
        }
        Ok(objects.iter().map(|object| &*object.warnings).collect())
    }

    fn context(&self) -> Context<'_> {
        Context { session: &self.session, setup: &self.setup }
    }

    fn runtime(&self, is_static: bool) -> Result<Option<PathBuf>> {
        if self.platform() == Platform::Amd {
            return Ok(None);
        }
        let kind = if is_static { "a" } else { "so" };
        let path = self
            .runtime
            .as_ref()
            .map(|shared| shared.with_extension(kind))
            .filter(|path| path.is_file());
        path.map(Some).ok_or_else(|| {
            let message = format!(
                "the HIP runtime library libhip_c.{kind} was not found; `cargo xtask install` puts it in place, \
                 or point HIP_RUNTIME_DIR at the folder that holds it"
            );
            Error::new(ErrorKind::Toolchain, message)
        })
    }

    fn object(&self, invocation: &Invocation, source: &Source) -> Result<Arc<Object>> {
        let compilation = Compilation::new(self.context(), invocation, source)?;
        let mut objects = self.objects.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = Arc::clone(objects.entry(compilation.identity()).or_default());
        drop(objects);
        slot.get_or_init(|| compilation.run().map(Arc::new)).clone()
    }

    fn deliver_object(
        &self,
        invocation: &Invocation,
        source: &Source,
        object: &Arc<Object>,
    ) -> Result<()> {
        let named = |extension| {
            Path::new(source.path.file_name().unwrap_or_default()).with_extension(extension)
        };
        let output = match (&invocation.output, invocation.action) {
            (Some(path), _) => path.clone(),
            (None, Action::Preprocess) => {
                return std::io::stdout()
                    .write_all(&object.bytes)
                    .map_err(Error::io("print", &source.path));
            }
            (None, Action::CodeObject) => named("code"),
            (None, _) => named("o"),
        };
        self.deliver(&output, &object.bytes, false)?;
        self.write_depfile(invocation, &output, std::slice::from_ref(object))
    }

    fn deliver(&self, output: &Path, bytes: &[u8], executable: bool) -> Result<()> {
        let path = self.session.inputs.base().join(output);
        // Such as /dev/null, which must not be replaced.
        if path.exists() && !path.is_file() {
            return std::fs::write(&path, bytes).map_err(Error::io("write", &path));
        }
        files::write(&path, bytes)?;
        let finish = || {
            let file = std::fs::File::open(&path)?;
            #[cfg(unix)]
            if executable {
                use std::os::unix::fs::PermissionsExt;
                let mode = file.metadata()?.permissions().mode();
                file.set_permissions(PermissionsExt::from_mode(mode | (mode & 0o444) >> 2))?;
            }
            // Make must see that the rule ran, even if nothing changed.
            file.set_modified(std::time::SystemTime::now())
        };
        finish().map_err(Error::io("write", &path))
    }

    /// A Makefile rule, with an empty rule for each file so that deleting a header stops no build.
    fn write_depfile(
        &self,
        invocation: &Invocation,
        output: &Path,
        objects: &[Arc<Object>],
    ) -> Result<()> {
        let depfile = &invocation.depfile;
        if !depfile.wanted {
            return Ok(());
        }
        let escape = |path: &Path| {
            path.display().to_string().replace('$', "$$").replace('#', "\\#").replace(' ', "\\ ")
        };
        let read: Vec<_> =
            objects.iter().flat_map(|object| &object.files).map(|path| escape(path)).collect();
        let target = depfile.target.clone().unwrap_or_else(|| escape(output));
        let rule = format!("{target}: {}\n{}:\n", read.join(" \\\n "), read.join(":\n"));
        let path = depfile.path.clone().unwrap_or_else(|| output.with_extension("d"));
        self.deliver(&path, rule.as_bytes(), false)
    }
}
