//! Smooths a spike with a kernel that C++ launches.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let stream = hip_runtime::Device::new(0)?.stream()?;
    let smoothed = library_example::smooth(&stream.upload(&[0.0, 0.0, 8.0, 0.0, 0.0])?)?;
    println!("smoothed: {:?}", stream.download(&smoothed)?);
    #[cfg(feature = "vendor-libraries")]
    println!("norm and sum: {:?}", library_example::norms(&smoothed)?);
    Ok(())
}
