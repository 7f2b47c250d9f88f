//! A test harness for GPU suites: categories, time limits, crash isolation and reports.
