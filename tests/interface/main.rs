//! The command line and the scenario format, from outside. They share one binary because linking is slow.

mod calibrate;
mod command_line;
mod coverage;
mod encodings;
mod hunt;
mod lesson;
mod machines;
mod overview;
mod packed;
mod round_trip;
mod scenario_errors;
mod sweep;
mod workspace;
