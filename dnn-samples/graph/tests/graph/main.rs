//! Validation, the stored forms and the reference.

mod formats;
mod reference;
mod validation;

use std::fmt::Debug;

use dnn_graph::{ErrorKind, Result};

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T>, kind: ErrorKind, cause: &str) {
    let error = result.expect_err(cause);
    assert!(
        error.kind() == kind && error.to_string().contains(cause),
        "{error:?} is not {kind:?} with {cause:?}"
    );
}
