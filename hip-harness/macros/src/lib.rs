//! The compile-time half of `hip_harness::dependency_folder!`.

use std::{env, fs};

use proc_macro::{Literal, TokenStream, TokenTree};

/// The file that Cargo gave the compiler for the named crate, as a string.
///
/// Cargo keeps one folder for each configuration of a crate, and tells only the compiler which of
/// them belongs to this build. The string is empty outside the compiler, as in an editor.
#[proc_macro]
pub fn extern_path(name: TokenStream) -> TokenStream {
    let prefix = format!("{name}=");
    let words = env::args_os().filter_map(|word| word.into_string().ok());
    let path = words.flat_map(expand).find_map(|word| Some(word.strip_prefix(&prefix)?.to_owned()));
    TokenTree::from(Literal::string(&path.unwrap_or_default())).into()
}

/// A long command line comes as `@FILE`, with one argument a line.
fn expand(word: String) -> Vec<String> {
    let text = word.strip_prefix('@').and_then(|file| fs::read_to_string(file).ok());
    text.map_or(vec![word], |text| text.lines().map(String::from).collect())
}
