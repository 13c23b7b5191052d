//! The small language that the machine runs. Every call is written out, and every value is scalar.
//!
//! ```text
//! if (i >= n) return;          Block 0 {
//! out[i] = 2 * i;                r2 = GreaterOrEqual r0, r1
//!                                If r2 { Exit 0 }
//!                                r4 = Multiply r3, r0
//!                                Access out[r0] <- r4
//!                              }
//! ```

mod instruction;
mod origins;
mod program;
mod resource;
mod span;

pub use instruction::*;
pub use origins::Origins;
pub use program::*;
pub use resource::*;
pub use span::Span;
