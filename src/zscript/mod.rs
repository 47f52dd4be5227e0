//! The ZScript language. It knows nothing of frames, waits or the world.

mod fixed;

pub use fixed::Fixed;
