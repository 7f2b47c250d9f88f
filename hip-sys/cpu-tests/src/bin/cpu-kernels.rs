//! Runs kernels in a process of their own, where settings and faults touch nothing else.

use std::path::PathBuf;
use std::ptr::null_mut;

use anyhow::Result;
use clap::Parser;
use cpu_tests::generated;
use hip_build::Env;
use hip_runtime::{Device, call};

#[derive(Parser)]
enum Command {
    /// Print a hash of each generated kernel's output, on whichever platform is present
    Generated {
        first: u64,
        end: u64,
        /// Print the kernels instead
        #[arg(long)]
        source: bool,
    },
    /// Run `kernel(int* out)` from a file, and print `out`, which has an element for each thread
    Run {
        file: PathBuf,
        kernel: String,
        blocks: u32,
        threads: u32,
        #[arg(long, default_value_t = 0)]
        shared_bytes: u32,
        #[arg(long)]
        cooperative: bool,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Generated { first, end, source: true } => {
            print!("{}", generated::source(first..end))
        }
        Command::Generated { first, end, .. } => {
            print!("{}", generated::run(&Device::new(0)?, first..end)?);
        }
        Command::Run { file, kernel, blocks, threads, shared_bytes, cooperative } => {
            let (device, source) = (Device::new(0)?, std::fs::read_to_string(&file)?);
            let module =
                cpu_tests::load(&device, Env::current(), &file.to_string_lossy(), &source, &[])?;
            let (stream, function) = (device.stream()?, module.function(&kernel)?);
            let mut out = stream.zeros::<i32>((blocks * threads) as usize)?;
            let mut pointer = out.as_mut_ptr();
            let mut arguments = [(&raw mut pointer).cast()];
            let (f, queue, list) = (function.as_raw(), stream.as_raw(), arguments.as_mut_ptr());
            // SAFETY: the kernel takes one pointer. If it has a bug, this process is there to die.
            unsafe {
                if cooperative {
                    call!(hipModuleLaunchCooperativeKernel(
                        f,
                        blocks,
                        1,
                        1,
                        threads,
                        1,
                        1,
                        shared_bytes,
                        queue,
                        list
                    ))
                } else {
                    call!(hipModuleLaunchKernel(
                        f,
                        blocks,
                        1,
                        1,
                        threads,
                        1,
                        1,
                        shared_bytes,
                        queue,
                        list,
                        null_mut()
                    ))
                }
            }?;
            println!("{:?}", stream.download(&out)?);
        }
    }
    Ok(())
}
