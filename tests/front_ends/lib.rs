//! The front ends, compiled as a crate of their own. This fails if one of them uses an item that is not public.

#![expect(dead_code, reason = "nothing here is run")]

#[path = "../../src/api/mod.rs"]
mod api;
#[path = "../../src/cli/mod.rs"]
mod cli;
#[path = "../../src/server/mod.rs"]
mod server;
