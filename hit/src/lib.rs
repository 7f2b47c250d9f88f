//! The HIT test runner and a hipcc-style compiler driver.
