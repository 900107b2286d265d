//! Counts what each thread has allocated, to show that files are streamed.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    io::Cursor,
};

use highground_rasters::{Format, Hints, open};

use crate::picture::written;

thread_local! {
    static HELD_AND_PEAK: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(change: isize) {
    let (held, peak) = HELD_AND_PEAK.get();
    HELD_AND_PEAK.set((held + change, peak.max(held + change)));
}

// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// What `work` returns, and the most bytes that it held.
pub fn peak<T>(work: impl FnOnce() -> T) -> (T, isize) {
    HELD_AND_PEAK.set((0, 0));
    (work(), HELD_AND_PEAK.get().1)
}

#[test]
fn a_tall_picture_is_never_held_whole() {
    let (width, height) = (128, 16384);
    let values = vec![7.0; width as usize * height as usize];
    for format in [Format::Png, Format::Exr, Format::Tga, Format::Jpeg, Format::Dds, Format::Psd] {
        let file = written(format, [width, height], 1, format.written_depths()[0], &values);
        let ((), peak) = peak(|| {
            let (mut raster, mut row) =
                (open(Cursor::new(&file), "", &Hints::default()).unwrap(), [0.0; 128]);
            (0..height).for_each(|_| raster.next_row(&mut row).unwrap());
            assert_eq!(row, [7.0; 128]);
        });
        assert!(peak < values.len() as isize / 2, "{format:?} held {peak} bytes");
    }
}
