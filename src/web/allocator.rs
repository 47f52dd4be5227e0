//! The module's allocator: the standard one, but taking memory from the browser in larger steps.
//!
//! Left alone it grows by 64 KB at a time, and a browser may collect its own garbage at each step.

#![allow(unexpected_cfgs, dead_code, reason = "only some builds use it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::arch::wasm32::memory_size;
use std::hint::black_box;

const PAGE_BYTES: usize = 64 * 1024;
/// A smaller memory takes only what it needs, since it can never give any back.
const LARGE_PAGES: usize = 256;
/// A larger one takes this share of its size as well.
const SPARE_SHARE: usize = 16;

/// Only our own release build sets `standalone`, so a crate that depends on this one can choose its own allocator.
#[cfg(standalone)]
#[global_allocator]
static ALLOCATOR: Growing = Growing;

struct Growing;

/// Follows an allocation. If that grew the memory, a spare block is taken and freed, and later ones are cut from it.
#[inline(always)]
fn look_ahead(pages_before: usize, block: *mut u8) -> *mut u8 {
    if memory_size::<0>() != pages_before && pages_before >= LARGE_PAGES {
        reserve(pages_before / SPARE_SHARE * PAGE_BYTES);
    }
    block
}

#[cold]
#[inline(never)]
fn reserve(bytes: usize) {
    let Ok(layout) = Layout::from_size_align(bytes, 1) else { return };
    // SAFETY: the layout is not empty, and the block is freed with it.
    unsafe {
        let spare = black_box(System.alloc(layout));
        if !spare.is_null() {
            System.dealloc(spare, layout);
        }
    }
}

// SAFETY: every call goes to the standard allocator unchanged.
unsafe impl GlobalAlloc for Growing {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        look_ahead(memory_size::<0>(), unsafe { System.alloc(layout) })
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        look_ahead(memory_size::<0>(), unsafe { System.realloc(block, layout, size) })
    }
}
