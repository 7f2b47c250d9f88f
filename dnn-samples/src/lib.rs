//! hipDNN's samples, run and verified.
