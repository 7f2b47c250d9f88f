//! rocFFT's accuracy suite.
